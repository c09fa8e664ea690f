"""Why a string stands where it does, or is not listed at all."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.candidates.listed import Matches, find
from graphterm.candidates.spellings import spellings
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study


@dataclass(frozen=True, repr=False)
class Explanation:
    """What became of a string. Printing it gives a few readable lines."""

    term: str
    step: str  # listed, cut-off, rejected, known, boundaries, candidates, segmentation or text
    summary: str
    scores: dict[str, float] = field(default_factory=dict)  # its scores in the table
    reasons: dict[str, float] = field(default_factory=dict)  # log-odds, most favourable first

    def __repr__(self) -> str:
        lines = [f"{self.term}: {self.summary}"]
        lines += [f"  {name} = {value:.4g}" for name, value in self.scores.items()]
        lines += [f"  {effect:+.2f}  {reason}" for reason, effect in self.reasons.items()]
        return "\n".join(lines)


def explain(term: str, study: Study, ranking: Ranking, ranked: Array, listed: Array) -> Explanation:
    matches = find(study.tokens, [term])
    candidates = ranking.candidates
    own = candidates.among(matches.fingerprints)
    if not own.any():
        return Explanation(term, *_why_no_candidate(study, ranking, matches))
    number = int(own.argmax())
    place = np.flatnonzero(ranked == number) + 1
    if candidates.among(study.rejected.fingerprints)[number]:
        step, summary = "rejected", "left out, because you rejected it"
    elif not len(place):
        step, summary = "known", "left out, because your glossary has it"
    elif number in listed:
        step, summary = "listed", f"number {listed.tolist().index(number) + 1:,} in the list"
    else:
        step, summary = "cut-off", f"number {place[0]:,} of {len(ranked):,} candidates, not listed"
    row = spellings(candidates.subset(own))["term"].iloc[0]
    if row != term:
        summary += f", as {row}"
    effects = ranking.reasons(np.array([number])).iloc[0] if ranking.reasons else pd.Series()
    scores = ranking.table.iloc[number].dropna()
    return Explanation(
        term, step, summary, _as_dict(scores), _as_dict(effects.sort_values(ascending=False))
    )


def _as_dict(values: pd.Series) -> dict[str, float]:
    return {str(name): float(value) for name, value in values.items()}


def _why_no_candidate(study: Study, ranking: Ranking, matches: Matches) -> tuple[str, str]:
    if matches.miscut:
        return "segmentation", (
            "it occurs only with an end inside another word, as the segmenter cut the text; "
            "a dictionary entry or accepting it would change that"
        )
    if matches.missing:
        return "text", "it does not occur in the text"
    if study.lists.candidates is not None:
        return "candidates", "it is not among the candidates that you gave"
    tokens = study.tokens
    span = slice(matches.spans.first[0], matches.spans.last[0] + 1)
    words = tokens.vocabulary.spellings[tokens.word[span]]
    if ranking.why_absent:
        step, cause = ranking.why_absent(matches.spans.where(np.array([0])))
        return step, f"it occurs, as {' / '.join(words)}, but {cause}"
    delimits = np.logical_or(*study.delimiters.mark(tokens))[span]
    cause = "it is too short, too long, or never stands as a phrase of its own"
    if delimits.any():
        cause = f"it holds the function word or symbol {words[delimits][0]!r}"
    return "candidates", f"it occurs, as {' / '.join(words)}, but is no candidate: {cause}"
