"""From aligned units, glosses and the user's pairs to one ranked list of pairs."""

from dataclasses import dataclass
from functools import cached_property

import networkx as nx
import numpy as np
import pandas as pd

from graphterm.arrays import Array, among_greatest
from graphterm.bilingual.bitext import Bitext, Side
from graphterm.bilingual.confidence import TRUSTED
from graphterm.bilingual.glosses import glosses
from graphterm.bilingual.graph import aligned_edges, merged_edges, pair_graph, strings
from graphterm.bilingual.known import KnownPairs
from graphterm.bilingual.renderings import Renderings, renderings
from graphterm.candidates.contexts import quoted
from graphterm.candidates.table import Spans, total_within
from graphterm.progress import Progress, silent

_TRIED = 15_000  # of the best Chinese candidates, unless more rows are asked for
_FAINT = 0.1  # an edge with less confidence adds nothing, even to a gloss
_SLIPS = 0.02  # the share of a term's uses that may be misaligned alike
_OWN = 0.5  # the share of an English string's links that makes it one term's own
_MIN_SCORE = 0.02  # the score that lists a pair whose Chinese `extract` would not list


@dataclass(frozen=True, eq=False)
class Glossary:
    """The pairs of a corpus. Each step is worked out when it is first needed.

    Attributes
    ----------
    zh, en
        The two languages. There is no `en` for a Chinese text alone.
    bitext
        Their aligned units.
    known
        The user's pairs.
    is_wanted
        A mask of the Chinese candidates that the user accepts.
    size
        The most rows to list.
    """

    zh: Side
    en: Side | None
    bitext: Bitext
    known: KnownPairs
    is_wanted: Array
    size: int
    progress: Progress = silent

    @cached_property
    def units(self) -> Bitext:
        """The units without their repeats."""
        return self.bitext.distinct(self.zh.tokens, self.en.tokens) if self.en else self.bitext

    @cached_property
    def is_chinese(self) -> Array:
        """A mask of the candidates on the Chinese side that are no English word or code."""
        tokens = self.zh.tokens
        return total_within(tokens.vocabulary.is_han[tokens.word], self.zh.candidates.earliest) > 0

    @cached_property
    def renderings(self) -> Renderings | None:
        if not self.en or not len(self.units):
            return None
        score = np.where(self.is_chinese, self.zh.score, -np.inf)
        tried = among_greatest(score, max(_TRIED, 2 * self.size)) | self.is_wanted
        return renderings(
            self.zh, self.en, self.units, tried & self.is_chinese, self.known, self.progress
        )

    @cached_property
    def aligned(self) -> pd.DataFrame | None:
        """Every edge that the alignment gives, with the evidence for it."""
        return (
            aligned_edges(self.zh, self.en, self.renderings)
            if self.en and self.renderings
            else None
        )

    @cached_property
    def glosses(self) -> pd.DataFrame:
        return glosses(self.zh)

    @cached_property
    def checks(self) -> pd.DataFrame:
        """`KnownPairs.checks`, with the Chinese candidate `zh` and the approved English `text`."""
        checks = self.known.checks(self.bitext)
        spans = Spans(checks["first"].to_numpy(), checks["last"].to_numpy())
        checks["zh"] = self.zh.numbers(spans)
        checks["text"] = np.array(self.known.en.terms, dtype=object)[checks["pair"]]
        return checks[checks["zh"] >= 0]

    @cached_property
    def edges(self) -> pd.DataFrame:
        """The renderings worth showing, by Chinese candidate and then best first."""
        glossed = self.glosses.assign(evidence="gloss")
        kept = self.checks[self.checks["is_kept"]].drop_duplicates(["zh", "text"])
        approved = kept[["zh", "text"]].assign(confidence=1.0, evidence="termbase")
        aligned = []
        if (found := self.aligned) is not None:
            aligned.append(found[(found["confidence"] > _FAINT) | (found["clear"] > 0)])
        edges = merged_edges(*aligned, approved, glossed.drop_duplicates(["zh", "key"]))
        best = edges.groupby("zh")["confidence"].transform("max")
        # A common word is sometimes misaligned, so a lesser rendering must recur or be its own.
        uses = edges.groupby("zh")["weight"].transform("sum")
        recurs = edges["clear"] >= np.maximum(_SLIPS * uses, 2)
        is_own = (edges["clear"] > 0) & (edges["returned"] >= _OWN)
        is_shown = (edges["confidence"] >= TRUSTED) | recurs | is_own
        return edges[(best >= TRUSTED) & is_shown & ~self.zh.is_barred[edges["zh"]]]

    @cached_property
    def terms(self) -> pd.DataFrame:
        """The strings of the Chinese candidates that have an edge or are in the user's pairs."""
        return strings(self.zh.candidates, np.append(self.edges["zh"], self.checks["zh"]))

    @cached_property
    def graph(self) -> nx.Graph:
        return pair_graph(self.zh, self.edges, self.terms)

    @cached_property
    def ranked(self) -> pd.DataFrame:
        """The best edge of each Chinese term, best first, with its `score`."""
        best = self.edges.drop_duplicates("zh")
        names = self.terms["term"].loc[best["zh"]]
        termhood = np.array([self.graph.nodes[name]["score"] for name in names.tolist()])
        # A glossary is for keeping the translation consistent, so terms that recur come first.
        recurrence = np.log2(1 + best["weight"].clip(lower=1))
        best = best.assign(score=(termhood * best["confidence"] * recurrence).round(6))
        is_term = (self.zh.is_listed | self.is_wanted)[best["zh"]] | (best["score"] >= _MIN_SCORE)
        return best[is_term].sort_values("score", ascending=False, kind="stable")

    @cached_property
    def listed(self) -> pd.DataFrame:
        """The first `size` of those. The terms that the user accepts are always among them."""
        wanted = self.is_wanted[self.ranked["zh"]]
        return self.ranked[wanted | (np.cumsum(~wanted) <= self.size - wanted.sum())]

    def quote(self, units: Array | pd.Series) -> tuple[list[str], list[str]]:
        """The Chinese and the English of some rows of `bitext`."""
        chosen = self.bitext.where(np.asarray(units))
        return quoted(self.zh.tokens, chosen.zh), quoted(self.known.en.tokens, chosen.en)
