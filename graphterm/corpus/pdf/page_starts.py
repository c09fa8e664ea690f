"""Finding a PDF's pages again in its finished text."""

import re

import numpy as np

from graphterm.corpus.pdf.lines import Line

_NO_LETTER = re.compile(r"[\W_]+")
_DISTINCTIVE = 8  # letters, below which a line could be found in the wrong place
_SLACK = 40


def page_starts(text: str, pages: list[list[Line]]) -> tuple[tuple[int, int], ...]:
    """The offset at which each stretch of one page's text starts, and the page's number.

    The text has the lines' letters in order, except that footnotes come after all the rest.
    """
    letters = _NO_LETTER.sub("", text)
    offsets = np.flatnonzero(np.strings.isalnum(np.array([text]).view("U1")))
    lines = [(n, _NO_LETTER.sub("", line.text)) for n, page in enumerate(pages, 1) for line in page]
    starts, end = [(0, next((number for number, _ in lines), 1))], 0
    for _ in ("body", "footnotes"):
        left, passed = [], 0
        for number, line in lines:
            reach = end + passed + len(line) + _SLACK
            found = letters.find(line, end, reach) if len(line) >= _DISTINCTIVE else -1
            if found < 0 and line and letters.startswith(line, end):
                found = end
            if found < 0:
                left.append((number, line))
                passed = min(passed + len(line), 100 * _SLACK)
                continue
            if number != starts[-1][1]:
                starts.append((int(offsets[found]), number))
            end, passed = found + len(line), 0
        lines = left
    return tuple(starts)
