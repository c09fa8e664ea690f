"""`graphterm fit`, and the arithmetic of fitting."""

import shutil
from dataclasses import replace

import numpy as np
import pytest

import graphterm
from graphterm.api.fitting import read_labelled
from graphterm.cli import main
from graphterm.combined.probability import load_model
from graphterm.combined.training import trainer
from graphterm.combined.training.descent import Weights, gradients
from graphterm.combined.training.examples import Survivors
from graphterm.corpus import read_terms

SAMPLE = graphterm.sample_corpus("en")
GOLD = SAMPLE.with_name("en-terms.txt")


@pytest.fixture(autouse=True)
def short_schedules(monkeypatch):
    usual = trainer.PARAMETERS
    schedules = {
        name: replace(getattr(usual, name), rounds=1) for name in ("boundaries", "wording")
    }
    monkeypatch.setattr(trainer, "PARAMETERS", replace(usual, **schedules))


def corpus(folder, text="The wind turbine has a rotor. The rotor turns slowly.", **files):
    (folder / "docs").mkdir(parents=True)
    (folder / "docs" / "a.txt").write_text(text, encoding="utf-8")
    for name, content in files.items():
        file = {"gold": "gold.txt", "labels": "labels.tsv", "partly": "partly-marked"}[name]
        (folder / file).write_text(content, encoding="utf-8")
    return folder


def test_a_refit_learns_its_labels_and_repeats(tmp_path):
    shutil.copytree(SAMPLE, tmp_path / "corpora/bread/docs")
    shutil.copy(GOLD, tmp_path / "corpora/bread/gold.txt")
    one, other = tmp_path / "one.json", tmp_path / "other.json"
    graphterm.fit(tmp_path / "corpora", one)
    assert main(["fit", str(tmp_path / "corpora"), "-o", str(other)]) == 0
    assert one.read_bytes() == other.read_bytes()
    result, gold = graphterm.extract(SAMPLE, weights=one, top="all"), read_terms(GOLD)
    figures = graphterm.evaluate({"own": result, "other": result.rescore(method="c-value")}, gold)
    assert figures["AP"]["own"] > figures["AP"]["other"] + 0.2
    assert result.terms["probability"].sum() == pytest.approx(len(gold), rel=0.2)
    # It has seen no Chinese, so it must not pretend to know Chinese words.
    assert not load_model(one).boundaries["zh"].lookups["left"].index.str.contains("vector").any()
    assert len(graphterm.extract(graphterm.sample_corpus("zh"), weights=one).terms)


def test_strings_without_a_label_teach_nothing_and_names_count_as_whole(tmp_path):
    labels = "string\tlabel\nwind turbine\tterm\nrotor\tName\nturbine\tother\n"
    judged = read_labelled(corpus(tmp_path, labels=labels))
    rows = Survivors.of(judged, load_model().boundaries["en"])
    strings = np.array(judged.text.tokens.quote(*rows.candidates.earliest))
    assert "wind" in strings
    assert set(strings[rows.weights > 0]) == {"wind turbine", "rotor", "turbine"}
    assert set(strings[rows.is_term]) == {"wind turbine", "rotor"}


def test_the_longest_term_sets_the_boundaries(tmp_path):
    labelled = read_labelled(
        corpus(tmp_path, "A wind turbine turns.", gold="turbine\nwind turbine")
    )
    starts, ends, continues = (np.flatnonzero(column).tolist() for column in labelled.boundaries.T)
    assert (starts, continues, ends) == ([1], [2], [3])


def test_a_model_without_a_fold_has_not_seen_it(tmp_path):
    text = next(SAMPLE.glob("1-*")).read_text()

    def model(other_terms):
        known = read_labelled(corpus(tmp_path / other_terms / "a", text, gold=GOLD.read_text()))
        unseen = read_labelled(corpus(tmp_path / other_terms / "b", gold=other_terms))
        fitter = trainer.Trainer([known, unseen])
        return fitter.fit().to_json(), fitter.fit(without_fold=fitter.fold[unseen]).to_json()

    one, other = model("rotor"), model("turbine")
    assert one[0] != other[0]
    assert one[1] == other[1]


def test_the_gradients_are_those_of_the_cross_entropy():
    random = np.random.default_rng(0)
    weights = Weights(*(random.normal(size=shape) for shape in [(4, 3), (3, 2), (2, 3), (2, 2)]))
    features, start = random.normal(size=(6, 4)), random.normal(size=6)
    labels, source = random.integers(2, size=(6, 2)), random.integers(2, size=6)

    def loss():
        hidden = (features @ weights.hidden + weights.hidden_biases[source]).clip(0)
        z = hidden @ weights.output + weights.output_biases[source] + start[:, np.newaxis]
        return np.sum(np.logaddexp(0, z) - labels * z) / 6

    found = gradients(weights, features, labels, start, source)
    for layer, gradient in zip(weights, found, strict=True):
        for cell in np.ndindex(layer.shape):
            before = loss()
            layer[cell] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[cell], abs=1e-4)


@pytest.mark.parametrize(
    ("files", "flags", "cause"),
    [
        ({}, [], "no folder in it holds a gold.txt"),
        ({"gold": "gearbox"}, [], "none of its terms"),
        ({"gold": "rotor", "partly": ""}, [], "no corpus has all its terms marked"),
        ({"gold": "rotor"}, ["--partly-marked", "wind"], "no corpus has all its terms marked"),
        ({"gold": "rotor"}, ["--skip", "wnid"], "did you mean 'wind'"),
        ({"labels": "rotor\tyes"}, [], "labels.tsv: the label of 'rotor'"),
        ({"gold": "rotor", "text": "The rotor."}, [], "both terms and non-terms"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_output(tmp_path, capsys, files, flags, cause):
    corpus(tmp_path / "corpora/wind", **files)
    output = tmp_path / "weights.json"
    output.write_text("earlier")
    assert main(["fit", str(tmp_path / "corpora"), "-o", str(output), *flags]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert output.read_text() == "earlier"


def test_the_weights_never_replace_an_input(tmp_path):
    gold = corpus(tmp_path / "wind", gold="rotor") / "gold.txt"
    with pytest.raises(graphterm.GraphtermError, match="outside the corpus"):
        graphterm.fit(tmp_path, gold)
    assert gold.read_text() == "rotor"
