"""The margin that a document was wrapped at, and the unit that it was measured in."""

import re
from bisect import bisect_left
from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from graphterm.languages.unwrap.breaks import (
    CLOSERS,
    SHARED,
    STOPS,
    WIDE,
    Break,
    starts_small,
    touches_chinese,
)

_UNBREAKABLE = re.compile(f"[（《【「『“‘]?(?:[{WIDE}]|[^\\s{WIDE}]+)[{CLOSERS}]*")


def columns(text: str) -> int:
    # GBK spends two bytes on just those characters that a Chinese font draws wide.
    return len(text.encode("gbk", "replace"))


def _terminal_columns(text: str) -> int:
    return columns(text) - sum(map(text.count, SHARED))


def utf8_bytes(text: str) -> int:
    return len(text.encode("utf-8", "replace"))


def margin_of(widths: list[int]) -> int:
    """The width that seven eighths of the text stays within, whatever a few long lines do."""
    widths = sorted(widths)
    totals = list(accumulate(widths))
    return widths[bisect_left(totals, totals[-1] * 7 / 8)]


class Ruler(NamedTuple):
    """A margin in one of the units that text is wrapped by."""

    measure: Callable[[str], int]
    margin: int
    ragged: bool = False  # set in a proportional font, so that full lines differ in width

    def room(self, at: Break) -> int:
        return self.margin - self.measure(at.indent + at.before)

    def is_full(self, at: Break) -> bool:
        """Whether the next word, or Chinese character, had no room on the line."""
        if (room := self.room(at)) <= 0:
            return True
        first = _UNBREAKABLE.match(at.after)
        space = not touches_chinese(at)
        return self.measure(first[0] if first else "") + space > room

    def reaches(self, at: Break) -> bool:
        return self.is_full(at) or (self.ragged and self.room(at) <= self.margin / 4)

    def broke_early(self, at: Break) -> bool:
        """Whether a line that is known to be part of a sentence may have been wrapped short."""
        if at.before.endswith(STOPS):
            return False
        if (self.ragged or starts_small(at)) and self.room(at) <= self.margin / 2:
            return True
        # Tools made for English take all between two spaces for one word.
        return self.measure(at.after.split(maxsplit=1)[0]) >= self.room(at)


def fit_ruler(unfinished: list[Break]) -> Ruler:
    """The margin, in the unit in which most lines just fit it."""
    rulers = [
        Ruler(measure, margin_of([measure(at.indent + at.before) for at in unfinished]))
        for measure in (columns, _terminal_columns, len, utf8_bytes)
    ]
    fitting = [sum(r.room(at) >= 0 and r.is_full(at) for at in unfinished) for r in rulers]
    best = rulers[fitting.index(max(fitting))]
    long = sum(0 <= best.room(at) <= best.margin / 4 for at in unfinished)
    return best if max(fitting) >= max(2, 0.8 * long) else rulers[0]._replace(ragged=True)
