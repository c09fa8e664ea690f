"""Explaining, rescoring and saving."""

import math

import pandas as pd
import pytest

import graphterm
from graphterm import GraphtermError

TEXTS = [
    "The blade, the blades and the blade. The angle of attack. A hub, a hub. A wind farm. A tower.",
    "这是发电机和电网。The rotor.",
]


@pytest.mark.parametrize(
    ("string", "step", "summary"),
    [
        ("blade", "listed", "number 1 in the list"),
        ("Blades", "listed", "number 1 in the list, as blade"),
        ("attack", "cut-off", "number 3 of 7 candidates"),
        ("hub", "rejected", "you rejected it"),
        ("tower", "known", "your glossary"),
        ("angle of attack", "candidates", "function word or symbol 'of'"),
        ("farm", "candidates", "never stands as a phrase of its own"),
        ("电机", "segmentation", "inside another word"),
        ("nacelle", "text", "does not occur"),
        ("", "text", "does not occur"),
    ],
)
def test_explain_names_the_step_at_which_a_string_dropped_out(string, step, summary):
    result = graphterm.extract(texts=TEXTS, method="cd", top=2, reject=["hub"], known=["tower"])
    explanation = result.explain(string)
    assert explanation.step == step
    assert summary in str(explanation)


def test_explain_gives_the_tables_score():
    result = graphterm.extract(texts=TEXTS, method="cd")
    assert result.explain("blade").scores["score"] == pytest.approx(3 * math.log(2))
    default = graphterm.extract(texts=TEXTS, top="all")
    for row in default.terms.itertuples():
        assert default.explain(row.term).scores["score"] == pytest.approx(row.score)


def test_explain_a_string_outside_the_given_candidates():
    result = graphterm.extract(texts=TEXTS, method="cd", candidates=["hub"])
    assert "not among the candidates that you gave" in str(result.explain("blade"))


CHANGES = [
    {"method": "cs"},
    {"method": graphterm.Settings().method},
    {"damping": 0.5},
    {"nested": False, "min_characters": 4},
    {"reject": ["blade"]},
    {"accept": ["电机", "angle of attack"]},
    {"candidates": ["电机", "hub"]},
    {"dictionary": ["angle of attack"]},
    {"delimiters": ["the"]},
    {"max_sentence_tokens": 3},
    {"language": "zh"},
]


@pytest.mark.parametrize("changes", CHANGES, ids=str)
def test_rescoring_there_and_back_equals_extracting_anew(changes):
    base = {"method": "cc+cs+cd", "top": "all"}
    first = graphterm.extract(texts=TEXTS, **base)
    changed = first.rescore(**changes)
    anew = graphterm.extract(texts=TEXTS, **base | changes)
    pd.testing.assert_frame_equal(changed.terms, anew.terms)
    back = changed.rescore(**{key: getattr(first.settings, key) for key in changes})
    pd.testing.assert_frame_equal(back.terms, first.terms)
    assert back.explain("电机").step == "segmentation"


def test_rescoring_one_miscut_term_after_another():
    texts = ["这是发电机。", "那是变压器。"]
    lists = {"accept": ["电机", "压器"]}
    result = graphterm.extract(texts=texts, method="cd", accept=["电机"]).rescore(**lists)
    assert result.terms.equals(graphterm.extract(texts=texts, method="cd", **lists).terms)


def test_rescoring_reads_edited_lists_again_but_not_the_documents(write_files):
    folder = write_files({"a.txt": TEXTS[0], "no.txt": "hub", "words.txt": "rotor"})
    lists = {"reject": folder / "no.txt", "dictionary": folder / "words.txt"}
    result = graphterm.extract(folder / "a.txt", method="cd", **lists)
    (folder / "a.txt").unlink()
    write_files({"no.txt": "blade", "words.txt": "angle of attack"})
    assert set(result.rescore().terms["term"]) == {"hub", "angle of attack", "wind farm", "tower"}


def test_rescoring_refuses_what_it_cannot_change():
    result = graphterm.extract(texts=TEXTS, method="cd")
    with pytest.raises(GraphtermError, match="encoding decides how files are read"):
        result.rescore(encoding="gbk")
    with pytest.raises(GraphtermError, match="did you mean 'damping'"):
        result.rescore(dampng=0.5)


def test_save(tmp_path):
    result = graphterm.extract(texts=TEXTS, method="cd", top=2)
    result.save(tmp_path / "terms.txt")
    assert (tmp_path / "terms.txt").read_text(encoding="utf-8").splitlines() == ["blade", "hub"]
    assert "2 terms from 2 documents" in repr(result)
