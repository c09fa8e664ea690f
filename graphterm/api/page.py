"""From a ranking to the page on which it is reviewed."""

import warnings

import networkx as nx
import numpy as np
import pandas as pd

from graphterm.api.mapped import mapped
from graphterm.arrays import Array
from graphterm.errors import GraphtermWarning
from graphterm.explorer.page import page
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study

PAGE_TERMS = 10_000


def review_page(study: Study, ranking: Ranking, listed: Array, graph: nx.Graph, title: str) -> str:
    """The HTML for the listed candidates, with `graph` as their map."""
    rows, documents = listed[:PAGE_TERMS], len(study.tokens.documents)
    found = f"{len(listed):,} terms"
    if len(rows) < len(listed):
        found = f"the first {len(rows):,} of {found}"
        warnings.warn(f"the page holds only {found}", GraphtermWarning, stacklevel=3)
    candidates, table = mapped(ranking, rows)
    rank = np.argsort(rows)
    return page(
        study,
        candidates,
        table.iloc[np.argsort(rank)],
        rank=rank,
        reasons=ranking.reasons(rows)
        if ranking.reasons and len(rows)
        else pd.DataFrame(index=rows),
        graph=graph,
        title=title,
        summary=f"{found} from {documents:,} document{'s' * (documents != 1)}",
    )
