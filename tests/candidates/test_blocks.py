"""Work that goes block by block does not depend on where the blocks end."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphterm.candidates.fingerprints import Polynomials
from graphterm.candidates.ngrams import spans_within

WORDS = ["数据", "库", "", "wind", "s"]


@pytest.fixture(autouse=True, scope="module")
def small_blocks():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("graphterm.arrays._BLOCK", 3)
        yield


@given(st.lists(st.integers(0, len(WORDS) - 1), min_size=1, max_size=12), st.data())
def test_spans_in_any_order_have_the_fingerprints_of_their_strings(text, data):
    place = st.integers(0, len(text) - 1)
    spans = data.draw(st.lists(st.tuples(place, place).map(sorted), max_size=10))
    strings = ["".join(WORDS[word] for word in text[first : last + 1]) for first, last in spans]
    first, last = np.array(spans, dtype=np.int32).reshape(-1, 2).T
    joined = Polynomials.of(WORDS).join(np.array(text), first, last)
    assert joined.tolist() == Polynomials.of(strings).value.tolist()


@given(st.lists(st.tuples(st.booleans(), st.booleans(), st.booleans()), min_size=1, max_size=20))
def test_no_span_is_lost_between_blocks(masks):
    opens, inside, closes = np.array(masks).T
    spans = spans_within(opens=opens, inside=inside, closes=closes, max_tokens=3)
    assert list(zip(*spans, strict=True)) == [
        (first, last)
        for first in range(len(masks))
        for last in range(first, min(first + 3, len(masks)))
        if opens[first] and closes[last] and inside[first : last + 1].all()
    ]
