import io

import openpyxl
import pandas as pd
import pytest
from lxml import etree
from translate.storage.omegat import OmegaTFile
from translate.storage.tbx import tbxfile

from graphterm.corpus import read_terms
from graphterm.errors import GraphtermError
from graphterm.export.terms import write_terms
from graphterm.termbase import read_termbase

# TBX-Basic's content models and data categories, narrowed to the elements that are written.
TBX_BASIC = """
<!ELEMENT martif (martifHeader, text)>
<!ATTLIST martif type (TBX-Basic) #REQUIRED xml:lang NMTOKEN #REQUIRED>
<!ELEMENT martifHeader (fileDesc, encodingDesc?)>
<!ELEMENT fileDesc (sourceDesc+)> <!ELEMENT sourceDesc (p+)> <!ELEMENT encodingDesc (p+)>
<!ELEMENT p (#PCDATA)> <!ATTLIST p type (XCSURI) #IMPLIED>
<!ELEMENT text (body)> <!ELEMENT body (termEntry+)>
<!ELEMENT termEntry (note*, langSet+)> <!ATTLIST termEntry id ID #IMPLIED>
<!ELEMENT langSet ((descrip | descripGrp)*, tig+)> <!ATTLIST langSet xml:lang NMTOKEN #REQUIRED>
<!ELEMENT tig (term, termNote*, (descrip | note)*)> <!ELEMENT descripGrp (descrip, admin*)>
<!ELEMENT term (#PCDATA)> <!ELEMENT note (#PCDATA)>
<!ELEMENT termNote (#PCDATA)> <!ATTLIST termNote type (termType | administrativeStatus) #REQUIRED>
<!ELEMENT descrip (#PCDATA)> <!ATTLIST descrip type (context | definition) #REQUIRED>
<!ELEMENT admin (#PCDATA)> <!ATTLIST admin type (source) #REQUIRED>
"""
DEFINITION = "剩余电量与容量之比称为荷电状态。"


@pytest.fixture
def terms():
    return pd.DataFrame(
        {
            "term": ["荷电状态", "wind turbine", "#include"],
            "score": [2.5, 1.5, 0.5],
            "variants": ["SOC|荷電狀態", "WIND TURBINES|WT", ""],
            "example": ["荷电状态过低。", "A wind turbine turns.", "Use #include."],
            "language": ["zh", "en", "en"],
            "definition": [DEFINITION, "", ""],
            "definition_source": ["a.pdf, p. 3", "", ""],
            "status": ["accepted", "", ""],
            "translation": ["state of charge|charge level", "风力机", ""],
            "note": ["One <line>\nand another", "", ""],
            "client id": ["007", "", ""],
        }
    )


@pytest.fixture
def pairs():
    return pd.DataFrame(
        {
            "zh": ["闭包", "迭代器"],
            "en": ["closure", ""],
            "confidence": [0.98, 0.1],
            "zh_example": ["闭包捕获变量。", ""],
            "en_example": ["A closure captures variables.", ""],
        }
    )


def valid_tbx(table, path):
    write_terms(table, path)
    tree = etree.parse(path)
    etree.DTD(io.StringIO(TBX_BASIC)).assertValid(tree)
    return tree


def rows_of(table, format, tmp_path):
    write_terms(table, tmp_path / "t.xlsx", format=format)
    return list(openpyxl.load_workbook(tmp_path / "t.xlsx").active.values)


def test_tbx_has_an_entry_for_each_concept(terms, tmp_path):
    tree = valid_tbx(terms, tmp_path / "t.tbx")
    assert [[e.text for e in tig if e.tag.startswith("term")] for tig in tree.iter("tig")] == [
        ["荷电状态", "fullForm", "preferredTerm-admn-sts"],
        ["SOC", "abbreviation", "admittedTerm-admn-sts"],
        ["荷電狀態", "variant", "admittedTerm-admn-sts"],
        ["state of charge", "preferredTerm-admn-sts"],
        ["charge level", "admittedTerm-admn-sts"],
        *(["wind turbine", "fullForm"], ["WIND TURBINES", "variant"], ["WT", "abbreviation"]),
        *(["风力机"], ["#include"]),
    ]
    assert tree.xpath("//langSet/@xml:lang") == ["zh", "en", "en", "zh", "en"]
    assert tree.xpath("//langSet/descripGrp/*/text()") == [DEFINITION, "a.pdf, p. 3"]
    unit = tbxfile.parsestring((tmp_path / "t.tbx").read_bytes()).units[0]
    assert (unit.source, unit.target) == ("荷电状态", "state of charge")
    assert unit.getnotes("definition").splitlines()[0] == DEFINITION


