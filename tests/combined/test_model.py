"""The file of weights, and the network's arithmetic."""

import json

import numpy as np
import pytest

import graphterm
from graphterm.api.extraction import read_study
from graphterm.combined.probability.bigrams import Bigrams, bigram_features
from graphterm.combined.probability.boundaries import judge_boundaries
from graphterm.combined.probability.model import SHIPPED, load_model
from graphterm.combined.probability.word_features import word_features
from graphterm.settings import Settings

TEXT = "A wind turbine has a rotor. The rotor drives a gearbox."


def edited(tmp_path, edit):
    content = json.loads(SHIPPED.read_text())
    edit(content)
    (tmp_path / "own.json").write_text(json.dumps(content))
    return tmp_path / "own.json"


def test_the_file_is_small_and_is_written_as_it_is_read():
    text = SHIPPED.read_text()
    assert load_model().to_json() == text
    assert text.isascii()
    assert len(text) < 100_000


def test_every_row_of_the_file_names_a_feature_so_none_is_a_word():
    bigrams = Bigrams.of(read_study(None, Settings(), texts=TEXT).tokens)
    for network in load_model().networks.values():
        assert [*network.left.index] == [*network.right.index] == [*word_features(bigrams)]
        assert [*network.pair.index] == [*bigram_features(bigrams), "bias"]


def test_the_network_is_one_layer_of_rectified_units():
    bigrams = Bigrams.of(read_study(None, Settings(), texts=TEXT).tokens)
    weights, pair = json.loads(SHIPPED.read_text())["networks"]["en"], 3
    inputs = {
        "left": word_features(bigrams).iloc[bigrams.left[pair]],
        "right": word_features(bigrams).iloc[bigrams.right[pair]],
        "pair": {**bigram_features(bigrams).iloc[pair], "bias": 1},
    }
    hidden = sum(
        value * np.array(weights[side][name])
        for side in inputs
        for name, value in inputs[side].items()
    )
    judged = judge_boundaries(bigrams, load_model().networks)
    for name, (*units, bias) in weights["outputs"].items():
        chance = 1 / (1 + np.exp(-np.dot(units, hidden.clip(0)) - bias))
        assert np.exp(getattr(judged, name)[pair]) == pytest.approx(chance, rel=1e-4)


def test_another_file_of_weights_takes_effect(tmp_path):
    flat = edited(tmp_path, lambda content: content["shares"].update(pagerank=0, hits=0))
    assert graphterm.extract(texts=TEXT).terms["centrality"].max() > 1
    assert graphterm.extract(texts=TEXT, weights=flat).terms["centrality"].max() == 1


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda content: content.update(format=2), "its format is 2"),
        (lambda content: content.pop("shares"), "it lacks 'shares'"),
        (lambda content: content["candidates"].update(colour=1), "no feature 'colour'"),
        (lambda content: content["shares"].update(hits=None), "not a finite number"),
        (lambda content: content["networks"]["en"]["outputs"].pop("ends"), "differ in size"),
        (lambda content: content.update(networks=[]), "not a file of weights"),
    ],
)
def test_a_bad_file_of_weights_is_named_with_the_cause(tmp_path, edit, cause):
    with pytest.raises(graphterm.GraphtermError, match=f"own.json: .*{cause}"):
        graphterm.extract(texts=TEXT, weights=edited(tmp_path, edit))


def test_a_missing_file_of_weights_is_named(tmp_path):
    with pytest.raises(graphterm.GraphtermError, match=r"none\.json"):
        graphterm.extract(texts=TEXT, weights=tmp_path / "none.json")
