"""Records from JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator
from typing import Any

from graphterm.corpus import headings, limits
from graphterm.corpus.encodings import without_colours
from graphterm.corpus.language_names import parallel_columns
from graphterm.corpus.problems import BrokenFileError

Record = dict[str, str]

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_GAP = re.compile(r"[\s\ufeff]*")  # files joined by `cat` keep their byte-order marks
_NAME = re.compile(r"[!-~]*")  # a status, version, date or address
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def parse_records(text: str, *, bare: str) -> list[Record]:
    """One flat record an item, under folded keys. An item that is a string goes under `bare`."""
    values = list(_values(text))
    items = _items(values[0], bare) if len(values) == 1 else values
    records = [
        dict(_fields(item if isinstance(item, dict) else {bare: item}, prefix="", depth=1))
        for item in items
    ]
    if _ESCAPED_SURROGATE.search(text):  # JSON can spell half of a pair, which no file could hold
        return [{key: _SURROGATE.sub("\ufffd", cell) for key, cell in r.items()} for r in records]
    return records


def _values(text: str) -> Iterator[object]:
    """Each top-level value, so that neither format depends on having the right extension."""
    # Numbers stay as they are written: they matter only as ids and labels.
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, strict=False)
    position = 0
    while (gap := _GAP.match(text, position)) and gap.end() < len(text):
        try:
            value, position = decoder.raw_decode(text, gap.end())
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise BrokenFileError(f"{place}: not valid JSON ({error.msg})") from error
        except RecursionError:
            raise limits.too_deep(limits.MAX_NESTING) from None
        yield value


def _items(value: object, bare: str) -> list[Any]:
    """The items of a file that is one value: an array, a table in another shape, or one object."""
    if not isinstance(value, dict):
        return value if isinstance(value, list) else [value]
    if any(isinstance(value[key], str) for key in _known(value)):
        return [value]
    parts = list(value.values())
    if parts and all(isinstance(part, dict) and _known(part) for part in parts):
        return [{headings.ID: name} | part for name, part in value.items()]  # records by name
    if parts and all(isinstance(part, dict) and "".join(part).isdigit() for part in parts):
        # What pandas writes by default: each column's cells by their row numbers.
        return [{key: column.get(row) for key, column in value.items()} for row in parts[0]]
    if wrapped := _wrapped_array(value, bare):
        return wrapped
    arrays = [part for part in parts if isinstance(part, list) and part]
    are_columns = arrays == parts and len(set(map(len, arrays))) == 1
    if are_columns and (_known(value) or parallel_columns(list(value))):
        return [dict(zip(value, row, strict=True)) for row in zip(*arrays, strict=True)]
    return [value]


def _wrapped_array(value: dict[str, Any], bare: str) -> list[Any] | None:
    """The array in `{"data": […]}` or `{"data": {"list": […]}}`, but not a document's keywords."""
    inner = [item for part in value.values() if isinstance(part, dict) for item in part.values()]
    parts = [*value.values(), *inner]
    arrays = [part for part in parts if isinstance(part, list) and part]
    if len(arrays) != 1:
        return None
    beside = [part for part in parts if isinstance(part, str) and not _NAME.fullmatch(part)]
    if not beside or bare in headings.TERM:
        return arrays[0]
    # Beside other text, only records that hold longer texts are the documents.
    records = (item for item in arrays[0] if isinstance(item, dict))
    texts = (text for record in records for _, text in _fields(record, prefix="", depth=1))
    if max(map(len, texts), default=0) <= max(map(len, beside)):
        return None
    # Sentences beside the array, such as a summary above its sections, are one more document.
    prose = [text for text in beside if not headings.could_be_header([text])]
    return [*arrays[0], "\n\n".join(prose)] if prose else arrays[0]


def _known(record: dict[str, Any]) -> list[str]:
    return [key for key in record if headings.fold(key) in headings.KNOWN]


def _fields(value: object, *, prefix: str, depth: int) -> Iterator[tuple[str, str]]:
    """Inner objects give dotted keys, and the items of an array go on lines of their own."""
    if depth > limits.MAX_NESTING:
        raise limits.too_deep(limits.MAX_NESTING)
    if isinstance(value, dict):
        for key, inner in value.items():
            name = headings.fold(key)
            yield from _fields(
                inner, prefix=f"{prefix}.{name}" if prefix else name, depth=depth + 1
            )
    elif isinstance(value, list):
        lines: dict[str, list[str]] = {}
        for item in value:
            for key, text in _fields(item, prefix=prefix, depth=depth + 1):
                lines.setdefault(key, []).append(text)
        yield from ((key, "\n".join(texts)) for key, texts in lines.items())
    elif isinstance(value, str):
        yield prefix, without_colours(value)
    elif isinstance(value, bool):
        yield prefix, str(value).lower()
