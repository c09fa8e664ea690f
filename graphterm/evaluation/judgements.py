"""What the judges' answers say about each ranking."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from graphterm.corpus.term_lists import label_of
from graphterm.errors import GraphtermWarning
from graphterm.evaluation.bootstrap import DECIMALS, RESAMPLES, Interval, percentile_intervals
from graphterm.evaluation.metrics import f_measure
from graphterm.evaluation.sheet import ANSWER_COLUMNS, FilledRow


@dataclass(frozen=True)
class JudgedRanking:
    """`figures` holds precision, recall and F, less any that the decided rows cannot give."""

    sampled: int
    decided: int
    figures: dict[str, float]
    intervals: dict[str, Interval]


@dataclass(frozen=True)
class Undecided:
    row: int | None
    term: str
    reason: str


@dataclass(frozen=True)
class Judgement:
    """`agreement` and Cohen's `kappa` are over the rows that both judged; None if undefined."""

    rankings: dict[str, JudgedRanking]
    sampled: int
    judged_by_both: int
    agreement: float | None
    kappa: float | None
    undecided: list[Undecided]


def judge(
    rows: Sequence[FilledRow], *, resamples: int = RESAMPLES, random_state: int = 0
) -> Judgement:
    """Precision, pooled recall and F over the decided rows, with 95% bootstrap intervals.

    A row is decided by its `decision`, or else by two judges who agree. If one judge's column is
    wholly empty, the other judge decides alone.
    """
    judges = [column for column in (0, 1) if any(row.answers[column] for row in rows)] or [0, 1]
    if len(judges) == 1:
        message = f"only {ANSWER_COLUMNS[judges[0]]} has answered, so those answers decide alone"
        warnings.warn(message, GraphtermWarning, stacklevel=2)
    decided, undecided = [], []
    for row in rows:
        outcome = _outcome(row, judges)
        if isinstance(outcome, bool):
            decided.append((row, outcome))
        else:
            undecided.append(Undecided(row.number, row.item.term, outcome))
    undecided.sort(key=lambda entry: (entry.row is None, entry.row))

    rankings = {}
    for name in sorted({name for row in rows for name in row.item.ranks}):
        sampled = sum(name in row.item.drawn_from for row in rows)
        rankings[name] = _judge_ranking(name, sampled, decided, resamples, random_state)
    pairs = [(label_of(row.answers[0]), label_of(row.answers[1])) for row in rows]
    both = np.array([pair for pair in pairs if None not in pair], bool).reshape(-1, 2)
    return Judgement(rankings, len(rows), len(both), *_agreement(both), undecided)


def _outcome(row: FilledRow, judges: Sequence[int]) -> bool | str:
    """Whether it is a term, or why that is still open."""
    if row.number is None:
        return "its row was deleted or its term changed"
    verdicts = set()
    for column in [2] if row.answers[2] else judges:
        answer, heading = row.answers[column], ANSWER_COLUMNS[column]
        if (verdict := label_of(answer)) is None:
            return f"{heading} is {answer!r}, not 1 or 0" if answer else f"{heading} is empty"
        verdicts.add(verdict)
    return verdicts.pop() if len(verdicts) == 1 else "the judges differ"


def _judge_ranking(
    name: str,
    sampled: int,
    decided: Sequence[tuple[FilledRow, bool]],
    resamples: int,
    random_state: int,
) -> JudgedRanking:
    correct = np.array([verdict for _, verdict in decided], bool)
    drawn = np.array([name in row.item.drawn_from for row, _ in decided], bool)
    held = np.array([name in row.item.ranks for row, _ in decided], bool)
    # A sampled term stands for 1/chance terms of the pool. Counted once each, the terms that many
    # rankings share would be over-represented and every recall too high.
    stands_for = correct / np.array([row.item.chance for row, _ in decided], float)

    def figures(rows: NDArray[np.intp]) -> dict[str, float]:
        found = {}
        if drawn[rows].any():
            found["precision"] = float(correct[rows][drawn[rows]].mean())
        if correct[rows].any():
            found["recall"] = float(stands_for[rows][held[rows]].sum() / stands_for[rows].sum())
        if len(found) == 2:
            found["F"] = f_measure(found["precision"], found["recall"])
        return found

    count = len(decided)
    intervals = percentile_intervals(
        lambda random: figures(random.integers(count, size=count)),
        resamples=resamples,
        random_state=random_state,
    )
    rounded = {k: round(value, DECIMALS) for k, value in figures(np.arange(count)).items()}
    return JudgedRanking(sampled, int(drawn.sum()), rounded, intervals)


def _agreement(both: NDArray[np.bool_]) -> tuple[float | None, float | None]:
    if not len(both):
        return None, None
    observed = float((both[:, 0] == both[:, 1]).mean())
    first, second = both.mean(axis=0).tolist()
    by_chance = first * second + (1 - first) * (1 - second)
    kappa = round((observed - by_chance) / (1 - by_chance), DECIMALS) if by_chance < 1 else None
    return round(observed, DECIMALS), kappa
