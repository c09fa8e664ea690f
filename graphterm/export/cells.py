"""A table's values as plain Python ones that every format can hold."""

import math
import re
from collections.abc import Callable, Iterator
from typing import Any

import pandas as pd

Columns = dict[str, list[Any]]

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"'*[=+\-@]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(?:[.,][0-9]+)?")
# The columns that come from the documents, where a line break means nothing.
_FROM_THE_TEXT = ("term", "variants", "example")


def one_line(text: str) -> str:
    """Text without what would end a line, steer a terminal, or be illegal in XML or UTF-8."""
    if not text.isprintable():
        text = _NOT_CHARACTERS.sub("\ufffd", _CONTROLS.sub(" ", text))
    return text.strip()


def guarded(text: str) -> str:
    """Text behind an apostrophe, if a spreadsheet would otherwise run it as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def unguarded(text: str) -> str:
    """The inverse of `guarded`."""
    return text.removeprefix("'") if _FORMULA.match(text) else text


def plain_columns(table: pd.DataFrame, *, keep_lines: bool = False) -> Columns:
    """Each column as strings ("" if missing) or as numbers (None unless finite).

    A string is one line, unless `keep_lines` asks to keep those of a note or the like.
    """
    return {
        one_line(str(name)): _plain(
            column, _plain_lines if keep_lines and name not in _FROM_THE_TEXT else one_line
        )
        for name, column in table.items()
    }


def records(columns: Columns) -> Iterator[dict[str, Any]]:
    """The rows, each by its columns' names."""
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))


def _plain_lines(text: str) -> str:
    return one_line(text) if text.isprintable() else "\n".join(map(one_line, text.splitlines()))


def _plain(column: pd.Series, clean: Callable[[str], str]) -> list[Any]:
    if column.dtype == "float32":  # or 0.1 would be written as 0.10000000149011612
        column = pd.Series(column.to_numpy().astype(str).astype(float))
    values = column.astype(object).where(column.notna(), None).tolist()
    if pd.api.types.is_numeric_dtype(column):
        return [value if value is not None and math.isfinite(value) else None for value in values]
    return ["" if value is None else clean(str(value)) for value in values]
