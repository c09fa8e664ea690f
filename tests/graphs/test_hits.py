import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import block_diag
from scipy.sparse import csr_array

from graphterm.graphs.hits import authorities


def scored(*documents):
    """The authorities of some sentence × candidate matrices, scored side by side."""
    blocks = [np.array(links, dtype=float) for links in documents]
    owner = np.repeat(np.arange(len(blocks)), [block.shape[1] for block in blocks])
    return authorities(csr_array(block_diag(*blocks)), owner)


def iterated(links):
    """The I and O operations from all ones, 2^24 times over, by squaring their matrix."""
    links = np.array(links, dtype=float)
    step = links.T @ links
    for _ in range(24):
        step = step @ step
        step /= step.max()
    scores = step @ links.sum(axis=0)
    return scores / scores.sum()


@st.composite
def documents(draw):
    sentence = st.dictionaries(
        st.integers(0, 7), st.sampled_from([1, 1, 2]), min_size=1, max_size=3
    )
    sentences = draw(st.lists(sentence, min_size=1, max_size=7))
    terms = sorted(set().union(*sentences))
    return [[counts.get(term, 0) for term in terms] for counts in sentences]


GOLDEN = (5**0.5 - 1) / 2
CHAIN = [[1, 1], [1, 0]]


@pytest.mark.parametrize(
    ("links", "expected"),
    [
        ([[1]], [1]),
        ([[1, 1, 1, 1]], [1 / 4] * 4),
        ([[1], [1], [1]], [1]),
        (np.eye(3), [1 / 3] * 3),
        (CHAIN, [GOLDEN, 1 - GOLDEN]),
        (block_diag(CHAIN, CHAIN), [GOLDEN / 2, (1 - GOLDEN) / 2] * 2),
        ([[1, 1, 0], [0, 0, 1]], [1 / 2, 1 / 2, 0]),
        ([[1, 1, 0], [0, 0, 1], [0, 0, 1]], [1 / 4, 1 / 4, 1 / 2]),
    ],
    ids=[
        "one candidate",
        "one sentence",
        "one candidate in each sentence",
        "nothing shared",
        "a chain",
        "two equal components",
        "a weaker component gets nothing",
        "unlike components that tie",
    ],
)
def test_small_graphs(links, expected):
    assert scored(links).tolist() == pytest.approx(expected, abs=1e-9)


def test_no_candidate():
    assert authorities(csr_array((0, 0)), np.zeros(0, dtype=np.int32)).tolist() == []


@given(st.lists(documents(), min_size=1, max_size=4))
def test_each_document_gets_the_limit_of_its_own_iteration(corpus):
    scores = scored(*corpus)
    assert scores == pytest.approx(np.concatenate(list(map(iterated, corpus))), abs=1e-7)
    assert (scores >= 0).all()
    assert scores.tobytes() == scored(*corpus).tobytes()


@given(documents())
def test_a_component_ties_with_its_transpose(links):
    both = block_diag(links, np.transpose(links))
    assert scored(both) == pytest.approx(iterated(both), abs=1e-7)


def test_a_long_chain_on_which_iteration_crawls():
    size = 300
    links = np.eye(size - 1, size) + np.eye(size - 1, size, 1)
    wave = np.sin(np.pi * (np.arange(size) + 0.5) / size)
    assert scored(links) == pytest.approx(wave / wave.sum(), abs=1e-8)


def test_twin_clusters_that_barely_touch_score_alike():
    # Their two greatest singular values are equal to the last bit, yet they are one component.
    bridge = np.eye(21, 22) + np.eye(21, 22, 1)
    links = block_diag(np.ones((8, 8)), np.zeros((21, 20)), np.ones((8, 8)))
    links[8:29, 7:29] = bridge
    scores = scored(links)
    assert scores == pytest.approx(iterated(links), abs=1e-7)
    assert scores == pytest.approx(scores[::-1], abs=1e-9)


@given(st.lists(documents(), min_size=1, max_size=3))
def test_many_documents_at_once_get_what_each_gets_alone(corpus):
    alone = np.concatenate([scored(document) for document in corpus])
    assert scored(*corpus * 30) == pytest.approx(np.tile(alone, 30), abs=1e-9)
