"""The head of a term table, as a notebook shows a result."""

import html
import re
from collections.abc import Hashable
from typing import Any

import pandas as pd

from graphterm.export.cells import one_line

_LEFT = 'style="text-align: left"'
_FIGURES = {"score": ".3g", "probability": ".2f", "frequency": ",", "documents": ","}
_BESIDE_THE_TERM = 30  # characters of the example on each side; twice as many in English


def preview(table: pd.DataFrame, caption: str) -> str:
    """A table with the term marked in each example. The notebook's own theme styles it."""
    figures = {name: spec for name, spec in _FIGURES.items() if name in table}
    names = "".join(f"<th>{name}</th>" for name in figures)
    head = f"<th></th><th {_LEFT}>term</th>{names}<th {_LEFT}>example</th>"
    rows = "".join(
        f'<tr lang="{row["language"]}"><td>{rank}</td>'
        f'<td style="text-align: left; white-space: nowrap"><b>{_text(row["term"])}</b></td>'
        + "".join(f"<td>{row[name]:{spec}}</td>" for name, spec in figures.items())
        + f"<td {_LEFT}>{_example(row)}</td></tr>"
        for rank, row in enumerate(table.to_dict("records"), 1)
    )
    # The classes stop Jupyter from typesetting the text between two dollar signs.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{_text(caption)}</p>'
        f"<table><thead><tr>{head}</tr></thead><tbody>{rows}</tbody></table></div>"
    )


def _text(text: str) -> str:
    return html.escape(one_line(text))


def _example(row: dict[Hashable, Any]) -> str:
    example = row["example"]
    spellings = filter(None, [row["term"], *row["variants"].split("|")])
    found = re.search("|".join(map(re.escape, sorted(spellings, key=len, reverse=True))), example)
    if not found:  # the text has it in full width, or across a line
        return _text(example)
    reach = _BESIDE_THE_TERM * (1 if row["language"] == "zh" else 2)
    left, right = example[: found.start()], example[found.end() :]
    if len(left) > reach:
        left = "…" + re.sub(r"^[A-Za-z]+", "", left[-reach:])
    if len(right) > reach:
        right = re.sub(r"[A-Za-z]+$", "", right[:reach]) + "…"
    return f"{html.escape(left)}<mark>{html.escape(found[0])}</mark>{html.escape(right)}"
