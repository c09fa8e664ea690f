"""The algorithms, against brute force and against translations whose links are known."""

from functools import cache
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.stats import chi2_contingency

from graphterm.bilingual import sentences, words
from graphterm.bilingual.lexicon import Cues, log_likelihood_ratio
from graphterm.bilingual.matching import best_matching
from graphterm.bilingual.names import by_name

quick = settings(max_examples=40, deadline=None, derandomize=True)


@quick
@given(st.integers(1, 5), st.integers(1, 5), st.integers(0, 10**6))
def test_the_chain_of_beads_is_the_best_of_all(rows, columns, seed):
    shapes, priors = sentences._SHAPES.tolist(), sentences._PRIORS
    evidence = np.random.default_rng(seed).normal(-4, 5, (rows, len(shapes), columns))

    @cache
    def best(i, j):
        ways = [0.0] if not (i and j) else [best(i - 1, j), best(i, j - 1)]
        for kind, (a, b) in enumerate(shapes):
            if a <= i and b <= j:
                ways.append(best(i - a, j - b) + evidence[i - 1, kind, j - 1] + priors[kind])
        return max(ways)

    beads, found = sentences.best_chain(evidence.astype(np.float32))
    kinds = [shapes.index([b - a, d - c]) for a, b, c, d in beads]
    assert found.sum() + priors[kinds].sum() == pytest.approx(best(rows, columns), abs=1e-3)
    assert (beads[1:, ::2] >= beads[:-1, 1::2]).all()


def test_a_long_text_is_aligned_across_a_passage_longer_than_the_window():
    random = np.random.default_rng(0)
    cues = csr_array((random.random((2400, 3000)) < 0.002).astype(np.float32))
    length = random.integers(5, 60, 2400).astype(np.float32)
    zh, en = np.r_[0:500, 1200:2400], np.r_[0:1900, 2000:2400]
    aligner = sentences.SentenceAligner(
        Cues(cues[zh], cues[en], np.full(3000, 0.8)), length[zh], length[en]
    )
    beads, evidence = aligner.align(range(len(zh)), range(len(en)))
    beads = beads[evidence > 0]
    assert (zh[beads[:, 0]] == en[beads[:, 2]]).sum() >= 0.98 * 1600
    assert len(beads) <= 1610


@quick
@given(
    st.dictionaries(st.tuples(st.integers(0, 3), st.integers(4, 7)), st.integers(1, 6), max_size=8)
)
def test_the_matching_is_the_heaviest_of_all(weights):
    graph = nx.Graph([(*edge, {"weight": weight}) for edge, weight in weights.items()])
    matchings = (
        edges
        for size in range(5)
        for edges in combinations(weights, size)
        if len({node for edge in edges for node in edge}) == 2 * size
    )
    found = best_matching(graph)
    assert nx.is_matching(graph, set(found))
    assert sum(map(weights.get, found)) == max(sum(map(weights.get, m)) for m in matchings)


def test_g_squared_is_scipys():
    expected = chi2_contingency([[8, 2], [4, 86]], correction=False, lambda_="log-likelihood")
    found = log_likelihood_ratio(np.array([8, 0]), np.array([10, 10]), np.array([12, 12]), 100)
    assert found == pytest.approx([expected.statistic, 0])


def test_forward_backward_sums_over_every_path():
    odds = np.random.default_rng(0).uniform(0.1, 3, (3, 1, 3)).astype(np.float32)
    jumps, middle, unlinked = words._first_jumps(), words.MAX_WORDS - 1, words._UNLINKED
    expected, total = np.zeros((3, 3)), 0.0
    for start, *path in product(range(3), *[[None, 0, 1, 2]] * 3):
        chance, at = 1 / (start + 1), start
        for target, source in enumerate(path):
            if source is None:
                chance *= unlinked
                continue
            steps = jumps[middle + np.arange(3) - at]
            chance *= (1 - unlinked) * steps[source] / steps.sum() * odds[target, 0, source]
            at = source
        total += chance
        for target, source in enumerate(path):
            if source is not None:
                expected[target, source] += chance
    found = words._posteriors(odds, np.ones((1, 3), bool), jumps, np.zeros_like(jumps))
    assert found[:, 0] == pytest.approx(expected / total, rel=1e-4)


@pytest.mark.parametrize(
    ("zh", "en"),
    [
        ("ch01.zh-cn.html", "ch01.en.html"),
        ("manual-zh/intro.docx", "manual-en/intro.pdf"),
        ("合同（中文版）.docx", "合同（英文版）.docx"),
        ("Report_2024_TC.pdf", "report-2024.pdf"),
    ],
)
def test_names_that_differ_only_in_language_are_partners(zh, en):
    assert by_name({0: "other.txt", 1: zh}, {0: en, 1: "another.txt"}) == [(1, 0)]


def test_names_that_are_unclear_or_differ_in_a_number_are_no_partners():
    assert by_name({0: "a.zh.pdf", 1: "a.zh.docx"}, {0: "a.en.pdf"}) == []
    assert by_name({0: "1-11.zh.txt"}, {0: "11-1.en.txt"}) == []
