"""A table's values as plain Python ones that every format can hold."""

import math
import re
from typing import Any

import pandas as pd

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
_NOT_CHARACTERS = re.compile("[\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    """Text without what would end a line, steer a terminal, or be illegal in XML or UTF-8."""
    if not text.isprintable():
        text = _NOT_CHARACTERS.sub("\ufffd", _CONTROLS.sub(" ", text))
    return text.strip()


def plain_columns(table: pd.DataFrame) -> dict[str, list[Any]]:
    """Each column as one-line strings ("" if missing) or as numbers (None unless finite)."""
    return {one_line(str(name)): _plain(column) for name, column in table.items()}


def _plain(column: pd.Series) -> list[Any]:
    if column.dtype == "float32":  # or 0.1 would be written as 0.10000000149011612
        column = pd.Series(column.to_numpy().astype(str).astype(float))
    values = column.astype(object).where(column.notna(), None).tolist()
    if pd.api.types.is_numeric_dtype(column):
        return [value if value is not None and math.isfinite(value) else None for value in values]
    return ["" if value is None else one_line(str(value)) for value in values]
