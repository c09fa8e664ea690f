"""The file of weights, and the network's arithmetic."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

import graphterm
from graphterm.api.extraction import read_study
from graphterm.combined.probability import estimate, load_model
from graphterm.combined.probability.boundaries import boundary_inputs
from graphterm.combined.probability.candidate_features import candidate_features
from graphterm.combined.probability.model import SHIPPED
from graphterm.combined.probability.network import Inputs, Lookup, Network
from graphterm.combined.probability.text import Text
from graphterm.combined.probability.vectors import word_vectors
from graphterm.methods.combined.probability import candidate_spans
from graphterm.settings import Settings

TEXT = "A wind turbine has a rotor. The rotor drives a gearbox."
# One unit, which is 2 where the right word is a noun. A term starts before a noun, and always ends.
NETWORK_1 = {
    "left": {"word class: verb": [0]},
    "right": {"word class: noun": [3]},
    "pair": {"bias": [-1]},
    "outputs": {"starts": [10, -20], "ends": [0, 30], "continues": [0, -30]},
}
FORMAT_1 = {
    "format": 1,
    "candidates": {
        "corpus: bias": 0.5,
        "boundaries: on average": 2,
        "frequency: of any candidate": 1,
    },
    "shares": {"adaptation": 0.35, "pagerank": 0.1, "hits": 0.2},
    "networks": {"zh": NETWORK_1, "en": NETWORK_1},
}


def estimated(text, model=None):
    """The estimate for every candidate of a text, and their strings."""
    study = read_study(None, Settings(), texts=text)
    found = estimate(
        study.tokens,
        candidate_spans(study),
        model or load_model(),
        keep=lambda every: np.ones(len(every), dtype=bool),
    )
    return found, study.tokens.quote(*found.candidates.earliest)


def log_odds(text, model=None):
    found, strings = estimated(text, model)
    return found.contributions.sum(axis="columns").set_axis(strings)


def edited(tmp_path, edit):
    content = json.loads(SHIPPED.read_text())
    edit(content)
    (tmp_path / "own.json").write_text(json.dumps(content))
    return tmp_path / "own.json"


def test_the_model_is_small_and_is_written_as_it_is_read():
    text = SHIPPED.read_text()
    assert load_model().to_json() == text
    assert text.isascii()
    files = [SHIPPED, *SHIPPED.parent.glob("*.npz")]
    assert sum(path.stat().st_size for path in files) < 5_000_000


def test_every_row_of_the_file_names_a_feature_so_none_is_a_word():
    inputs = boundary_inputs(Text(read_study(None, Settings(), texts=TEXT).tokens))
    for network in load_model().boundaries.values():
        assert [*network.own.index] == [*inputs.own]
        for side, weights in network.lookups.items():
            assert [*weights.index] == [*inputs.lookups[side].table]


def test_a_network_adds_rows_and_weighted_sums_of_rows_in_one_rectified_layer():
    words = pd.DataFrame({"unused": [9, 9], "size": [1, 3]})
    inputs = Inputs(
        pd.DataFrame({"bias": [1, 1]}),
        {
            "head": Lookup(words, np.array([1, 0])),
            "all": Lookup(words, csr_array([[0.5, 0.5], [1, 0]])),
        },
    )
    network = Network(
        pd.DataFrame([[-4, 1]], index=["bias"]),
        {
            "head": pd.DataFrame([[1, 0]], index=["size"]),
            "all": pd.DataFrame([[2, 1]], index=["size"]),
        },
        pd.DataFrame([[10, 1, 0.5]]),
    )
    # The units are (-4 + 3 + 4, 1 + 2) for one case, and (0 for -1, 1 + 1) for the other.
    assert network.log_odds(inputs).tolist() == [[33.5, 2.5]]


def test_a_file_of_format_1_gives_new_features_no_weight(tmp_path):
    (tmp_path / "old.json").write_text(json.dumps(FORMAT_1))
    model = load_model(tmp_path / "old.json")
    found = log_odds('A "wheel" is a wheel with an engine.', model)
    assert found["engine"] == pytest.approx(0.5 + 2 * np.log(0.5))
    assert found["wheel"] == pytest.approx(0.5 + 2 * np.log(0.5) + np.log(2))
    assert model.shares["pagerank"] == 0.1
    (tmp_path / "new.json").write_text(model.to_json())
    assert log_odds(TEXT, load_model(tmp_path / "new.json")).equals(log_odds(TEXT, model))


@pytest.mark.parametrize(
    ("language", "word", "near", "far"),
    [
        ("zh", "法院", "法庭", "酵母"),
        ("zh", "溴化锂", "氯化钠", "法庭"),  # not in the table as a whole
        ("en", "Turbine", "engine", "lawyer"),
        ("en", "phosphatases", "enzyme", "lawyer"),
    ],
)
def test_words_of_one_subject_have_near_vectors(language, word, near, far):
    meaning = word_vectors([word, near, far], language).meaning
    own, *others = meaning / np.linalg.norm(meaning, axis=1, keepdims=True)
    assert own @ others[0] > own @ others[1] + 0.2


def test_a_chinese_word_begins_and_ends_with_its_characters():
    vectors = word_vectors(["淀粉酶", "淀", "酶", "。", "amylase"], "zh")
    assert (vectors.beginning[0] == vectors.usage[1]).all()
    assert (vectors.ending[0] == vectors.usage[2]).all()
    assert vectors.usage.any(axis=1).tolist() == [True, True, True, False, False]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(
    st.lists(st.text("数据库酶ab- (\n𠀀", min_size=1), min_size=1), st.sampled_from(["zh", "en"])
)
def test_a_words_vector_does_not_depend_on_the_other_words(forms, language):
    together = np.hstack(word_vectors(forms, language))
    assert (together == [np.hstack(word_vectors([form], language))[0] for form in forms]).all()


@pytest.mark.parametrize(
    ("text", "cue", "marked"),
    [
        ('"Charges" means the fee. The goods are in a store.', "defined", {"Charges"}),
        (
            "Software shall mean a program. It is called firmware.",
            "defined",
            {"Software", "firmware"},
        ),
        ("动产，是指设备。质权由债务人设立。", "defined", {"动产"}),
        ("请按“复位”并查阅《手册》。", "in quotation marks", {"复位"}),
        (
            "It is the end.\n\n2.1 Warranty\n\nIt is for a year of the lease",
            "a heading",
            {"2.1 Warranty", "Warranty"},
        ),
        ("Goods are with the Carrier. Fees are for the carriage.", "in capitals", {"Carrier"}),
    ],
)
def test_cues_mark_what_the_author_points_out(text, cue, marked):
    found, strings = estimated(text)
    values = candidate_features(found.candidates, found.chance)[f"cues: {cue}"]
    assert set(np.array(strings)[values > 0]) == marked


@pytest.mark.parametrize(
    ("text", "term", "clause"),
    [
        ("仲裁协议应当写明。当事人可以提交材料。", "仲裁协议", "提交材料"),
        ("数据库中，索引很多。数据库是软件。", "数据库", "数据库中"),
        (
            "The controller estimates the torque of the servo motor.",
            "servo motor",
            "controller estimates",
        ),
    ],
)
def test_a_term_is_likelier_than_a_clause_even_in_one_line(text, term, clause):
    found = log_odds(text)
    assert found[term] > found[clause] + 1


def test_another_file_of_weights_takes_effect(tmp_path):
    flat = edited(tmp_path, lambda content: content["shares"].update(pagerank=0, hits=0))
    assert graphterm.extract(texts=TEXT).terms["centrality"].max() > 1
    assert graphterm.extract(texts=TEXT, weights=flat).terms["centrality"].max() == 1


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda content: content.update(format=3), "its format is 3"),
        (lambda content: content.pop("shares"), "it lacks 'shares'"),
        (lambda content: content["candidates"].update(colour=1), "no feature 'colour'"),
        (lambda content: content["shares"].update(hits=None), "not a finite number"),
        (lambda content: content["boundaries"]["en"]["outputs"].pop("ends"), "differ in size"),
        (lambda content: content["wording"]["zh"].update(second={}), "no table 'second'"),
        (lambda content: content["wording"]["zh"].pop("own"), "it lacks 'own'"),
        (lambda content: content.update(boundaries=[]), "not a file of weights"),
    ],
)
def test_a_bad_file_of_weights_is_named_with_the_cause(tmp_path, edit, cause):
    with pytest.raises(graphterm.GraphtermError, match=f"own.json: .*{cause}"):
        graphterm.extract(texts=TEXT, weights=edited(tmp_path, edit))


def test_a_missing_file_of_weights_is_named(tmp_path):
    with pytest.raises(graphterm.GraphtermError, match=r"none\.json"):
        graphterm.extract(texts=TEXT, weights=tmp_path / "none.json")
