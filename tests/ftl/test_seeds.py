import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from graphterm.ftl.seeds import choose_seeds


def choose(columns, size=3, never_negative=(), random_state=0):
    table = pd.DataFrame(columns, dtype=float)
    barred = table.index.isin(never_negative)
    return choose_seeds(table, size=size, never_negative=barred, random_state=random_state)


def rows(seeds, label):
    return np.flatnonzero(seeds == label).tolist()


def test_seeds_are_the_two_ends_of_each_ranking():
    seeds = choose({"a": range(1000), "b": (np.arange(1000) + 500) % 1000})
    assert (rows(seeds["a"], 1), rows(seeds["a"], 0)) == ([997, 998, 999], [0, 1, 2])
    assert (rows(seeds["b"], 1), rows(seeds["b"], 0)) == ([497, 498, 499], [500, 501, 502])


def test_a_small_ranking_gives_one_in_a_hundred_and_at_least_one():
    assert rows(choose({"a": range(250)}, size=500)["a"], 1) == [248, 249]
    assert choose({"a": range(4)}, size=500)["a"].tolist() == [0, -1, -1, 1]


def test_a_tie_at_the_bottom_is_drawn_at_random_and_repeatably():
    columns = {"a": [1] * 997 + [5, 6, 7]}
    first, again, other = (rows(choose(columns, random_state=n)["a"], 0) for n in (0, 0, 1))
    assert first == again != other
    assert first != [0, 1, 2]


def test_what_is_barred_or_unscored_is_no_negative_seed():
    scores = np.arange(1000.0)
    scores[1] = np.nan
    assert rows(choose({"a": scores}, never_negative=[0, 3])["a"], 0) == [2, 4, 5]


def test_a_ranking_that_tells_nothing_apart_gives_no_terms():
    assert rows(choose({"a": [2] * 300})["a"], 1) == []


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.tuples(*[st.sampled_from([np.nan, -np.inf, 0, 1, 2])] * 2), max_size=30))
def test_sets_never_contradict_each_other_or_their_scores(pairs):
    table = pd.DataFrame(pairs, columns=["a", "b"], dtype=float)
    seeds = choose(table)
    assert not (seeds["a"] + seeds["b"] == 1).any()
    for name in table:
        assert (seeds[name][table[name].isna()] == -1).all()
        assert (table[name][seeds[name] == 1] == table[name].max()).all()
