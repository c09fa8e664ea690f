import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from graphterm.arrays import among_greatest
from graphterm.candidates.fingerprints import Polynomials
from graphterm.candidates.table import Spans, total_within


@given(st.lists(st.text("ab电", max_size=3), min_size=1, max_size=8))
def test_a_spans_fingerprint_is_that_of_its_words_joined(words):
    first, last = np.triu_indices(len(words))
    strings = ["".join(words[start : end + 1]) for start, end in zip(first, last, strict=True)]
    joined = Polynomials.of(words).join(np.arange(len(words)), first, last)
    assert joined.tolist() == Polynomials.of(strings).value.tolist()
    assert len(set(joined)) == len(set(strings))


def test_totals_are_right_beyond_32_bits():
    values = np.full(6, 10**9, dtype=np.int32)
    assert total_within(values, Spans(np.array([4]), np.array([5]))).tolist() == [2 * 10**9]


@given(st.lists(st.integers(0, 3), max_size=12), st.integers(1, 12))
def test_the_greatest_are_those_that_a_stable_sort_puts_first(values, count):
    expected = sorted(sorted(range(len(values)), key=lambda row: -values[row])[:count])
    assert np.flatnonzero(among_greatest(np.array(values), count)).tolist() == expected
