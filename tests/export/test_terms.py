import csv
import io
import json
import sys
import time

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from translate.storage.tbx import tbxfile

from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.export import workbook
from graphterm.export.terms import FORMATS, check_output, write_terms


@pytest.fixture
def table():
    return pd.DataFrame(
        {
            "term": ["混沌映射", "=1+1", "R&D <b>", "007"],
            "score": [2.5, -0.25, 1e-12, np.nan],
            "frequency": [7, 3, 2, 1],
            "documents": [2, 1, 1, 1],
            "variants": ["渾沌映射|浑沌映射", "", "", None],
            "example": ['所谓"混沌映射",\r\n见下文。', "\t@home", "-5 度", "http://a.example/"],
            "language": ["zh", "zh", "en", "en"],
            "probability": np.array([0.1, 0.2, 0.3, 0.4], dtype="float32"),
        }
    )


def of_terms(terms):
    rest = {"score": 1.0, "variants": "", "example": terms, "language": "zh"}
    return pd.DataFrame({"term": terms, **rest}, dtype=object)


@pytest.mark.parametrize(("name", "separator"), [("t.csv", ","), ("T.TSV", "\t")])
def test_delimited_files_open_safely_in_a_spreadsheet(tmp_path, table, name, separator):
    write_terms(table, tmp_path / name)
    text = (tmp_path / name).read_text("utf-8")
    assert text[0] == "\ufeff"
    assert list(csv.reader(io.StringIO(text[1:]), delimiter=separator)) == [
        list(table),
        ["混沌映射", "2.5", "7", "2", "渾沌映射|浑沌映射", '所谓"混沌映射", 见下文。', "zh", "0.1"],
        ["'=1+1", "-0.25", "3", "1", "", "'@home", "zh", "0.2"],
        ["R&D <b>", "1e-12", "2", "1", "", "'-5 度", "en", "0.3"],
        ["007", "", "1", "1", "", "http://a.example/", "en", "0.4"],
    ]


def test_json_is_an_array_of_objects_with_null_for_no_number(tmp_path, table):
    write_terms(table, tmp_path / "t.json")
    text = (tmp_path / "t.json").read_text("utf-8")
    rows = json.loads(text)
    assert "混沌映射" in text
    assert [list(row) for row in rows] == [list(table)] * 4
    assert [row["term"] for row in rows] == list(table["term"])
    assert [row["score"] for row in rows] == [2.5, -0.25, 1e-12, None]


def test_txt_is_a_term_a_line(tmp_path, table):
    write_terms(table, tmp_path / "t.txt")
    assert (tmp_path / "t.txt").read_bytes() == "混沌映射\n=1+1\nR&D <b>\n007\n".encode()


def test_xlsx_keeps_text_and_numbers_apart(tmp_path, table):
    write_terms(table, tmp_path / "t.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [
        (term, "s") for term in table["term"]
    ]
    assert [cell.value for cell in sheet["B"]] == ["score", 2.5, -0.25, 1e-12, None]
    assert sheet["F5"].hyperlink is None
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:H5")
    assert 17 <= sheet.column_dimensions["E"].width < 22  # eight wide characters and a bar


def test_xlsx_limits_are_never_passed_in_silence(tmp_path, table, monkeypatch):
    with pytest.warns(GraphtermWarning, match="2 cell.* cut"):
        write_terms(of_terms(["a" * 40_000]), tmp_path / "t.xlsx")
    monkeypatch.setattr(workbook, "MAX_ROWS", 3)
    with pytest.raises(GraphtermError, match="holds 3 rows, not 4"):
        write_terms(table, tmp_path / "t.xlsx")


def test_xlsx_has_the_same_bytes_at_another_time(tmp_path, table):
    write_terms(table, tmp_path / "a.xlsx")
    time.sleep(1.05)  # a workbook's dates are in whole seconds
    write_terms(table, tmp_path / "b.xlsx")
    assert (tmp_path / "a.xlsx").read_bytes() == (tmp_path / "b.xlsx").read_bytes()


