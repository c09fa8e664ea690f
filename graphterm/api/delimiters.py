"""Learning a delimiter list from a corpus and a lexicon."""

import os
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from graphterm.api.config import load_settings
from graphterm.api.extraction import Inputs, read_study
from graphterm.candidates.delimiter_learning import USUAL_SIZE, count_delimiters
from graphterm.candidates.listed import find
from graphterm.corpus.tables import TABLE_SUFFIXES
from graphterm.errors import GraphtermError
from graphterm.export.files import STANDARD_OUTPUT, check_writable
from graphterm.export.terms import write_terms
from graphterm.methods.study import Study
from graphterm.settings import Settings, kinds


def learn_delimiters(
    inputs: Inputs | None = None,
    *,
    texts: str | Iterable[str] | Mapping[Any, str] | None = None,
    output: str | PathLike[str] | None = None,
    size: int = USUAL_SIZE,
    config: str | PathLike[str] | None = None,
    **settings: Any,
) -> pd.DataFrame:
    """The words that stand just before and just after the terms of `lexicon=` in some documents.

    Parameters
    ----------
    inputs, texts, config
        As for `extract`.
    output : path, optional
        A .tsv, .csv or .xlsx file for the table, which `extract` takes as `delimiters=`.
    size : int, optional
        The most delimiters to keep for each side.
    **settings
        As for `extract`. `lexicon`, the terms that you already know, is required.

    Returns
    -------
    pandas.DataFrame
        Each `word`, with its counts as a term's `predecessor` and `successor`.

    Examples
    --------
    >>> learn_delimiters(texts="We feed the starter with flour.", lexicon=["starter"])
       word  predecessor  successor
    0   the            1          0
    1  with            0          1
    """
    chosen = load_settings(config, settings)
    check_request(chosen, size, output)
    study = read_study(inputs, chosen, texts=texts, config=config, output=output)
    table = delimiters_of(study, size)
    if output is not None:
        with study.sources.writing(output):
            write_terms(table, output)
    return table


def check_request(settings: Settings, size: int, output: str | PathLike[str] | None) -> None:
    """Raise now what would otherwise be found only after the corpus has been read."""
    if settings.lexicon is None:
        raise GraphtermError("learning delimiters needs --lexicon FILE: terms of these documents")
    try:
        kinds.whole(1)(size)
    except GraphtermError as error:
        raise GraphtermError(f"size: {error}") from None
    if output is not None and os.fspath(output) != STANDARD_OUTPUT:
        if Path(output).suffix.lower() not in TABLE_SUFFIXES:
            raise GraphtermError(f"{output}: end the list's name in .tsv, .csv or .xlsx")
        check_writable(output)


def delimiters_of(study: Study, size: int = USUAL_SIZE) -> pd.DataFrame:
    """The delimiters of the study's lexicon."""
    terms = find(study.tokens, study.lists.lexicon or []).spans
    table = count_delimiters(study.tokens, terms, size=int(size))
    if table.empty:
        cause = (
            "no word stands beside its terms" if len(terms.first) else "none of its terms occurs"
        )
        raise GraphtermError(f"{study.settings.source_of('lexicon')}: {cause} in the text")
    return table
