import gzip
import io

import docx
import pytest
from docx.oxml import OxmlElement

from graphterm import GraphtermError
from graphterm.corpus import limits


def word_file():
    document, packed = docx.Document(), io.BytesIO()
    document.add_paragraph("a" * 100_000)
    document.save(packed)
    return packed.getvalue()


SHEET = {"s": [["text", "n"], *[["叶片会结冰。", 1]] * 9]}


@pytest.mark.parametrize(
    ("limit", "value", "name", "content", "cause"),
    [
        ("MAX_BYTES", 1000, "a.txt", "a" * 1001, "holds more than the limit"),
        ("MAX_BYTES", 1000, "a.txt.gz", gzip.compress(b"a" * 1001), "expands to more than"),
        ("MAX_BYTES", 100_000, "a.docx", word_file(), "expands to more than"),
        ("MAX_XML_BYTES", 1000, "a.xlsx", SHEET, "its XML expands to more than"),
        ("MAX_WORD_TAGS", 100, "a.docx", word_file(), "has more than the limit of 100 XML tags"),
        ("MAX_CELLS", 19, "a.xlsx", SHEET, "has more than the limit of 19 cells"),
        ("MAX_ROWS", 9, "a.xlsx", SHEET, "has more than the limit of 9 rows"),
    ],
    ids=range(7),
)
def test_a_file_past_a_limit_is_refused(read, monkeypatch, limit, value, name, content, cause):
    assert read(name, content)
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(GraphtermError, match=f"{name}: {cause}"):
        read(name, content)


@pytest.mark.parametrize(
    ("name", "nest"),
    [
        ("a.json", lambda depth: '{"text": ' + "[" * depth + '"叶片"' + "]" * depth + "}"),
        ("a.md", lambda depth: ">" * depth + "叶片"),
        ("a.html", lambda depth: "<div>" * depth + "叶片"),
    ],
)
def test_nesting(read, name, nest):
    assert list(read(name, nest(90)).values()) == ["叶片"]
    with pytest.raises(GraphtermError, match=f"{name}: nested deeper than the limit"):
        read(name, nest(20_000))


def test_a_long_run_of_markdown_marks_is_shortened(blocks):
    assert blocks("a.md", "叶片" + "[" * 100_000 + "轮毂") == ["叶片[[[轮毂"]


@pytest.mark.parametrize("limit", ["MAX_CELLS", "MAX_ROWS"])
def test_too_large_a_workbook_is_refused_before_it_is_parsed(read, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 9)
    monkeypatch.delattr("openpyxl.load_workbook")
    with pytest.raises(GraphtermError, match="more than the limit of 9 "):
        read("a.xlsx", SHEET)


def test_empty_cells_before_a_value_count(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 9)
    with pytest.raises(GraphtermError, match="more than the limit of 9 cells"):
        read("a.xlsx", {"s": [{"Z": "叶片会结冰。"}]})


def test_nesting_in_a_word_file(read):
    document, packed = docx.Document(), io.BytesIO()
    element = document.element.body
    for _ in range(300):
        element.append(element := OxmlElement("w:sdt"))
    document.save(packed)
    with pytest.raises(GraphtermError, match="nested deeper than the limit of 256"):
        read("a.docx", packed.getvalue())


def test_too_long_a_run_in_a_word_file(read):
    document, packed = docx.Document(), io.BytesIO()
    document.add_paragraph().add_run().add_text("a" * (limits.MAX_WORD_RUN_BYTES + 1))
    document.save(packed)
    with pytest.raises(GraphtermError, match="a run of text past the limit of 10 MB"):
        read("a.docx", packed.getvalue())
