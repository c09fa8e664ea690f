"""The methods of Yang et al. (2009): link analyses, alone, fused, or weighted by IDF."""

from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study
from graphterm.termhood.relevance import termhood

PAPER_METHODS = ("cc", "cs", "cd", "cc+cs", "cc+cd", "cs+cd", "cc+cs+cd")


def relevance(study: Study, parts: list[str]) -> Ranking:
    """Rank the delimiter-based candidates by the named link analyses and, if named, by cd."""
    scores = study.document_scores(study.chunks)
    return Ranking(study.chunks, termhood(scores, parts), scores)
