import openpyxl
import pytest

import graphterm
from graphterm import GraphtermError
from graphterm.candidates.chunks import Delimiters
from graphterm.candidates.delimiter_file import read_delimiters
from graphterm.cli import main

TEXT = "The yeast makes gas. We use rye flour in 2 yeast doughs. Mix rye yeast with the flour."
LEXICON = ["yeast", "rye flour", "flour"]
SIDES = Delimiters(frozenset({"采用", "的", "true"}), frozenset({"的", "进行"}))
ROWS = [
    ["word", "predecessor", "successor"],
    ["的", 1200, 7],
    ["采用", 3, 0],
    ["进行", 0, 2],
    ["true", 1, 0],
]


def learned(**options):
    table = graphterm.learn_delimiters(texts=TEXT, lexicon=LEXICON, **options)
    return table.to_numpy().tolist()


def test_each_side_is_counted_apart():
    # Not rye, which is as often inside a term, nor the number.
    after = [[word, 0, 1] for word in ("doughs", "in", "makes")]
    assert learned() == [["the", 2, 0], *after, ["use", 1, 0], ["with", 0, 1]]


def test_size_keeps_the_commonest_of_each_side():
    assert learned(size=1) == [["the", 2, 0], ["doughs", 0, 1]]


@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx"])
def test_a_learned_list_cuts_another_text(tmp_path, suffix):
    (tmp_path / "train.txt").write_text(TEXT)
    (tmp_path / "lexicon.txt").write_text("\n".join(LEXICON))
    file = tmp_path / f"delimiters.{suffix}"
    paths = [tmp_path / "train.txt", "--lexicon", tmp_path / "lexicon.txt", "-o", file]
    assert main(["learn-delimiters", *map(str, paths)]) == 0
    text = "use malt extract with cold water, hot oil the steam"
    result = graphterm.extract(texts=text, method="te-del", delimiters=file)
    # "with" opens no term, and "the" closes none.
    assert set(result.terms["term"]) == {"malt extract", "steam"}


@pytest.mark.parametrize(
    ("name", "separator", "encoding", "title"),
    [
        ("a.tsv", "\t", "utf-8-sig", ""),
        ("a.tsv", ",", "gbk", ""),
        ("a.csv", ";", "gbk", "My list;;\r\n;;\r\n"),
        ("a.txt", "\t", "utf-16", ""),
        ("a.txt", ",", "utf-8", "My list\r\n"),
    ],
)
def test_a_list_survives_a_spreadsheet(tmp_path, name, separator, encoding, title):
    lines = "".join(separator.join(map(str, row)) + "\r\n" for row in [*ROWS, ["", "", ""]])
    text = title + lines.replace("1200", '"1,200"').replace("word", "Word").replace("0\r", "0.00\r")
    (tmp_path / name).write_bytes(text.encode(encoding))
    assert read_delimiters(tmp_path / name) == SIDES


def test_a_workbook_with_moved_columns_notes_and_answers(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Successors", "note", "Word", "Predecessors"])
    for row in [[7, "mine", "的", "yes"], [None, None, "采用", 3], ["是", None, "进行", "no"]]:
        book.active.append(row)
    book.active.append([0, None, "true", 1])
    book.save(tmp_path / "a.xlsx")
    assert read_delimiters(tmp_path / "a.xlsx") == SIDES


def test_a_stop_list_delimits_on_both_sides(tmp_path):
    words = frozenset({"的", "predecessor", "successor", '"'})
    (tmp_path / "stop.txt").write_text("\n".join(sorted(words)), encoding="utf-8")
    assert read_delimiters(tmp_path / "stop.txt") == Delimiters(words, words)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("word\tpredecessor\tsuccessor\nthe\tmaybe\t1", "the has 'maybe' under predecessor"),
        ("word\tpredecessor\tsuccessor\nthe", "the has no side"),
        ("word\tpredecessor\nthe\t1", "no column is headed `successor`"),
        ("word\tpredecessor\tsuccessor\n", "holds no word that delimits"),
        ("the\t2\t0\nwith\t0\t1", "head its three columns"),
    ],
)
def test_an_unclear_list_is_refused(tmp_path, text, message):
    (tmp_path / "a.tsv").write_text(text)
    with pytest.raises(GraphtermError, match=f"a.tsv: {message}"):
        read_delimiters(tmp_path / "a.tsv")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "needs --lexicon"),
        ({"lexicon": ["turbine"]}, "none of its terms occurs"),
        ({"lexicon": LEXICON, "size": 0}, "size: expected a whole number"),
        ({"lexicon": LEXICON, "output": "a.txt"}, "end the list's name in .tsv"),
    ],
)
def test_a_request_that_cannot_work_is_refused(options, message):
    with pytest.raises(GraphtermError, match=message):
        graphterm.learn_delimiters(texts=TEXT, **options)


def test_the_output_never_replaces_a_document(tmp_path):
    file = tmp_path / "texts.csv"
    file.write_text(f"text\n{TEXT}\n")
    for inputs in (file, [file, graphterm.sample_corpus("en")]):
        with pytest.raises(GraphtermError, match="would overwrite an input"):
            graphterm.learn_delimiters(inputs, lexicon=LEXICON, output=file)
    assert file.read_text() == f"text\n{TEXT}\n"
