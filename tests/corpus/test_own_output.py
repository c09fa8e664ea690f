import shutil

import pytest

import graphterm
from graphterm.cli import main
from graphterm.corpus import read_documents
from graphterm.evaluation.experiments import outcome


@pytest.fixture
def corpus(tmp_path):
    return shutil.copytree(graphterm.sample_corpus("en"), tmp_path / "docs")


def assert_not_read(corpus, name):
    with pytest.warns(graphterm.GraphtermWarning, match=f"skipped .*{name}"):
        assert read_documents([corpus]) == read_documents([graphterm.sample_corpus("en")])


@pytest.mark.parametrize(
    "command",
    [
        *[f"extract -o old.{suffix}" for suffix in ("csv", "tsv", "xlsx", "json", "tbx", "txt")],
        *[f"extract --format {form} -o old.txt" for form in ("csv", "tsv", "json", "tbx")],
        "graph -o old.gexf",
        "graph -o old.graphml",
        "explore -o old.html",
    ],
)
def test_earlier_output_is_not_a_document(corpus, monkeypatch, command):
    monkeypatch.chdir(corpus)
    assert main([*command.split(), ".", "--top", "40"]) == 0
    assert_not_read(corpus, command.split()[-1])


def test_nor_is_the_terminals_table(corpus, capsys):
    assert main(["extract", str(corpus)]) == 0
    (corpus / "old.txt").write_text(capsys.readouterr().out, encoding="utf-8")
    assert_not_read(corpus, "old.txt")


def test_nor_are_a_judges_workbook_or_delimiters(corpus, save):
    ranking = save("ranking.txt", "dough\ngluten\n")
    assert main(["sample", str(ranking), "--every", "1", "-o", str(corpus / "old.xlsx")]) == 0
    save("docs/old.tsv", "word\tpredecessor\tsuccessor\nthe\t9\t0\n")
    assert_not_read(corpus, "old.tsv .*old.xlsx")


def test_nor_are_an_experiments_files(corpus, save):
    for name in outcome._FILES:
        save(f"docs/out/{name}", "The best method was the default.")
    assert_not_read(corpus, "record.json")


def test_a_document_of_short_lines_is_a_document(corpus, save):
    save("docs/poem.txt", "flour on the sill\nsteam on the pane\nthe dough asleep\n")
    assert "poem.txt" in [document.name for document in read_documents([corpus])]
