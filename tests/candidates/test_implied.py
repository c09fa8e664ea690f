import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphterm
from graphterm.api.extraction import read_study
from graphterm.candidates.implied import with_implied
from graphterm.candidates.listed import find
from graphterm.candidates.spellings import spellings
from graphterm.candidates.table import Candidates
from graphterm.settings import Settings

WINDINGS = "The stator and rotor windings are copper. Heat harms the stator and rotor windings."


def completed(text, written):
    tokens = read_study(None, Settings(language="en"), texts=text).tokens
    candidates = Candidates.of(tokens, find(tokens, written).spans)
    return with_implied(candidates, np.ones(len(candidates))).candidates


def counts(text, written):
    candidates = completed(text, written)
    return dict(zip(spellings(candidates)["term"], candidates.frequency.tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "written", "expected"),
    [
        (WINDINGS, "rotor windings", {"stator winding": 2, "rotor winding": 2}),
        ("Upper and lower jaws move.", "lower jaws", {"upper jaw": 1, "lower jaw": 1}),
        (
            "It has red, green, and blue pixels.",
            "blue pixels",
            {"red pixel": 1, "green pixel": 1, "blue pixel": 1},
        ),
        (
            "Do pre- and post-processing.",
            "post-processing",
            {"pre-processing": 1, "post-processing": 1},
        ),
        ("检查左、右心房。", "右心房", {"左心房": 1, "右心房": 1}),
        ("进、排气门都要研磨。", "排气门", {"进气门": 1, "排气门": 1}),
        ("有功和无功功率都要测量。", "无功功率", {"有功功率": 1, "无功功率": 1}),
        ("甲、乙、丙类厂房。", "丙类厂房", {"甲类厂房": 1, "乙类厂房": 1, "丙类厂房": 1}),
        ("患者上下肢无力。", "上下肢", {"上下肢": 1, "上肢": 1, "下肢": 1}),
    ],
)
def test_each_item_takes_the_shared_head(text, written, expected):
    assert counts(text, [written]) == expected


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("We add water and metal ions.", "metal ions"),
        ("It is a simple and robust method.", "robust method"),
        ("Log wind speed and air densities. Plot wind speed and air densities.", "air densities"),
        ("该网络效率高、节点少。", "节点"),
        ("模型利用上下文。", "上下文"),
    ],
)
def test_things_that_only_stand_side_by_side_imply_nothing(text, written):
    assert counts(text, [written]).keys() == {written}


def test_a_doubtful_reading_counts_if_the_text_has_the_term_elsewhere():
    text = "We add salt and metal ions. A salt ion is small. Metal ions sink."
    assert counts(text, ["metal ions", "salt ion"]) == {"metal ions": 2, "salt ion": 2}


def test_an_implied_term_is_shown_in_the_texts_own_words():
    result = graphterm.extract(texts=WINDINGS, top="all")
    assert result.terms.set_index("term").loc["stator winding", "example"] in WINDINGS
    assert result.contexts("stator windings")["term"].tolist() == ["stator and rotor windings"] * 2


@pytest.mark.parametrize("role", ["reject", "known"])
@pytest.mark.parametrize(
    ("named", "other"), [("stator winding", "rotor winding"), ("rotor winding", "stator winding")]
)
def test_a_verdict_on_one_item_leaves_the_other(role, named, other):
    terms = set(graphterm.extract(texts=WINDINGS, top="all", **{role: [named]}).terms["term"])
    assert terms & {named, other} == {other}


PIECES = ["upper ", "lower ", "jaws ", "and ", ", ", "pre- ", "上", "、", "下肢", "\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=15).map("".join))
def test_occurrences_stay_in_reading_order_and_every_candidate_is_spelt(text):
    candidates = completed("jaws " + text, ["lower jaws", "jaws", "下肢"])
    assert (np.diff(candidates.first) >= 0).all()
    assert candidates.frequency.all()
    assert spellings(candidates)["term"].nunique() == len(candidates)
