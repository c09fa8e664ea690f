"""Reading order for columns that a PDF draws row by row, straight across the page."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from operator import attrgetter

from graphterm.corpus.pdf.lines import Line, as_one, is_punctuated
from graphterm.corpus.prose import CHINESE, ENDS_SENTENCE

Row = list[Line]  # runs, from left to right

_NARROWEST_GUTTER = 0.75  # ems
_NARROWEST_COLUMN = 9  # ems
_LONG_PASSAGE = 6  # lines
_MOST_GUTTERS = 12  # tried on a page


def in_reading_order(rows: list[Row]) -> list[Row]:
    """Put each column's rows together. Tables, and columns drawn in turn, keep their order."""
    edges = _left_edges(rows)
    for edge in edges:
        rows = [row for block in _blocks(rows, edge) for row in _by_column(block, edge, edges)]
    return rows


def _left_edges(rows: list[Row]) -> list[float]:
    """Where a column may begin: just before text that, in several rows, starts after a gap."""
    starts: Counter[int] = Counter()
    margin = min((row[0].left for row in rows), default=0.0)
    for row in rows:
        # The lines of two columns need not be level, and then each is a row.
        if row[0].left - margin > _NARROWEST_COLUMN * row[0].size:
            starts[round(row[0].left)] += 1
        for before, run in pairwise(row):
            if run.left - before.right > _NARROWEST_GUTTER * run.size:
                starts[round(run.left)] += 1
    common = starts.most_common(_MOST_GUTTERS)
    edges = sorted(x - 2.0 for x, count in common if count + starts[x - 1] + starts[x + 1] > 1)
    return edges[:1] + [x for before, x in pairwise(edges) if x - before > 2]


def _blocks(rows: list[Row], edge: float) -> Iterator[list[Row]]:
    """Stretches of rows that go down the page and leave a gutter before `edge`, and other rows."""
    block: list[Row] = []
    for row in rows:
        crosses = _crosses(row, edge)
        if block and (crosses or row[0].baseline < block[-1][0].baseline - row[0].size):
            yield from _without_tail(block, edge)
            block = []
        if crosses:
            yield [row]
        else:
            block.append(row)
    yield from _without_tail(block, edge)


def _crosses(row: Row, edge: float) -> bool:
    """Whether a word, or a mere space between two, lies in the gutter."""
    place = bisect_left(row, edge, key=attrgetter("left"))
    if not place:
        return False
    before = row[place - 1]
    gutter_end = row[place].left if place < len(row) else inf
    return before.right > edge or gutter_end - before.right < _NARROWEST_GUTTER * before.size


def _without_tail(block: list[Row], edge: float) -> list[list[Row]]:
    """A heading or a footer that stands apart below the columns is no part of the left one."""
    if len(block) > 2:
        above, last = block[-2][0], block[-1][0]
        if last.baseline - above.baseline > 2 * above.size and last.size != above.size:
            return [block[:-1], block[-1:]]
    return [block]


def _by_column(block: list[Row], edge: float, edges: list[float]) -> list[Row]:
    sides = [run.left > edge for row in block for run in row]
    if sum(one != other for one, other in pairwise(sides)) < 3:
        return block
    gutters = (x for x in edges if x > edge and not any(_crosses(row, x) for row in block))
    left, beside = _between(block, -inf, edge), _between(block, edge, next(gutters, inf))
    if _width(left) < _NARROWEST_COLUMN or _width(beside) < _NARROWEST_COLUMN:
        return block
    fewer, more = sorted((_wrapped_lines(left), _wrapped_lines(beside)))
    # A long passage may stand beside a list, or beside the last lines of the text.
    are_columns = (fewer and more > 1) or more >= _LONG_PASSAGE
    return left + _between(block, edge, inf) if are_columns else block


def _between(rows: list[Row], left: float, right: float) -> list[Row]:
    return [part for row in rows if (part := [run for run in row if left < run.left <= right])]


def _width(rows: list[Row]) -> float:
    return max((row[-1].right - row[0].left) / row[0].size for row in rows) if rows else 0.0


def _wrapped_lines(rows: list[Row]) -> int:
    """How many lines fill the column and go on in the next; 0 unless most do, as in prose."""
    lines = [as_one(row) for row in rows]
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    wrapped = sum(
        _goes_on(line, following, room=(right - line.right) / (right - left or 1.0))
        and not _has_cells(row)
        for row, (line, following) in zip(rows, pairwise(lines), strict=False)
    )
    punctuated = sum(map(is_punctuated, lines))
    return wrapped if 2 * wrapped >= len(lines) - 1 and 5 * punctuated >= len(lines) else 0


def _goes_on(line: Line, following: Line, *, room: float) -> bool:
    if not line.text or ENDS_SENTENCE.search(line.text[-3:]):
        return False
    if CHINESE.match(line.text[-1]):
        return room < 0.12
    return room < 0.3 and following.text[:1].islower()


def _has_cells(row: Row) -> bool:
    return any(run.left - before.right > 2 * run.size for before, run in pairwise(row))
