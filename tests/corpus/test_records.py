import io
import json

import openpyxl
import pandas as pd
import pytest
import xlsxwriter

from graphterm import GraphtermError, GraphtermWarning
from graphterm.corpus import documents_from_texts

pytestmark = pytest.mark.filterwarnings("error::graphterm.GraphtermWarning")

A, B = "叶片装在轮毂上，合称风轮。", "The yaw drive, a motor, turns the nacelle."
BOTH = {"a": A, "b": B}
RECORDS = [{"id": "a", "text": A}, {"id": "b", "text": B}]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("t.csv", f'id,text\na,{A}\nb,"{B}"\n'),
        ("T.CSV", f"ID; Text \r\n\r\na;{A}\r\n;\r\nb;{B}"),
        ("t.csv", f"sep=|\nid|text\na|{A}\nb|{B}\n"),
        ("t.csv", f'Abstracts\n\nid,text\na,{A}\nid,text\nb,"{B}"\n'),
        ("t.csv", f'```csv\nid,text\na,{A}\nb,"{B}"\n```\n'),
        ("t.csv", f"id\ttext\na\t{A}\nb\t{B}\n".encode("utf-16")),
        ("t.tsv", f"id\tyear\t说明\na\t2020\t{A}\nb\t2021\t{B}\n".encode("gbk")),
        ("t.xlsx", {"data": [["摘要汇编"], [], [None, "id", "正文"], [None, "a", A], [1, "b", B]]}),
        ("t.jsonl", "\n\n".join(map(json.dumps, RECORDS))),
        ("t.json", "\n".join(map(json.dumps, RECORDS))),
        ("t.json", json.dumps(RECORDS, indent=2)),
        ("t.json", json.dumps({"count": 2, "data": RECORDS})),
        ("t.json", json.dumps({"content": RECORDS})),
        ("t.json", json.dumps({"msg": "查询成功", "data": {"total": 2, "list": RECORDS}})),
        ("t.csv", f'id,text\na,<p class=x>{A}</p>\nb,"<div>{B}&nbsp;<script>f()</script></div>"'),
        ("t.json", json.dumps({"id": ["a", "b"], "text": [A, B]})),
        ("t.json", json.dumps({"a": {"text": A}, "b": {"text": B}})),
        ("t.json", pd.DataFrame(RECORDS).to_json()),
        ("t.json", pd.DataFrame(RECORDS).to_json(orient="index")),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 9 else "",
)
def test_a_row_is_a_document(read, name, content):
    assert read(name, content) == BOTH


@pytest.mark.parametrize(
    ("name", "content"), [("t.json", json.dumps([A, B])), ("t.csv", f'{A}\n"{B}"\n')]
)
def test_rows_with_no_id_are_numbered(read, name, content):
    assert read(name, content) == {f"{name}:1": A, f"{name}:2": B}


def test_repeated_ids_stay_apart(read):
    assert read("t.tsv", f"id\ttext\na\t{A}\na\t{B}\n") == {"a": A, "a (2)": B}


@pytest.mark.parametrize(
    ("name", "content", "text", "said"),
    [
        ("t.tsv", f"zh\ten\n{A}\t{B}\n", f"{A}\n\n{B}", "columns zh, en "),
        ("t.csv", f"标题,作者,说明\n风轮,王五,{A}\n", f"风轮\n\n{A}", "标题, 说明, and not 作者"),
        ("t.tsv", f"text\tabstract\nSee below\t{B}\n", f"See below\n\n{B}", "text, abstract"),
        ("t.tsv", f"text\tnotes\nSee\t{B[:-1]}\n", f"See\n\n{B[:-1]}", "text, notes"),
        ("t.tsv", f"text\traw\n{B}\t<p>{B}</p>\n", B, "text, raw"),
        ("t.json", json.dumps({"text": A, "parts": [{"text": B}]}), f"{A}\n\n{B}", "parts.text"),
        ("t.tsv", f"abstract\tcited\n{B}\t{'Li, A. Wind 3, 1-9; ' * 5}\n", B, "and not cited"),
    ],
    ids=range(7),
)
def test_every_column_of_prose_is_read(read, name, content, text, said):
    with pytest.warns(GraphtermWarning, match=said):
        assert list(read(name, content).values()) == [text]


def test_the_labels_and_tokens_of_a_data_set_are_not_its_text(read):
    record = {"id": "b", "text": B, "label": "wind", "url": "https://example.org/b"}
    assert read("t.jsonl", json.dumps(record)) == {"b": B}
    with pytest.warns(GraphtermWarning, match="and not tags"):
        assert read("t.jsonl", json.dumps(record | {"tags": ["B-PART"] * 40})) == {"b": B}


def test_a_summary_beside_an_array_is_read(read):
    content = json.dumps({"summary": A, "sections": [{"id": "b", "text": B}]})
    assert sorted(read("t.json", content).values()) == [B, A]


