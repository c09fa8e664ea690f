"""From a ranking to the table that the user reads."""

from dataclasses import replace

import numpy as np
import pandas as pd

from graphterm.arrays import Array, round_significant
from graphterm.candidates.contexts import examples
from graphterm.candidates.defining_sentences import defining_sentences, is_defined
from graphterm.candidates.spellings import spellings
from graphterm.languages.characters import has_han
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study
from graphterm.parallel import side_by_side
from graphterm.termbase import with_termbase

# For the methods that do not know where the terms end; the papers judge this many.
DEFAULT_ROWS = 5000


def listable(study: Study, ranking: Ranking) -> Array:
    """The candidates that the user has neither rejected nor already knows, best first."""
    hidden = np.concatenate([study.rejected.fingerprints, study.known.fingerprints])
    order = ranking.order()
    return order[~ranking.candidates.among(hidden)[order]]


def cut_off(study: Study, ranking: Ranking, order: Array) -> Array:
    """The candidates of `order` that make the list. Accepted terms always do.

    So do those that the text defines, where the default method chooses the list's length.
    """
    top = study.settings.top
    if top == "all":
        return order
    accepted = ranking.candidates.among(study.accepted.fingerprints)[order]
    if top is None and ranking.is_term is not None:
        if "combined" in study.settings.method:
            accepted |= is_defined(ranking.candidates)[order]
        return order[accepted | ranking.is_term[order]]
    room = (top or DEFAULT_ROWS) - accepted.sum()
    return order[accepted | (np.cumsum(~accepted) <= room)]


def glossary(study: Study, ranking: Ranking, rows: Array) -> pd.DataFrame:
    """The term table with definitions, and with the termbase's columns and accepted terms."""
    definitions = defining_sentences(ranking.candidates, rows)
    table = term_table(ranking, rows, jobs=study.settings.jobs).join(definitions)
    # With a glossary of known terms, the user asks for what is new and nothing else.
    return joined(study, table, absent=not study.lists.known)


def joined(study: Study, table: pd.DataFrame, *, absent: bool = False) -> pd.DataFrame:
    """`with_termbase`, if there is one, with this corpus's view of which words are variants."""
    if study.lists.termbase is None:
        return table
    termbase = replace(study.lists.termbase, special_keys=study.tokens.vocabulary.special_keys)
    return with_termbase(table, termbase, absent=absent)


def term_table(ranking: Ranking, rows: Array, *, jobs: int | None = 1) -> pd.DataFrame:
    """The given candidates, in the given order, with their strings, scores and counts."""
    keep = np.zeros(len(ranking.candidates), dtype=bool)
    keep[rows] = True
    listed = ranking.candidates.subset(keep)
    strings, quotes = side_by_side(lambda: spellings(listed), lambda: examples(listed), jobs=jobs)
    scores = {
        str(name): round_significant(column.to_numpy(dtype=float)[keep])
        for name, column in ranking.table.items()
    }
    table = pd.DataFrame(
        {
            "term": strings["term"],
            "score": scores.pop("score"),
            "frequency": listed.frequency,
            "documents": listed.document_frequency,
            "variants": strings["variants"],
            "example": pd.array(quotes, dtype="str"),
            "language": pd.array(np.where(strings["term"].map(has_han), "zh", "en"), dtype="str"),
            **scores,
        }
    )
    if ranking.is_name is not None:
        kind = pd.Series(np.where(ranking.is_name[keep], "name", "term"), dtype="str")
        table.insert(list(table).index("language") + 1, "kind", kind)
    return table.iloc[np.cumsum(keep)[rows] - 1].reset_index(drop=True)
