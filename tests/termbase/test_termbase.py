import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.termbase import (
    Change,
    EditConflictError,
    Termbase,
    apply,
    read_termbase,
)
from graphterm.termbase.reading import parse_termbase

TABLE = [
    ["编号", "术语", "状态", "备注", "客户"],
    ["007", "风力发电机", "已接受", "第一行\n第二行; 还有, 逗号", "=A1+1"],
    ["008", "较大", "Rejected", "", "-5"],
    ["", "", "", "这一行没有术语", ""],
    ["009", "齿轮箱", "", '所谓"增速箱"', ""],
]


def as_text(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def of(*rows, header=("term", "status", "note")):
    return Termbase(header, rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_spreadsheet_s_csv_is_read_whole_and_keeps_its_separator(tmp_path, encoding, separator):
    (tmp_path / "t.csv").write_bytes(as_text(TABLE, separator).encode(encoding))
    termbase = read_termbase(tmp_path / "t.csv")
    assert termbase.columns == ["编号", "term", "status", "note", "客户"]
    assert (termbase.terms("accepted"), termbase.terms("rejected")) == (["风力发电机"], ["较大"])
    expected = as_text(TABLE, separator).replace("=A1", "'=A1")
    assert termbase.to_csv().decode("utf-8-sig") == expected


def test_windows_1252(tmp_path):
    text = "Term;Status;Note\r\ncafé au lait;ACCEPTED;the client’s “house” term – keep\r\n"
    (tmp_path / "t.csv").write_bytes(text.encode("cp1252"))
    assert read_termbase(tmp_path / "t.csv").to_csv().decode("utf-8-sig") == text


def test_titles_stray_cells_and_repeated_headings_are_kept(tmp_path):
    (tmp_path / "t.csv").write_text("Terms\n\nterm,status,by,by\nrotor,yes,A,B,stray\nhub\n\n")
    termbase, _ = apply(read_termbase(tmp_path / "t.csv"), [Change("hub", {"note": "n"})])
    assert termbase.to_csv().decode("utf-8-sig").splitlines() == [
        *("Terms,,,,", ",,,,", "term,status,by,by,,note", "rotor,yes,A,B,stray,", "hub,,,,,n")
    ]


def test_a_workbook_s_sheets_are_one_termbase(tmp_path):
    book = openpyxl.Workbook()
    for row in (["Term", "Status", "id"], ["'-ase", True, "007"]):
        book.active.append(row)
    second = book.create_sheet()
    for row in (["状态", "术语"], ["拒绝", "较大"]):
        second.append(row)
    book.save(tmp_path / "t.xlsx")
    assert read_termbase(tmp_path / "t.xlsx").entries == [
        {"term": "-ase", "status": "accepted", "id": "007"},
        {"term": "较大", "status": "rejected", "id": ""},
    ]


def test_a_client_s_tbx(tmp_path):
    (tmp_path / "t.tbx").write_text(
        """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xml:lang="en-GB"><text><body><conceptEntry>
        <descrip type="subjectField">wind</descrip><note>Ask first.</note><!-- a remark -->
        <langSec xml:lang="zh-CN"><termSec><term>齿轮箱</term></termSec></langSec>
        <langSec xml:lang="en-GB">
        <descripGrp><descrip type="definition">Gears in a case.</descrip>
        <admin type="source">Manual</admin></descripGrp>
        <termSec><term>cog box</term>
        <termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></termSec>
        <termSec><term>gearbox</term>
        <termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></termSec>
        </langSec></conceptEntry></body></text></tbx>""",
        "utf-8",
    )
    termbase = read_termbase(tmp_path / "t.tbx")
    assert termbase.terms("rejected") == ["cog box"]
    assert termbase.entry("gearboxes") == {
        "term": "gearbox",
        "status": "accepted",
        "translation": "齿轮箱",
        "subjectField": "wind",
        "note": "Ask first.",
        "definition": "Gears in a case.",
        "definition_source": "Manual",
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("term,status\nrotor,acepted\n", "no verdict is 'acepted'"),
        ("term,note\nrotor,n\n", "has no `status`"),
        ("term,status\n????,accepted\n", "question marks"),
    ],
)
def test_what_is_not_understood_is_named(tmp_path, text, message):
    (tmp_path / "t.csv").write_text(text)
    with pytest.warns(GraphtermWarning, match=message):
        read_termbase(tmp_path / "t.csv")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t.csv", "rotor,accepted\n", "t.csv: .*headed `term`"),
        ("t.csv", 'term,note\nrotor,"cut sho', "t.csv: line 2"),
        ("t.txt", "term\n", "t.txt: a termbase is a .csv"),
    ],
)
def test_what_is_no_termbase_is_refused(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(GraphtermError, match=message):
        read_termbase(tmp_path / name)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.tuples(*[st.text("a0 \n\t,;|\"'=-@风é", max_size=6)] * 2), max_size=5),
    st.sampled_from(",;\t"),
)
def test_any_cells_come_back_as_they_were(rows, separator):
    termbase = Termbase(("term", "mine"), (*rows, ("last", "")), separator=separator)
    assert parse_termbase(termbase.to_csv(), "t.csv", None) == termbase


def test_a_verdict_reaches_every_row_of_the_term_and_can_be_undone():
    before = of(("Windmills", "已接受", "a"), ("hub", "", ""), ("windmill", "ok", "b"))
    changes = [
        Change("windmill", {"status": "rejected", "note": "c"}),
        Change("yaw", {"note": "d"}),
    ]
    after, undo = apply(before, changes)
    assert after.rows == (
        *(("Windmills", "rejected", "a"), ("hub", "", "")),
        *(("windmill", "rejected", "c"), ("yaw", "", "d")),
    )
    undone, redo = apply(after, undo)
    assert undone == before
    assert apply(undone, redo)[0] == after


def test_two_senses_of_a_term_each_get_their_own_verdict_back():
    before = of(("pitch", "accepted", "angle"), ("pitch", "", "tar"))
    after, undo = apply(before, [Change("pitch", {"status": "rejected"})])
    assert after.terms("rejected") == ["pitch", "pitch"]
    assert apply(after, undo)[0] == before


def test_a_row_is_found_under_an_abbreviation_or_in_traditional_characters():
    termbase = of(("SOC", "", ""), ("專利權", "", ""))
    changes = [Change("荷电状态", {"note": "a"}, ["SOC"]), Change("专利权", {"note": "b"})]
    assert apply(termbase, changes)[0].rows == (("SOC", "", "a"), ("專利權", "", "b"))


def test_a_cell_that_was_edited_elsewhere_is_not_overwritten():
    termbase = of(("rotor", "Accepted", "theirs"))
    with pytest.raises(EditConflictError, match=r"note of 'rotor'.*'theirs'"):
        apply(termbase, [Change("rotor", {"note": "mine"}, expected={"note": ""})])
    change = Change("rotor", {"status": "rejected"}, expected={"status": "accepted"})
    assert apply(termbase, [change])[0].rows == (("rotor", "rejected", "theirs"),)


def test_a_parted_variant_has_a_verdict_of_its_own():
    changes = [
        Change("AIDS", {"parted_from": "aid"}, exact=0),
        Change("AIDS", {"status": "accepted"}),
    ]
    termbase, _ = apply(of(), [*changes, Change("aid", {"status": "rejected"}, ["AIDS"])])
    assert termbase.parted == {"AIDS": "aid"}
    assert (termbase.terms("accepted"), termbase.terms("rejected")) == (["AIDS"], ["aid"])
