from types import SimpleNamespace

import numpy as np
import pytest

from graphterm.api.extraction import read_study
from graphterm.candidates.listed import find
from graphterm.candidates.spellings import spell, spellings
from graphterm.candidates.table import Candidates
from graphterm.candidates.wide import Places, wide_spans
from graphterm.combined.cut_off import cut_off
from graphterm.settings import Settings

ENTROPY = "熵是一种度量。系统的熵不会减少，升温时熵增大。"


def tokens_of(text):
    return read_study(None, Settings(), texts=text).tokens


def wide(text, min_characters=2):
    tokens = tokens_of(text)
    return set(spell(tokens, wide_spans(tokens, Places.of(tokens), min_characters=min_characters)))


@pytest.mark.parametrize(
    ("text", "term"),
    [
        (
            "They lead the fight against fraud. Our fight against fraud goes on.",
            "fight against fraud",
        ),
        ("学校开设体育与健康，体育与健康是必修课。", "体育与健康"),
        ("加入2-溴-4-甲基-5-硝基苯酚。", "2-溴-4-甲基-5-硝基苯酚"),
        ("测定叶绿素a。", "叶绿素a"),
        (ENTROPY, "熵"),
    ],
)
def test_what_is_a_candidate(text, term):
    assert term in wide(text)


@pytest.mark.parametrize(
    ("text", "string"),
    [
        ("They lead the fight against fraud.", "fight against fraud"),
        ("葡萄糖苷酶是蛋白，淀粉酶也是。", "酶"),
        ("他的书很好，我的书也好，书是新的。" + "今天天气很好，我们出去散步。" * 300, "书"),
    ],
    ids=["seen once", "only an ending", "everyday"],
)
def test_what_is_none(text, string):
    assert string not in wide(text)


def test_a_longer_minimum_leaves_out_single_characters():
    assert "熵" not in wide(ENTROPY, min_characters=3)


def listed(text, probabilities, judged=()):
    tokens = tokens_of(text)
    candidates = Candidates.of(tokens, find(tokens, list(probabilities)).spans)
    terms = spellings(candidates)["term"]
    probability, language = terms.map(probabilities).to_numpy(), np.zeros(len(terms), dtype=bool)
    table = SimpleNamespace(candidates=candidates, probability=probability, is_chinese=language)
    table.is_copy = np.zeros(len(candidates.first), dtype=bool)
    table.frequency = candidates.frequency
    is_listed, penalty = cut_off(table, probability, is_judged=terms.isin(judged).to_numpy())
    assert (probability - penalty)[~is_listed].max(initial=-1) < probability[is_listed].min()
    return set(terms[is_listed])


VALVES = "A check valve shuts. The check valve leaks oil."


def test_a_fragment_of_a_listed_term_gives_up_its_place():
    chances = {"check valve": 0.6, "valve": 0.7, "oil": 0.09}  # two are likely, so two rows
    assert listed(VALVES, chances) == {"check valve", "oil"}
    assert listed(VALVES, chances, judged=["valve"]) == {"check valve", "valve"}
    assert listed(VALVES + " Fit a valve.", chances) == {"check valve", "valve"}


def test_a_doubtful_phrase_hides_no_term():
    assert "check valve" in listed(
        "The check valve leaks.", {"check valve": 0.8, "check valve leaks": 0.6}
    )


@pytest.mark.parametrize("mark", ["'", "\N{RIGHT SINGLE QUOTATION MARK}"])
def test_a_possessive_opens_a_term_but_ends_none(mark):
    text = "The Buyer's agent sells baker's yeast. The risk is the Buyer's.".replace("'", mark)
    found = {one.replace(mark, "'") for one in wide(text)}
    assert "baker's yeast" in found
    assert not [one for one in found if one.endswith("'s")]
