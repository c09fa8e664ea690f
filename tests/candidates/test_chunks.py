"""Which strings become candidates, and how often each counts."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphterm
from graphterm.candidates.nesting import nested_pairs
from graphterm.candidates.spellings import spellings


def study(text, **settings):
    return graphterm.extract(texts=text, method="cd", **settings).study


def counted(candidates):
    return dict(zip(spellings(candidates)["term"], candidates.frequency.tolist(), strict=True))


def chunks(text, **settings):
    terms = graphterm.extract(texts=text, method="cd", top="all", **settings).terms
    return dict(zip(terms["term"], terms["frequency"], strict=True))


def test_candidates_are_the_runs_between_stop_words_and_punctuation():
    assert chunks("我们的储能系统和光伏组件，是电网的设备。") == dict.fromkeys(
        ["储能系统", "光伏组件", "电网", "设备"], 1
    )
    assert chunks("The wind turbine (rotor) of a farm") == {
        "wind turbine": 1,
        "rotor": 1,
        "farm": 1,
    }


def test_a_candidate_also_counts_inside_a_longer_one():
    text = "The wind turbine blade and the turbine."
    assert chunks(text) == {"wind turbine blade": 1, "turbine": 2}
    assert chunks(text, nested=False) == {"wind turbine blade": 1, "turbine": 1}


def test_no_candidate_runs_from_one_document_into_the_next():
    assert chunks(["wind", "turbine", "电池", "系统"]).keys() == {"wind", "turbine", "电池", "系统"}


def test_a_users_delimiters_replace_the_stop_list_but_not_punctuation(write_files):
    text = "Rotor Drives angle of attack, hub"
    expected = {"Rotor": 1, "angle of attack": 1, "hub": 1}
    assert chunks(text, delimiters=["drives"]) == expected
    assert chunks(text, delimiters=write_files({"stop.txt": "drives\n"}) / "stop.txt") == expected


def test_limits_on_length():
    text = "The wind turbine blade and the hub of the rotor."
    assert chunks(text, max_chunk_words=2).keys() == {"hub", "rotor"}
    assert chunks(text, min_characters=4).keys() == {"wind turbine blade", "rotor"}
    assert chunks("水和电池。").keys() == {"电池"}
    assert chunks("水和电池。", min_characters=1).keys() == {"水", "电池"}


def test_numbers_alone_are_no_candidates():
    assert chunks("2019，3.14，1,000，三十五，第二，5G。").keys() == {"5G"}


def test_ngrams_cross_stop_words_but_not_punctuation():
    ngrams = study("angle of attack, angle", max_ngram_words=2).ngrams
    assert counted(ngrams) == {"angle": 2, "angle of": 1, "of": 1, "of attack": 1, "attack": 1}


def test_nested_pairs():
    candidates = study("The wind turbine blade, the turbine blade, the blade and the win.").chunks
    terms = spellings(candidates)["term"]
    assert {
        (terms[one], terms[other]) for one, other in zip(*nested_pairs(candidates), strict=True)
    } == {
        ("wind turbine blade", "turbine blade"),
        ("wind turbine blade", "blade"),
        ("turbine blade", "blade"),
    }


WORDS = ["rotor", "blade", "hub"]


@pytest.mark.parametrize("longest", [2, 10])
@given(words=st.lists(st.sampled_from([*WORDS, "of", ","]), min_size=1, max_size=25))
def test_counts_agree_with_a_plain_search(longest, words):
    text = " ".join(words)
    runs = [run.split() for run in text.replace("of", ",").split(",")]
    whole = {" ".join(run) for run in runs if len(run) <= longest}
    parts = [" ".join(run[i:j]) for run in runs for j in range(len(run) + 1) for i in range(j)]
    expected = Counter(part for part in parts if part in whole)
    assert chunks(text, max_chunk_words=longest) == expected
