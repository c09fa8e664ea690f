"""`graphterm.evaluate`: results, tables, lists or files, measured against a gold list."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from os import PathLike
from typing import overload

import pandas as pd

from graphterm.api.result import Result
from graphterm.candidates.spellings import spellings
from graphterm.errors import GraphtermError
from graphterm.evaluation.metrics import score
from graphterm.evaluation.rankings import read_list

Terms = Result | pd.DataFrame | str | PathLike[str] | Iterable[str]


@overload
def evaluate(  # type: ignore[overload-overlap]  # a mapping is an iterable of strings too
    ranking: Mapping[str, Terms], gold: Terms, *, at: int | Sequence[int] = ()
) -> pd.DataFrame: ...
@overload
def evaluate(ranking: Terms, gold: Terms, *, at: int | Sequence[int] = ()) -> pd.Series: ...
def evaluate(
    ranking: Terms | Mapping[str, Terms], gold: Terms, *, at: int | Sequence[int] = ()
) -> pd.Series | pd.DataFrame:
    """The figures of `graphterm evaluate`: P@100 to P@5000, F1, AP and recall.

    Parameters
    ----------
    ranking
        A result, whose whole ranking counts, wherever its list ends; a table with a `term` column,
        such as `result.terms`; terms, best first; or a file's path. A mapping from names to any of
        these gives a table with a row for each.
    gold
        The right terms, in any of the same forms. A string is always a path.
    at
        Also give precision, recall and F of the top N, for each N.

    Examples
    --------
    >>> float(evaluate(["graph", "the", "Page Rank"], ["graph", "pagerank"], at=2)["P@2"])
    0.5
    """
    right = _strings(gold.terms if isinstance(gold, Result) else gold)
    cutoffs = [at] if isinstance(at, int) else list(at)
    if not isinstance(ranking, Mapping):
        return pd.Series(score(_strings(ranking), right, at=cutoffs))
    rows = [score(_strings(terms), right, at=cutoffs) for terms in ranking.values()]
    return pd.DataFrame(rows, index=pd.Index(list(ranking), name="ranking"))


def with_variants(table: pd.DataFrame) -> Iterator[str]:
    """Each row's term and then its variants, as they are read from a file."""
    others = table["variants"].fillna("").tolist() if "variants" in table else [""] * len(table)
    for term, variants in zip(table["term"].tolist(), others, strict=True):
        yield term
        if variants:
            yield from variants.split("|")


def _strings(terms: Terms) -> list[str]:
    if isinstance(terms, str | PathLike):
        return read_list(terms)
    if isinstance(terms, Result):
        terms = spellings(terms.ranking.candidates).iloc[terms.ranked]
    if isinstance(terms, pd.DataFrame):
        if "term" not in terms:
            raise GraphtermError("the table has no `term` column")
        terms = with_variants(terms)
    if not isinstance(terms, Iterable):
        raise GraphtermError(f"expected terms, best first, not a {type(terms).__name__}")
    strings = list(terms)
    for string in strings:
        if not isinstance(string, str):
            raise GraphtermError(f"expected terms, best first, but one is {string!r}")
    return strings