def test_a_translator_s_tool_reads_the_tbx(tmp_path, table):
    path = tmp_path / "t.tbx"
    write_terms(table, path)
    tree = etree.parse(path)
    assert tree.xpath("//langSet/@xml:lang") == ["zh", "zh", "en", "en"]
    assert tree.xpath("//tig[termNote='variant']/term/text()") == ["渾沌映射", "浑沌映射"]
    assert tree.findtext(".//descrip") == '所谓"混沌映射", 见下文。'
    assert tree.findtext(".//note") == "score: 2.5; frequency: 7; documents: 2; probability: 0.1"
    assert [u.source for u in tbxfile.parsestring(path.read_bytes()).units] == list(table["term"])


@pytest.mark.filterwarnings("ignore:pkg_resources", "ignore:invalid escape")
def test_jieba_loads_the_dictionary_and_keeps_its_terms_whole(tmp_path):
    import jieba

    (tmp_path / "base").write_text("混沌 900\n映射 900\n加密 900\n", "utf-8")
    segmenter = jieba.Tokenizer(str(tmp_path / "base"))
    segmenter.tmp_dir = str(tmp_path)
    assert segmenter.lcut("混沌映射加密") == ["混沌", "映射", "加密"]
    write_terms(of_terms(["混沌映射"]), tmp_path / "user.txt", format="jieba")
    with (tmp_path / "user.txt").open("rb") as file:
        segmenter.load_userdict(file)
    assert segmenter.lcut("混沌映射加密") == ["混沌映射", "加密"]


def test_pkuseg_loads_the_dictionary_from_its_first_line(tmp_path, table):
    from spacy_pkuseg import Preprocesser

    with pytest.warns(GraphtermWarning, match="left out 1 spelling.*R&D <b>"):
        write_terms(table, tmp_path / "user.txt", format="pkuseg")
    pieces, in_dictionary, _ = Preprocesser(str(tmp_path / "user.txt")).solve("混沌映射即浑沌映射")
    assert (pieces, in_dictionary) == (["混沌映射", "即", "浑沌映射"], [True, False, True])


def test_standard_output_is_unmarked_utf8_in_any_locale(table, monkeypatch):
    stream = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setattr(sys, "stdout", stream)
    write_terms(table[["term", "frequency"]].head(1), "-")
    assert stream.buffer.getvalue() == "term\tfrequency\n混沌映射\t7\n".encode()


def test_an_empty_table_gives_files_that_load(tmp_path, table):
    with pytest.warns(GraphtermWarning, match="TBX file with no entry"):
        for format in FORMATS:
            write_terms(table.head(0), tmp_path / f"t.{format}", format=format)
    assert list(pd.read_csv(tmp_path / "t.csv")) == list(table)
    assert list(pd.read_excel(tmp_path / "t.xlsx")) == list(table)
    assert json.loads((tmp_path / "t.json").read_text()) == []
    assert tbxfile.parsestring((tmp_path / "t.tbx").read_bytes()).units == []
    assert (tmp_path / "t.txt").read_text() == (tmp_path / "t.jieba").read_text() == ""


@pytest.mark.parametrize(
    ("path", "format", "message"),
    [
        ("t.xls", None, "format of t.xls"),
        ("terms", None, "format of terms"),
        ("t.txt", "jeiba", "did you mean 'jieba'"),
        ("-", "xlsx", "standard output"),
        ("missing/t.csv", None, "no folder"),
    ],
)
def test_a_bad_output_is_refused_beforehand(tmp_path, monkeypatch, path, format, message):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(GraphtermError, match=message):
        check_output(path, format)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.lists(st.text(st.characters() | st.sampled_from('\ud800\uffff\x85\n\t"<=')), min_size=1))
def test_any_text_stays_one_row(tmp_path_factory, terms):
    folder = tmp_path_factory.mktemp("any")
    for suffix in ("tsv", "json", "tbx", "txt"):
        write_terms(of_terms(terms), folder / f"t.{suffix}")
    lines = (folder / "t.txt").read_text("utf-8").splitlines()
    assert len(lines) == len(terms)
    assert [row["term"] for row in json.loads((folder / "t.json").read_bytes())] == lines
    assert [term.text or "" for term in etree.parse(folder / "t.tbx").iter("term")] == lines
    rows = list(csv.reader((folder / "t.tsv").read_text("utf-8").splitlines(), delimiter="\t"))
    assert len(rows) == len(terms) + 1
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row)
