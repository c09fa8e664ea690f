"""The papers' sample for judges: one term in ten from each ranking, pooled and scrambled."""

import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.evaluation.bootstrap import generator
from graphterm.export.cells import one_line
from graphterm.languages.matching import comparable


@dataclass(frozen=True)
class SampledTerm:
    """A term to judge. Judges see only `term` and `example`."""

    term: str
    example: str
    ranks: Mapping[str, int]  # in each ranking whose top holds it, whether drawn from there or not
    drawn_from: frozenset[str]
    chance: float  # of being in the sample, which grows with the number of rankings that hold it


def draw_sample(
    rankings: Mapping[str, Iterable[str]],
    *,
    examples: Mapping[str, str] | None = None,
    top: int | None = 5000,
    every: int = 10,
    random_state: int = 0,
) -> list[SampledTerm]:
    """Every `every`th of each ranking's `top` terms from a random start, each term once, shuffled.

    The start is drawn for each ranking apart, so each of its terms has the same known chance.
    """
    if every < 1 or (top is not None and top < every):
        raise GraphtermError(f"cannot draw one term in {every} from the top {top}")
    random = generator(random_state)
    spellings: dict[str, str] = {}
    ranks: dict[str, dict[str, int]] = {}
    drawn: dict[str, set[str]] = {}
    for name in sorted(rankings):
        ranks[name] = _ranks(rankings[name], top, spellings)
        if len(ranks[name]) < every:
            raise GraphtermError(
                f"{name} has {len(ranks[name])} term(s), too few to draw one in {every}"
            )
        for key in list(ranks[name])[random.integers(every) :: every]:
            drawn.setdefault(key, set()).add(name)
    if len({len(keys) for keys in ranks.values()}) > 1:
        lengths = ", ".join(f"{name} {len(keys):,}" for name, keys in ranks.items())
        _warn(f"the rankings differ in length ({lengths}), which favours the shorter in precision")

    sentences = {sheet_key(term): text for term, text in sorted((examples or {}).items())}
    sample = []
    for key in sorted(drawn):
        held = {name: keys[key] for name, keys in ranks.items() if key in keys}
        chance = 1 - (1 - 1 / every) ** len(held)
        sentence = sentences.get(key, "")
        sample.append(SampledTerm(spellings[key], sentence, held, frozenset(drawn[key]), chance))
    if bare := sum(not item.example for item in sample):
        hint = ", which may show judges where they come from" if bare < len(sample) else ""
        _warn(
            f"{bare:,} of {len(sample):,} sampled terms have no example sentence{hint}; "
            "give rankings with an `example` column"
        )
    return [sample[place] for place in random.permutation(len(sample))]


def sheet_key(term: str) -> str:
    """What identifies a term, both in a ranking and after its trip through a workbook."""
    return comparable(one_line(term))


def _ranks(terms: Iterable[str], top: int | None, spellings: dict[str, str]) -> dict[str, int]:
    """The rank of each of the first `top` different terms; notes how new ones are spelt."""
    ranks: dict[str, int] = {}
    for term in terms:
        if len(ranks) == top:
            break
        if key := sheet_key(term):
            ranks.setdefault(key, len(ranks) + 1)
            spellings.setdefault(key, term)
    return ranks


def _warn(message: str) -> None:
    warnings.warn(message, GraphtermWarning, stacklevel=3)
