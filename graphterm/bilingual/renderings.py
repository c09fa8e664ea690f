"""How the translation renders each Chinese candidate, and how strong the evidence is."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from graphterm.arrays import Array, group_max, intern
from graphterm.bilingual.bitext import Bitext, Side, packed, unit_of_tokens
from graphterm.bilingual.confidence import UNLIKELY
from graphterm.bilingual.known import KnownPairs
from graphterm.bilingual.projection import expected_words, project
from graphterm.candidates.nesting import rows_inside
from graphterm.candidates.table import Candidates, Spans, total_within, union
from graphterm.languages.short_forms import is_acronym, letter_match
from graphterm.progress import Progress

_NESTED = 0.9  # how much less a use counts inside a sure term, where 卷积 is "convolutional"
_SUMS = ["weight", "strength", "clear", "claim"]
_CLEAR = 0.5  # a use whose weight, chance and fit multiply to this is plain to see
_MIN_SHARE = 0.1  # of a candidate's uses, for a rendering that is never plain to see


@dataclass(frozen=True, eq=False)
class Renderings:
    """The English for some Chinese candidates.

    Attributes
    ----------
    english
        The English strings that were found, with all their occurrences.
    edges
        A row for each Chinese candidate `zh` and each English string `en` that renders it:
        `weight`, the expected number of such uses; `share`, their share of the candidate's uses;
        `fit`, how wholly their words are linked; `clear`, how many are plain to see;
        `claim`, how it stands against other Chinese spans that claim the same English;
        `length_gap`, the log-ratio of the English length to the expected one; and
        `abbreviation`, an English string that counts as this one, or -1.
    links
        A row for each use and each span that may render it: `zh`, `en`, `unit`, `strength`, and
        the first token of each span, `zh_first` and `en_first`.
    """

    english: Candidates
    edges: pd.DataFrame
    links: pd.DataFrame


def renderings(
    zh: Side, en: Side, units: Bitext, tried: Array, known: KnownPairs, progress: Progress
) -> Renderings:
    """Align the words of each unit, and read off the English for a mask of the candidates."""
    candidates, numbers = zh.candidates.subset(tried), np.flatnonzero(tried).astype(np.int32)
    unit = unit_of_tokens(units.zh, zh.tokens)[candidates.first]
    weight = _weights(candidates, zh.probability[tried]) * (unit >= 0)
    rows = np.flatnonzero(weight)
    found = project(zh, en, units, candidates.spans.where(rows), known, progress)
    use = rows[found["use"]]
    spans = Spans(found["first"].to_numpy(), found["last"].to_numpy())
    english, number = _english(en, spans)
    links = pd.DataFrame(
        {
            "zh": numbers[candidates.candidate[use]],
            "en": number,
            "unit": unit[use],
            "zh_first": candidates.first[use],
            "en_first": spans.first,
            "weight": weight[use] * found["chance"],
            "strength": weight[use] * found["chance"] * found["fit"],
        }
    )
    links["clear"] = links["strength"] >= _CLEAR
    # Of the Chinese spans that claim one English span, the best linked is likeliest to be whole.
    claim = found["chance"] * found["fit"] * np.sqrt(zh.probability[links["zh"]] + UNLIKELY)
    links["claim"] = links["weight"] * claim / claim.groupby(packed(spans)).transform("max")
    edges = links.groupby(["zh", "en"], as_index=False)[_SUMS].sum()
    uses = np.bincount(numbers[candidates.candidate], weight, len(tried))
    edges["share"] = edges["weight"] / uses[edges["zh"]]
    edges = edges[(edges["share"] >= _MIN_SHARE) | (edges["clear"] > 0) | (edges["weight"] >= 1)]
    edges = _with_acronyms_spelt_out(edges, english)
    expected = expected_words(zh, zh.candidates.earliest)[edges["zh"]]
    length = total_within(en.is_content, english.earliest).clip(1)[edges["en"]]
    edges["fit"] = edges.pop("strength") / edges["weight"]
    edges["claim"] /= edges["weight"]
    edges["length_gap"] = np.log(length / expected)
    return Renderings(english, edges, links.drop(columns=["weight", "clear", "claim"]))


def _weights(candidates: Candidates, probability: Array) -> Array:
    """How far each occurrence shows the candidate's own translation."""
    outer, inner = rows_inside(candidates, candidates.spans)
    enclosed = group_max(inner, probability[candidates.candidate[outer]], len(candidates.first))
    return ((1 - _NESTED * enclosed) * candidates.is_in_full).astype(np.float32)


def _english(side: Side, found: Spans) -> tuple[Candidates, Array]:
    """The strings at some spans, with all their occurrences; and the number of each span's."""
    tokens, own = side.tokens, side.candidates
    wanted, short = pd.unique(found.fingerprints(tokens)), own.short_forms
    if short:
        either = np.isin(short.fingerprint, wanted) | np.isin(short.long_form, wanted)
        wanted = np.concatenate([wanted, short.fingerprint[either], short.long_form[either]])
    elsewhere = pd.Index(own.spans.fingerprints(tokens)).isin(wanted)
    english = Candidates.of(tokens, union(found, own.spans.where(elsewhere)))
    if short:
        abbreviation, full = english.locate(short.fingerprint), english.locate(short.long_form)
        both = (abbreviation >= 0) & (full >= 0)
        english = english.merged(abbreviation[both], full[both])
    return english, english.candidate[np.searchsorted(packed(english.spans), packed(found))]


def _with_acronyms_spelt_out(edges: pd.DataFrame, english: Candidates) -> pd.DataFrame:
    """Where a term is rendered both by an acronym and by words that spell it, those are one."""
    number, used = intern(edges["en"].to_numpy())
    edges = edges.assign(text=english.tokens.spell(*english.earliest.where(used))[number])
    is_short = edges["text"].map(lambda text: any(map(is_acronym, text.split()))).astype(bool)
    both = edges[is_short].merge(edges[~is_short], on="zh", suffixes=("", "_long"))
    both["match"] = np.array([*map(_spells_out, both["text"], both["text_long"])], dtype=int)
    both = both[both["match"] > 0].sort_values(["match", "strength_long"], kind="stable")
    spelt = both.drop_duplicates(["zh", "en"], keep="last")[["zh", "en", "en_long"]]
    edges = edges.merge(spelt, how="left")
    edges["abbreviation"] = edges["en"].where(edges["en_long"].notna(), -1)
    edges["en"] = edges["en_long"].fillna(edges["en"]).astype(int)
    totals = dict.fromkeys([*_SUMS, "share"], "sum")
    return edges.groupby(["zh", "en"], as_index=False).agg(totals | {"abbreviation": "max"})


def _spells_out(short: str, long: str) -> int:
    """`letter_match`, for phrases that are otherwise alike.

    >>> [_spells_out("deep RNNs", long) for long in ("deep recurrent neural net", "deep net")]
    [2, 0]
    """
    words = short.split()
    place = next(place for place, word in enumerate(words) if is_acronym(word))
    before, after = (" ".join(part).lower() for part in (words[:place], words[place + 1 :]))
    if not (long.lower().startswith(before) and long.lower().endswith(after)):
        return 0
    middle = long[len(before) : len(long) - len(after)].strip()
    return letter_match(words[place], middle) if middle else 0
