"""A table on the terminal."""

import re
import sys
from collections.abc import Sequence
from io import StringIO
from typing import Any

import pandas as pd
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from graphterm.export.cells import plain_columns
from graphterm.export.files import STANDARD_OUTPUT, write_text

_GAP = 2
_NARROWEST_USEFUL = 12
_DIRECTION_MARKS = re.compile("[\u202a-\u202e\u2066-\u2069]")  # they would reverse the row's rest


def print_table(
    frame: pd.DataFrame, *, shorten: str = "example", decimals: int = 4, width: int | None = None
) -> None:
    """Print the table to standard output, within the terminal's width or `width`.

    The column `shorten` gets the room that the others leave, and is left out if that is too
    little to read. No other value is ever cut: it runs on to the next line.
    """
    encoding = _encoding()
    terminal = Console(width=width)
    cells = {
        name: [_shown(text, encoding) for text in (name, *_as_text(values, decimals))]
        for name, values in plain_columns(frame).items()
    }
    right = dict(zip(cells, map(pd.api.types.is_numeric_dtype, frame.dtypes), strict=True))
    widths = {name: max(map(cell_len, texts)) for name, texts in cells.items()}
    if shorten in cells:
        room = terminal.width - sum(w + _GAP for name, w in widths.items() if name != shorten)
        if room < min(widths[shorten], _NARROWEST_USEFUL):
            del cells[shorten]
        else:
            cells[shorten] = [_cut(text, room) for text in cells[shorten]]

    # No rules between columns: box characters are two cells wide on many Chinese terminals.
    table = Table(box=None, padding=(0, _GAP, 0, 0), pad_edge=False)
    for name, texts in cells.items():
        table.add_column(
            Text(texts[0]), justify="right" if right[name] else "left", overflow="fold"
        )
    for row in list(zip(*cells.values(), strict=True))[1:]:
        table.add_row(*map(Text, row))  # a Text is never read as markup
    page = StringIO()
    Console(
        file=page,
        width=terminal.width,
        force_terminal=terminal.is_terminal and not terminal.legacy_windows,
        force_jupyter=False,
    ).print(table)
    lines = (line.rstrip() + "\n" for line in page.getvalue().splitlines())
    write_text(lines, STANDARD_OUTPUT, encoding=encoding)


def _encoding() -> str:
    """The locale's encoding if it has Chinese, such as GBK; otherwise UTF-8 is the best hope."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    return encoding if "中".encode(encoding, "ignore") else "utf-8"


def _as_text(values: Sequence[Any], decimals: int) -> list[str]:
    # A column of very small scores would be all zeros in fixed notation.
    largest = max((abs(value) for value in values if isinstance(value, float)), default=0)
    style = ".2e" if 0 < largest < 10 ** (1 - decimals) else f".{decimals}f"
    return [
        "" if value is None else format(value, style if isinstance(value, float) else "")
        for value in values
    ]


def _shown(text: str, encoding: str) -> str:
    """Escape what the encoding lacks now, so that widths are those of what is really printed."""
    return _DIRECTION_MARKS.sub("", text).encode(encoding, "backslashreplace").decode(encoding)


def _cut(text: str, room: int) -> str:
    if cell_len(text) <= room:
        return text
    start = Text(text)
    start.truncate(room - 3, overflow="crop")
    return start.plain.rstrip() + "..."
