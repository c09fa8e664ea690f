"""Find the domain terms in Chinese or English documents, with no dictionary and no labels."""

import pkgutil
from typing import TYPE_CHECKING, Any

from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.sample import sample_corpus
from graphterm.settings import LinkAnalysis, Settings

if TYPE_CHECKING:
    from graphterm.api.delimiters import learn_delimiters
    from graphterm.api.extraction import extract
    from graphterm.api.fitting import fit
    from graphterm.api.pairs import Pairs, pairs
    from graphterm.api.result import Result
    from graphterm.evaluation.comparison import evaluate
    from graphterm.evaluation.experiments.running import experiment
    from graphterm.explorer.drawing import draw
    from graphterm.explorer.figure import plot
    from graphterm.export.gephi import write_graph
    from graphterm.ftl.classifier import FaultTolerantClassifier

# Imported on first use, so that the command can print its help without loading pandas.
_HOMES = {
    "extract": "api.extraction",
    "Result": "api.result",
    "pairs": "api.pairs",
    "Pairs": "api.pairs",
    "learn_delimiters": "api.delimiters",
    "fit": "api.fitting",
    "experiment": "evaluation.experiments.running",
    "evaluate": "evaluation.comparison",
    "draw": "explorer.drawing",
    "plot": "explorer.figure",
    "write_graph": "export.gephi",
    "FaultTolerantClassifier": "ftl.classifier",
}

__all__ = [
    "FaultTolerantClassifier",
    "GraphtermError",
    "GraphtermWarning",
    "LinkAnalysis",
    "Pairs",
    "Result",
    "Settings",
    "draw",
    "evaluate",
    "experiment",
    "extract",
    "fit",
    "learn_delimiters",
    "pairs",
    "plot",
    "sample_corpus",
    "write_graph",
]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'graphterm' has no attribute {name!r}")
    return pkgutil.resolve_name(f"graphterm.{_HOMES[name]}:{name}")


def __dir__() -> list[str]:
    return __all__