def test_every_sheet_of_prose_is_read_even_if_hidden(read, save):
    sheets = {
        "a": [["id", "text"], ["a", A]],
        "b": [["id", "说明"], ["b", B]],
        "c": [["Yes", "No"], ["Y", "N"]],
    }
    book = openpyxl.load_workbook(path := save("t.xlsx", sheets))
    book["b"].sheet_state = book["c"].sheet_state = "hidden"
    book.save(path)
    with pytest.warns(GraphtermWarning, match=r"no column of text: c \(hidden\)"):
        assert read("t.xlsx", path.read_bytes()) == BOTH


def test_a_raised_mark_in_a_cell_is_no_part_of_a_word(read):
    with xlsxwriter.Workbook(packed := io.BytesIO()) as book:
        up, sheet = book.add_format({"font_script": 1}), book.add_worksheet()
        sheet.write(0, 0, "text")
        sheet.write_rich_string(1, 0, "A rotor", up, "12", " sweeps 90 m", up, "2", ".")
    assert list(read("t.xlsx", packed.getvalue()).values()) == ["A rotor sweeps 90 m²."]


def test_columns_with_no_sentence_need_a_choice(read):
    with pytest.raises(GraphtermError, match=r"t\.tsv: .*part, name.*--text-column"):
        read("t.tsv", "id\tpart\tname\na\t风轮\trotor\n")


def test_naming_the_columns(read):
    table = f"id\tzh\ten\na\t{A}\t{B}\n"
    assert read("t.tsv", table, text_column="EN") == {"a": B}
    assert read("t.tsv", table, text_column="zh,en") == {"a": f"{A}\n\n{B}"}
    with pytest.raises(GraphtermError, match=r"no column 'fr'.*id, zh, en"):
        read("t.tsv", table, text_column="fr")


def test_a_long_run_of_digits_is_read(read):
    text = "1" * 1_000_000 + A  # a pattern that backtracks would never get through it
    assert read("t.jsonl", json.dumps({"id": "a", "说明": text})) == {"a": text}


def test_nested_key(read):
    record = json.dumps({"id": 7, "paper": {"parts": [A, B]}})
    assert read("t.jsonl", record, text_column="paper.parts") == {"7": f"{A}\n{B}"}


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("t.csv", f"id,text\na,{A}\nb,\n", "nothing under text: b"),
        ("t.csv", f"作者,说明\n王五,{A}\n", "read the column 说明, and not 作者"),
        ("t.csv", f"来源,,内文,\n作者,年,标题,说明\n,2020,,{A}\n,2021,,\n", "nothing under 说明"),
        ("t.csv", f"叶片会结冰。\n摘要\n{A}\n", "above the header: 叶片会结冰"),
        ("t.json", json.dumps({"article": A, "tags": ["风轮"]}), "column article, and not tags"),
        ("t.csv", f"风轮的结构\n{A}\n", "took '风轮的结构' for a heading"),
        ("t.xlsx", {"cover": [["Exported in May"]], "s": [["no", "说明"], [1, A]]}, "cover"),
    ],
)
def test_what_is_left_out_is_named(read, name, content, said):
    with pytest.warns(GraphtermWarning, match=said):
        assert list(read(name, content).values()) == [A]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("t.csv", f"id,text\na,{A}\nb,{B}\n", "more cells than the header"),
        ("t.csv", f'id,text\na,"{A}\nb,x\n', "line 2: a quoted cell"),
        ("t.jsonl", '{"text": "a"}\n{"text": }\n', "line 2, column 10: not valid JSON"),
        ("t.xlsx", "id,text", "not an XLSX file"),
        ("t.xlsx", b"\xd0\xcf\x11\xe0 and more", "encrypted"),
        ("t.csv", "x,y\n1,2\n", "no column of text"),
    ],
)
def test_broken_tables(read, name, content, cause):
    with pytest.raises(GraphtermError, match=f"{name}.*{cause}"):
        read(name, content)


def test_half_a_surrogate_pair_is_replaced(read):
    assert read("t.jsonl", r'{"id": "a", "text": "x\uD83Dy\ud83d\ude00"}') == {"a": "x\ufffdy😀"}


@pytest.mark.parametrize(
    ("texts", "expected"),
    [(A, {"0": A}), ([A, B], {"0": A, "1": B}), (BOTH, BOTH), (pd.Series(BOTH), BOTH)],
)
def test_strings_from_python(texts, expected):
    assert {d.name: d.text for d in documents_from_texts(texts)} == expected


def test_missing_and_wrong_strings():
    with pytest.warns(GraphtermWarning, match="1, 2, 3"):
        assert len(documents_from_texts([A, None, float("nan"), " "])) == 1
    for wrong in ([A, 3], pd.DataFrame(RECORDS), b"bytes", []):
        with pytest.raises(GraphtermError, match="texts:"):
            documents_from_texts(wrong)