def test_its_own_tbx_is_a_termbase_again(terms, tmp_path):
    write_terms(terms, tmp_path / "t.tbx")
    expected = terms.drop(columns="language").astype(str).to_dict("records")
    assert read_termbase(tmp_path / "t.tbx").entries == expected


def test_a_translation_s_own_row_joins_the_entry_unless_the_user_wrote_in_it(tmp_path):
    table = pd.DataFrame(
        {
            "term": ["Closure", "闭包", "hub", "轮毂"],
            "definition": ["A closure is a function.", "", "", ""],
            "translation": ["", "closure", "", "hub"],
            "note": ["", "", "of a network", ""],
        }
    )
    entries = valid_tbx(table, tmp_path / "t.tbx").iter("termEntry")
    assert [entry.xpath(".//term/text() | .//descrip/text()") for entry in entries] == [
        *(["闭包", "A closure is a function.", "Closure"], ["hub"], ["轮毂", "hub"])
    ]


def test_pairs_in_every_format(pairs, tmp_path):
    tree = valid_tbx(pairs, tmp_path / "p.tbx")
    assert tree.xpath("//termEntry[1]//text()") == [
        *("confidence: 0.98", "闭包", "闭包捕获变量。", "closure", "A closure captures variables.")
    ]
    write_terms(pairs, tmp_path / "p.txt")
    assert read_terms(tmp_path / "p.tbx") == ["闭包", "closure", "迭代器"]
    assert (tmp_path / "p.txt").read_text("utf-8") == "闭包\tclosure\n迭代器\t\n"
    write_terms(pairs, tmp_path / "p.utf8")
    units = OmegaTFile.parsestring((tmp_path / "p.utf8").read_bytes()).units
    assert [(u.source, u.target or "") for u in units] == [
        *(("闭包", "closure"), ("closure", "闭包"), ("迭代器", ""))
    ]


def test_multiterm_s_sheet_names_the_languages(terms, tmp_path):
    header, first, second, _ = rows_of(terms, "multiterm", tmp_path)
    assert list(zip(header, first, second, strict=True)) == [
        ("Status", "accepted", None),
        ("Note", "One <line>\nand another", None),
        ("client id", "007", None),
        ("Chinese", "荷电状态", "风力机"),
        ("Chinese definition", DEFINITION, None),
        ("Chinese definition source", "a.pdf, p. 3", None),
        ("Chinese context", "荷电状态过低。", None),
        ("Chinese", "SOC", None),
        ("English", "state of charge", "wind turbine"),
        ("English definition", None, None),
        ("English definition source", None, None),
        ("English context", None, "A wind turbine turns."),
        ("English", "charge level", "WT"),
    ]


def test_memoq_s_sheet_has_its_headings(terms, tmp_path):
    header, first, *_ = rows_of(terms, "memoq", tmp_path)
    assert list(zip(header, first, strict=True))[:7] == [
        ("Entry_Note", "One <line>\nand another\nclient id: 007"),
        ("Chinese_PRC_Def", f"{DEFINITION} (a.pdf, p. 3)"),
        ("Chinese_PRC", "荷电状态"),
        ("Term_Example", "荷电状态过低。"),
        ("Chinese_PRC", "SOC"),
        ("English_Def", None),
        ("English", "state of charge"),
    ]
    assert "Chinese_Taiwan" in rows_of(pd.DataFrame({"term": ["專利權"]}), "memoq", tmp_path)[0]
    with pytest.raises(GraphtermError, match=r"name an \.xlsx"):
        write_terms(terms, tmp_path / "t.csv", format="memoq")


def test_omegat_s_glossary_has_three_columns_on_every_line(terms, tmp_path):
    write_terms(terms, tmp_path / "t.txt", format="omegat")
    lines = (tmp_path / "t.txt").read_text("utf-8").splitlines()
    comment = f"{DEFINITION} (a.pdf, p. 3) | One <line> and another | client id: 007"
    assert [line.split("\t") for line in lines] == [
        *(
            [s, t, comment]
            for s in ("荷电状态", "SOC")
            for t in ("state of charge", "charge level")
        ),
        *([source, "风力机", "A wind turbine turns."] for source in ("wind turbine", "WT")),
        [" #include", "", "Use #include."],
    ]
