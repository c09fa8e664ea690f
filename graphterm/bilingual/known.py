"""The user's own pairs: where their terms stand, and where the text departs from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from graphterm.arrays import Array, first_rows, intern, ranges
from graphterm.bilingual.bitext import Bitext, packed, unit_of_tokens
from graphterm.candidates.listed import find
from graphterm.candidates.nesting import rows_inside
from graphterm.candidates.table import Candidates, Spans, union
from graphterm.languages.tokens import Tokens
from graphterm.languages.vocabulary import list_forms, variant_key


def keys_of(terms: Sequence[str] | pd.Series) -> Array:
    """What the spellings of each term share."""
    number, distinct = intern(np.array(terms, dtype=object))
    return np.array(list(map(variant_key, list_forms(distinct))), dtype=object)[number]


@dataclass(frozen=True, eq=False)
class KnownTerms:
    """One language's half of the user's pairs."""

    terms: list[str]
    tokens: Tokens

    @cached_property
    def uses(self) -> pd.DataFrame:
        """An occurrence a row: the number of its `pair`, and its `first` and `last` token."""
        spans = find(self.tokens, self.terms).spans
        number, distinct = intern(spans.fingerprints(self.tokens) if self.terms else spans.first)
        written = self.tokens.spell(*spans.where(first_rows(number, len(distinct))))
        found = pd.DataFrame({"key": keys_of(list(written))[number], **spans._asdict()})
        wanted = pd.DataFrame({"key": keys_of(self.terms), "pair": np.arange(len(self.terms))})
        return found.merge(wanted).drop(columns="key")

    def lemmas(self, keys: Array) -> pd.DataFrame:
        """The words of each `pair`'s term, as a `lemma` among `keys`."""
        pair, (first, last) = _columns(self.uses.drop_duplicates("pair"))
        words = self.tokens.word[ranges(first, last - first + 1)]
        own = pd.Index([self.tokens.vocabulary.keys[word] for word in words], dtype=object)
        lemma = pd.Index(keys, dtype=object).get_indexer(own)
        return pd.DataFrame({"pair": pair.repeat(last - first + 1), "lemma": lemma})[lemma >= 0]


@dataclass(frozen=True, eq=False)
class KnownPairs:
    """Pairs that the user has approved. A term with several translations is in several pairs."""

    zh: KnownTerms
    en: KnownTerms

    @classmethod
    def of(cls, pairs: Sequence[tuple[str, str]], zh: Tokens, en: Tokens) -> "KnownPairs":
        return cls(KnownTerms([p[0] for p in pairs], zh), KnownTerms([p[1] for p in pairs], en))

    def lemmas(self, zh_keys: Array, en_keys: Array) -> tuple[Array, Array]:
        """Each word of a Chinese term, with each word of its translation."""
        both = self.zh.lemmas(zh_keys).merge(self.en.lemmas(en_keys), on="pair")
        return both["lemma_x"].to_numpy(), both["lemma_y"].to_numpy()

    def checks(self, bitext: Bitext) -> pd.DataFrame:
        """A row for each pair and each unit that uses its Chinese term, but not in a longer one.

        Returns
        -------
        pandas.DataFrame
            `pair` and `unit`; `first` and `last`, the term's tokens; `is_kept`, whether the unit
            has the pair's English; and `departs`, whether it has none of the term's translations.
        """
        pair, spans = _columns(self.zh.uses)
        terms = Candidates.of(self.zh.tokens, union(spans))
        nested = packed(terms.spans)[rows_inside(terms, terms.spans)[1]]
        unit = unit_of_tokens(bitext.zh, self.zh.tokens)[spans.first]
        uses = self.zh.uses.assign(unit=unit)[(unit >= 0) & ~np.isin(packed(spans), nested)]
        uses = uses.drop_duplicates(["pair", "unit"], ignore_index=True)
        pair, spans = _columns(self.en.uses)
        kept = pd.MultiIndex.from_arrays(
            [pair, unit_of_tokens(bitext.en, self.en.tokens)[spans.first]]
        )
        uses["is_kept"] = pd.MultiIndex.from_frame(uses[["pair", "unit"]]).isin(kept)
        uses["departs"] = ~uses.groupby(["first", "last"])["is_kept"].transform("any")
        return uses


def _columns(uses: pd.DataFrame) -> tuple[Array, Spans]:
    return uses["pair"].to_numpy(), Spans(uses["first"].to_numpy(), uses["last"].to_numpy())
