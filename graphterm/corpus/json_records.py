"""Records from JSON and JSON Lines."""

import json
import re
from collections.abc import Iterator

from graphterm.corpus import headings, limits
from graphterm.corpus.problems import BrokenFileError

Record = dict[str, str]

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_GAP = re.compile(r"[\s\ufeff]*")  # files joined by `cat` keep their byte-order marks
_SURROGATE = re.compile("[\ud800-\udfff]")


def parse_records(text: str, *, bare: str) -> list[Record]:
    """One flat record an item, under folded keys. An item that is a string goes under `bare`."""
    values = list(_values(text))
    items = _items(values[0]) if len(values) == 1 else values
    return [
        dict(_fields(item if isinstance(item, dict) else {bare: item}, prefix="", depth=1))
        for item in items
    ]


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


def _items(value: object) -> list[object]:
    """The items of a file that is one value: an array, perhaps in a wrapper, or a lone object."""
    if isinstance(value, list):
        return value
    if isinstance(value, dict) and headings.KNOWN.isdisjoint(map(headings.fold, value)):
        arrays = [item for item in value.values() if isinstance(item, list) and item]
        if len(arrays) == 1:
            return arrays[0]
    return [value]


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
        # JSON can spell half of a surrogate pair, which no output file could hold.
        yield prefix, _SURROGATE.sub("\ufffd", value)
    elif isinstance(value, bool):
        yield prefix, str(value).lower()
