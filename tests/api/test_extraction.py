import json

import pandas as pd
import pytest

import graphterm
from graphterm import GraphtermError
from graphterm.api import term_table
from graphterm.languages import tokenise

TEXTS = {"a.txt": "The rotor and the blades. A blade, a blade.", "sub/b.txt": "The rotor. 电网。"}


def test_the_table():
    terms = graphterm.extract(texts=TEXTS, method="cd").terms
    assert terms[["term", "frequency", "documents", "variants", "language"]].values.tolist() == [
        ["blade", 3, 1, "blades", "en"],
        ["电网", 1, 1, "", "zh"],
        ["rotor", 2, 2, "", "en"],
    ]
    assert terms["example"][1] == "电网。"


def test_paths_and_texts_give_the_same_table(write_files):
    folder = write_files({f"docs/{name}": text for name, text in TEXTS.items()})
    lines = [json.dumps({"id": name, "text": text}) for name, text in TEXTS.items()]
    write_files({"docs.jsonl": "\n".join(reversed(lines))})
    expected = graphterm.extract(texts=TEXTS, top="all").terms
    for source in (
        {"inputs": folder / "docs"},
        {"inputs": str(folder / "docs.jsonl")},
        {"texts": pd.Series(TEXTS)},
    ):
        result = graphterm.extract(**source, top="all")
        assert result.documents == list(TEXTS)
        pd.testing.assert_frame_equal(result.terms, expected)


def test_a_string_is_never_guessed_to_be_a_path_or_a_text(write_files):
    path = str(write_files({"a.txt": "The nacelle."}) / "a.txt")
    assert graphterm.extract(texts=path, method="cd").contexts("nacelle").empty
    with pytest.raises(GraphtermError, match="The nacelle"):
        graphterm.extract("The nacelle")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "either paths or texts"),
        ({"inputs": "a.txt", "texts": "b"}, "either paths or texts"),
        ({"inputs": []}, "no (text|input|doc)"),
        ({"inputs": 3}, "expected a path"),
        ({"inputs": [None]}, "expected a path"),
        ({"inputs": b"a.txt"}, "expected a path"),
        ({"inputs": TEXTS}, "texts="),
        ({"inputs": pd.DataFrame({"text": ["A rotor."]})}, "texts="),
        ({"texts": []}, "no text"),
        ({"texts": " \n"}, "no text"),
        ({"inputs": "absent", "method": "cc+cz"}, "unknown method 'cc.cz'; did you mean"),
        ({"texts": "a", "method": "cc+cc"}, "unknown method"),
        ({"texts": "a", "metod": "cc"}, "unknown setting 'metod'; did you mean 'method'"),
        ({"texts": "a", "link_analyses": {"cc": len}}, "cannot be called 'cc'"),
    ],
)
def test_mistakes_get_one_line(arguments, message):
    with pytest.raises(GraphtermError, match=message) as caught:
        graphterm.extract(**arguments)
    assert "\n" not in str(caught.value)


def test_top_takes_the_head_of_the_whole_ranking(monkeypatch):
    result = graphterm.extract(graphterm.sample_corpus("en"), method="cc+cs+cd", top="all")
    pd.testing.assert_frame_equal(result.rescore(top=7).terms, result.terms.head(7))
    monkeypatch.setattr(term_table, "DEFAULT_ROWS", 20)
    pd.testing.assert_frame_equal(result.rescore(top=None).terms, result.terms.head(20))


def test_text_without_candidates_gives_an_empty_table_with_its_columns():
    terms = graphterm.extract(texts="。，！").terms
    assert terms.empty
    assert {"term", "score", "frequency", "documents", "variants", "example"} <= set(terms)


@pytest.mark.parametrize("jobs", [1, 2])
def test_batches_and_jobs_do_not_change_the_result(monkeypatch, jobs):
    folders = [graphterm.sample_corpus("zh"), graphterm.sample_corpus("en")]
    expected = graphterm.extract(folders, top="all")
    monkeypatch.setitem(tokenise.BATCH_CHARACTERS, "jieba", 3000)
    result = graphterm.extract(folders, top="all", jobs=jobs)
    pd.testing.assert_frame_equal(result.terms, expected.terms, check_exact=True)
    assert result.contexts("逆变器").equals(expected.contexts("逆变器"))
