import os
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphterm
from graphterm.cli import main


@pytest.fixture
def data_of(tmp_path, unpack):
    def data_of(result, **options):
        result.explore(tmp_path / "page.html", **options)
        return unpack((tmp_path / "page.html").read_text(encoding="utf-8"))

    return data_of


def about(data, part, term):
    row = [entry["term"] for entry in data["terms"]].index(term)
    return [entry[1:] for entry in data[part] if entry[0] == row]


def test_a_term_has_its_contexts_documents_and_variants(bakery, data_of):
    data = data_of(bakery)
    assert [term["term"] for term in data["terms"]] == bakery.terms["term"].tolist()
    assert data["terms"][1]["variants"] == ["doughs"]
    assert about(data, "contexts", "dough") == [
        [0, "The starter lifts the ", "dough", "."],
        [1, "Wheat flour makes the ", "dough", "."],
        [1, "The ", "doughs", " rest in the oven."],
    ]
    assert about(data, "places", "dough") == [[1, 2], [0, 1]]


def test_neighbours_are_apart_from_the_terms_that_nest(bakery, data_of):
    data = data_of(bakery)
    names = [term["term"] for term in data["terms"]]
    near = [(names[row], shared) for row, shared in about(data, "neighbours", "oven")]
    assert near == [("steam", 1), ("dough", 1)]  # 1/√(2·1) before 1/√(2·3)
    assert [[names[row] for row in pair] for pair in data["nested"]] == [["rye flour", "flour"]]
    assert [names[row] for row, _ in about(data, "neighbours", "rye flour")] == ["starter"]


def test_each_node_of_the_map_leads_to_its_row(sample, data_of):
    data = data_of(sample, map_terms=40)
    labels = [node["label"] for node in data["map"]["nodes"]]
    assert labels == [data["terms"][row]["term"] for row in data["map"]["rows"]]
    assert set(labels) == set(sample.terms["term"][:40])


def test_reasons_stay_with_their_terms(bakery, data_of):
    result = bakery.rescore()
    frequency = result.ranking.candidates.frequency
    result.ranking = replace(
        result.ranking, reasons=lambda rows: pd.DataFrame({"often": frequency[rows] / 4})
    )
    data = data_of(result)
    assert data["reasons"] == ["often"]
    assert {t["term"]: t["effects"] for t in data["terms"] if "flour" in t["term"]} == {
        "rye flour": [0.25],
        "flour": [0.5],
    }


def test_contexts_are_capped_and_spread_over_the_corpus(data_of):
    texts = {f"{n:03}": f"Batch {n} of dough rose." for n in range(300)}
    data = data_of(graphterm.extract(texts=texts, method="cd", candidates=["dough"]))
    assert [document for document, *_ in about(data, "contexts", "dough")] == [*range(0, 300, 10)]
    assert len(about(data, "places", "dough")) == 20


def test_a_cut_context_says_so(data_of):
    text = "very " * 40 + "wet dough " + "and more " * 20 + "water."
    data = data_of(graphterm.extract(texts=text, method="cd", candidates=["dough"]))
    [[_, left, _, right]] = about(data, "contexts", "dough")
    assert left == "…" + "very " * 29 + "wet "
    assert right == " and more" * 15 + "…"


@pytest.mark.parametrize("ending", ["", "。", "。\n\n", "。”\n \n", "！？ \r\n"])
def test_a_whole_sentence_is_not_marked_as_cut(ending, data_of):
    result = graphterm.extract(texts="\n\n电池老化" + ending, method="cd", candidates=["电池"])
    assert "…" not in str(data_of(result)["contexts"])


def test_earlier_verdicts_are_carried_in_the_rows_spelling(bakery, data_of):
    with pytest.warns(graphterm.GraphtermWarning, match="levain"):
        result = bakery.rescore(accept=["DOUGHS", "levain"], reject=["Ovens"])
    assert data_of(result)["given"] == [
        ["dough", "accept"],
        ["levain", "accept"],
        ["Ovens", "reject"],
    ]


def test_a_list_past_the_limit_is_cut_aloud(bakery, data_of, monkeypatch):
    monkeypatch.setattr("graphterm.api.page.PAGE_TERMS", 4)
    with pytest.warns(graphterm.GraphtermWarning, match="first 4 of 6 terms"):
        data = data_of(bakery, map_terms=3)
    assert len(data["terms"]) == 4
    assert data["summary"] == "the first 4 of 6 terms from 3 documents"


def test_every_context_is_the_users_own_text(tmp_path, unpack):
    pieces = [
        "电池",
        "電池",
        "的",
        "。",
        "\n",
        " ",
        "dough",
        "ＤＯＵＧＨ",
        "😀",
        "</script>",
        "$x",
        "\u200b",
    ]

    @settings(derandomize=True, deadline=None, max_examples=25, database=None)
    @given(st.lists(st.sampled_from(pieces), max_size=25).map("".join))
    def check(text):
        text = "风电机组。" + text
        graphterm.extract(texts=text, method="cd").explore(tmp_path / "page.html")
        html = (tmp_path / "page.html").read_text(encoding="utf-8")
        data = unpack(html)
        assert html.count("</script>") == 2
        assert {row for row, *_ in data["contexts"]} == set(range(len(data["terms"])))
        assert all("".join(quote).strip("…") in text for _, _, *quote in data["contexts"])

    check()


def test_the_command_gives_the_same_bytes_and_never_reads_its_own_page(tmp_path):
    for path in graphterm.sample_corpus("en").iterdir():
        (tmp_path / path.name).write_bytes(path.read_bytes())
    for seed in "12":
        command = [sys.executable, "-m", "graphterm", "explore", ".", "-o", f"{seed}.html"]
        environment = os.environ | {"PYTHONHASHSEED": seed}
        subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    first = (tmp_path / "1.html").read_bytes()
    assert first == (tmp_path / "2.html").read_bytes()
    assert f"<title>{tmp_path.name}</title>".encode() in first


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-o", "terms.csv"], "end its name in .html"),
        (["-o", "nowhere/page.html"], "there is no folder"),
        (["-o", "page.html", "--map-terms", "0"], "--map-terms"),
        (["-o", "page.html", "--map-terms", "5001"], "at most 5,000"),
        (["-o", "page.html"], "missing.txt"),
    ],
)
def test_a_mistake_is_one_line_and_spares_the_old_page(
    options, cause, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "page.html").write_text("old")
    assert main(["explore", "missing.txt", *options]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert cause in line
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]
