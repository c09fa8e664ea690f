"""The third stage: `cc`, `cs`, and a user's link analyses of the documents' graphs."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from graphterm.arrays import Array
from graphterm.combined.centrality import LikelyTermGraphs
from graphterm.combined.joining import CorpusTerms
from graphterm.graphs.scores import BUILT_IN, DocumentScores
from graphterm.methods.study import Study

_OF_GRAPHS = ("damping", "iterations", "window", "scope", "join", "link_analyses", "workers")


@dataclass(frozen=True, eq=False)
class Centrality:
    """The documents' graphs, their scores there, and the columns that those give."""

    graphs: LikelyTermGraphs
    scores: DocumentScores
    columns: dict[str, Array]

    def with_analyses(self, names: Iterable[str], shown: Mapping[str, Array]) -> Self:
        """With the user's link analyses too. The graphs' nodes have the attributes `shown`."""
        likely = {name: values[self.graphs.is_likely] for name, values in shown.items()}
        scores = self.scores.showing(**likely)
        users = {n: self.graphs.centrality(scores[n]) for n in names if n in scores.analyses}
        return replace(self, scores=scores, columns=self.columns | users)


def centrality_stage(study: Study, terms: CorpusTerms, names: Container[str]) -> Centrality:
    """Those of `cc`, `cs` and `frequency` that are among the `names`."""
    settings, memory = study.settings, study.memory
    inputs = terms, *(getattr(settings, name) for name in _OF_GRAPHS)
    graphs = memory.reuse("graphs", inputs, partial(LikelyTermGraphs.of, terms, settings))
    scores, columns = DocumentScores(graphs.graphs, study.progress), {}

    def scored(name: str) -> tuple[Array, Array]:
        return scores[name], graphs.centrality(scores[name])

    for name in (name for name in BUILT_IN if name in names):
        scores.columns[name], columns[name] = memory.reuse(name, (graphs,), partial(scored, name))
    if "frequency" in names:
        columns["frequency"] = terms.frequency
    return Centrality(graphs, scores, columns)
