"""Translation memories, in the shapes that their specifications and the tools give them."""

import gzip
import json
import warnings
from xml.sax.saxutils import escape

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphterm.corpus import limits
from graphterm.corpus.translations import read_units
from graphterm.errors import GraphtermError, GraphtermWarning

ROTOR = ("风轮带动主轴。", "The rotor turns the main shaft.")
BRAKE = ("松开制动器。", "Release the brake.")


@pytest.fixture
def units(tmp_path):
    """The pairs of a file with this name and content, which must give no other warning."""

    def read(name, content, *, skipped=None):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        with warnings.catch_warnings(record=True, action="always") as caught:
            pairs = read_units(path)
        assert [str(w.message).split(": ")[1] for w in caught] == (
            [f"skipped {skipped} units"] if skipped else []
        )
        return pairs

    return read


def tu(*sides, attribute="xml:lang"):
    tuvs = (f'<tuv {attribute}="{code}"><seg>{text}</seg></tuv>' for code, text in sides)
    return f'<tu><prop type="x-Context">0, 0</prop><note>a remark</note>{"".join(tuvs)}</tu>'


def tmx(*body, encoding="utf-8"):
    return (
        f'<?xml version="1.0" encoding="{encoding}"?>\n<!DOCTYPE tmx SYSTEM "tmx14.dtd">\n'
        f'<tmx version="1.4"><header srclang="*all*"/><body>{"".join(body)}</body></tmx>'
    )


def xliff(body, languages='source-language="en-US" target-language="zh-CN"'):
    return (
        '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2" xmlns:mq="MQXliff" '
        'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0">'
        f"<file {languages}><body>{body}</body></file></xliff>"
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gb18030"])
def test_tmx_in_any_encoding_and_either_direction(units, encoding):
    body = tu(("en", ROTOR[1]), ("zh", ROTOR[0])), tu(("zh", BRAKE[0]), ("en", BRAKE[1]))
    assert units("a.tmx", tmx(*body, encoding=encoding).encode(encoding)) == [ROTOR, BRAKE]


@pytest.mark.parametrize(
    ("zh", "en"),
    [
        *(("ZH-CN", "EN-US"), ("zh_Hans_CN", "en_GB"), ("zho-TW", "eng"), ("chi", "ENU")),
        *(("Chinese (PRC)", "English (United States)"), ("中文", "英语"), ("cmn-Hant", "en-IN")),
        *(("", ""), ("2052", "1033"), ("und", "en"), ("en", "zh"), ("en", "en")),
    ],
)
@pytest.mark.parametrize("attribute", ["xml:lang", "lang"])
def test_language_codes_in_any_spelling_missing_or_wrong(units, zh, en, attribute):
    assert units("a.tmx", tmx(tu((en, ROTOR[1]), (zh, ROTOR[0]), attribute=attribute))) == [ROTOR]


def test_third_languages_are_passed_over_and_simplified_comes_first(units):
    others = ("de", "Der Rotor."), ("ja", "主軸回転"), ("zh-TW", "風輪帶動主軸。")
    whole = tu(*others, ("zh-CN", ROTOR[0]), ("en", ROTOR[1]))
    memory = tmx(whole, tu(*others), tu(("ja", "主軸"), ("en", "shaft")))
    assert units("a.tmx", memory, skipped="2 of 3") == [ROTOR]


def test_a_copy_of_the_source_is_no_translation(units):
    copies = [tu(("en", text), ("zh", text)) for text in (*ROTOR, "运行 apt-get dist-upgrade")]
    assert units("a.tmx", tmx(*copies), skipped="3 of 3") == []


def test_either_language_may_quote_the_other(units):
    pairs = [("“轴”是一个字。", "The word 轴 is one character."), ("见 apt-get upgrade", "See it")]
    body = [tu(("", en), ("", zh)) for zh, en in pairs]
    assert units("a.tmx", tmx(*body)) == pairs


@pytest.mark.parametrize(
    ("segment", "text"),
    [
        ('<bpt i="1">&lt;b&gt;</bpt>R<ept i="1">&lt;/b&gt;</ept>otor <hi>hub</hi>', "Rotor hub"),
        ('<it pos="begin">{\\b </it>rotor<ut>}</ut><ph x="1"/>', "rotor"),
        ('rotor <ph>&lt;img src="a.png"&gt;</ph> hub', "rotor […] hub"),
        ("Move %2$s by {0} to %(hub)s, at 5% of it", "Move […] by […] to […], at 5% of it"),
        ("rotor<ph>&lt;br/&gt;</ph>hub", "rotor\nhub"),
        ('<ph>&lt;img alt="<sub>A hub</sub>"&gt;</ph>The rotor', "The rotor\nA hub"),
        ("rotor\n      hub<!-- check -->", "rotor hub"),
        ("<![CDATA[<p>The <a href='x'>rotor</a> &amp; hub</p>]]>", "The rotor & hub"),
        ("if a &lt; b &amp; c&nbsp;d", "if a < b & c d"),
        ("yaw&#x1E;drive&#xB;mo\x1ftor", "yaw-drive motor"),
    ],
)
def test_inline_code_is_not_text(units, segment, text):
    assert units("a.tmx", tmx(tu(("en", segment), ("zh", "风轮")))) == [("风轮", text)]


def test_xliff_suggestions_are_not_the_translation(units):
    suggestion = "<alt-trans><source>Brake.</source><target>制动。</target></alt-trans>"
    body = f"""<group><trans-unit id="1"><source>The <g id="1">rotor</g> turns the main shaft.
        </source><target>风<bx id="1"/>轮<ex id="1"/>带动主轴。</target>{suggestion}</trans-unit>
        <trans-unit id="2"><source>Brake it.</source>{suggestion}</trans-unit></group>
        <trans-unit id="3"><source>Stop it.</source><target state="needs-review-translation"
        state-qualifier="fuzzy-match">启动。</target></trans-unit>"""
    assert units("a.xlf", xliff(body), skipped="2 of 3") == [ROTOR]


def test_each_file_of_an_xliff_has_its_own_languages(units):
    files = [
        f'<file source-language="{code}" target-language="zh"><body><trans-unit id="1">'
        f"<source>{text}</source><target>风轮</target></trans-unit></body></file>"
        for code, text in (("fr", "hélice"), ("en", "rotor"))
    ]
    assert units("a.xliff", f"<xliff>{''.join(files)}</xliff>", skipped="1 of 2") == [
        ("风轮", "rotor")
    ]


def test_sdlxliff_pairs_segments_by_id_and_accepts_changes(units):
    body = f"""<trans-unit id="0" translate="no"><source><x id="1"/></source></trans-unit>
        <trans-unit id="1"><source>All of it.</source><seg-source><g id="1">
        <mrk mtype="seg" mid="1">{ROTOR[1]}</mrk> <mrk mtype="seg" mid="2">{BRAKE[1]}</mrk></g>
        <mrk mtype="seg" mid="3">Wait.</mrk><mrk mtype="seg" mid="4">Stop.</mrk></seg-source>
        <target><mrk mtype="seg" mid="2">松开<mrk mtype="x-sdl-deleted">刹车</mrk><mrk
        mtype="x-sdl-added">制动器</mrk>。</mrk><mrk mtype="seg" mid="1">{ROTOR[0]}</mrk>
        <mrk mtype="seg" mid="3"/><mrk mtype="seg" mid="4">启动。</mrk></target><sdl:seg-defs>
        <sdl:seg id="1" conf="Translated" origin="tm" percent="80"/>
        <sdl:seg id="4" conf="Draft" origin="tm" percent="80"/></sdl:seg-defs></trans-unit>"""
    assert units("a.docx.sdlxliff", xliff(body), skipped="2 of 4") == [ROTOR, BRAKE]


def test_a_target_without_segments_goes_with_the_whole_source(units):
    body = """<trans-unit id="1"><source>Stop. Wait.</source><seg-source><mrk mtype="seg" mid="1">
        Stop.</mrk><mrk mtype="seg" mid="2">Wait.</mrk></seg-source><target>停机等待。</target>
        </trans-unit>"""
    assert units("a.xlf", xliff(body, "")) == [("停机等待。", "Stop. Wait.")]


def test_mqxliff_matches_and_deletions_are_not_read(units):
    match = "<mq:insertedmatch><source>Go.</source><target>走。</target></mq:insertedmatch>"
    body = f"""<trans-unit id="1" mq:status="ManuallyConfirmed" mq:percent="75">{match}
        <source><bpt id="1">{{}}</bpt>Release<ept id="1">{{}}</ept> the brake.</source>
        <target>松开<mrk mtype="x-mq-tc" mq:tctype="del">刹车</mrk>制动器。</target></trans-unit>
        <trans-unit id="2" mq:status="PreTranslated" mq:percent="75"><source>Stop.</source>
        <target>走。</target>{match}</trans-unit>"""
    assert units("a.mqxliff", xliff(body), skipped="1 of 2") == [BRAKE]


def test_xliff_2(units):
    text = f"""<xliff xmlns="urn:oasis:names:tc:xliff:document:2.0" version="2.0" srcLang="zh-Hans"
        trgLang="en" xmlns:mtc="urn:oasis:names:tc:xliff:matches:2.0"><file id="f"><unit id="1">
        <mtc:matches><mtc:match ref="#1"><source>走。</source><target>Go.</target></mtc:match>
        </mtc:matches><originalData><data id="d">&lt;b&gt;</data></originalData>
        <segment><source><pc id="1" dataRefStart="d">风轮</pc>带动主轴。</source>
        <target><sc id="1"/>The <sm id="m"/>rotor<em startRef="m"/> turns the main shaft.</target>
        </segment><ignorable><source> </source></ignorable>
        <segment><source>{BRAKE[0]}</source><target>{BRAKE[1]}</target></segment></unit>
        <unit id="2"><segment><source>等待。</source></segment></unit></file></xliff>"""
    assert units("a.xlf", text, skipped="1 of 3") == [ROTOR, BRAKE]


PO = r"""msgid ""
msgstr "Language: zh_CN\nPlural-Forms: nplurals=1; plural=0;\n"

#: main.c:1
msgctxt "manual"
msgid ""
"The rotor turns "
"the main shaft."
msgstr "风轮带动主轴。"

#, c-format
msgid "Found %d \"blade\""
msgid_plural "Found %d \"blades\""
msgstr[0] "找到 %d 个叶片"

msgid "Main _shaft"
msgstr "主轴(_S)"

#, fuzzy
#| msgid "Start"
msgid "Stop"
msgstr "启动"

msgid "Wait"
msgstr ""

#~ msgid "Old"
#~ msgstr "旧"
"""


def test_po(units):
    expected = [ROTOR, ("找到 […] 个叶片", 'Found […] "blade"'), ("主轴", "Main shaft")]
    assert units("a.po", PO, skipped="2 of 5") == expected
    assert units("a.po.gz", gzip.compress(PO.encode("gbk")), skipped="2 of 5") == expected
    assert units("a.po", PO.replace("zh_CN", "ja"), skipped="5 of 5") == []
    assert units("a.po", f'msgid "{BRAKE[0]}"\nmsgstr "{BRAKE[1]}"') == [BRAKE]


@pytest.mark.parametrize(
    "header",
    [
        *("id,de,en,zh\n", "No.,Deutsch,English (US),简体中文\n", "key,text_de,text_en,text_zh\n"),
        *("Manual\n\nID,Note,Source,Target\n", "序号,备注,原文,译文\n", "n,x,英文句子,中文\n"),
        "id,de,Source (en-GB),Target (zh-Hans)\n",
    ],
)
def test_headed_tables(units, header):
    rows = [f"{n},Ein ziemlich langer Satz Nummer {n}.,{en},{zh}\n" for n, (zh, en) in
            enumerate([ROTOR, ("", "Wait."), BRAKE])]  # fmt: skip
    assert units("a.csv", header + "".join(rows), skipped="1 of 3") == [ROTOR, BRAKE]


def test_a_table_with_no_header(units):
    text = "".join(f"manual.step_{n}\t{zh}\t{en}\n" for n, (zh, en) in enumerate([ROTOR, BRAKE]))
    assert units("a.tsv", text) == [ROTOR, BRAKE]


@pytest.mark.parametrize(
    "value",
    [
        [{"translation": {"zh": zh, "en": en}} for zh, en in (ROTOR, BRAKE)],
        {"data": [{"src": en, "tgt": zh} for zh, en in (ROTOR, BRAKE)]},
        {"zh": [ROTOR[0], BRAKE[0]], "en": [ROTOR[1], BRAKE[1]]},
        [{"title_zh": ROTOR[0], "body_zh": BRAKE[0], "title_en": ROTOR[1], "body_en": BRAKE[1]}],
    ],
)
def test_json(units, value):
    assert units("a.json", json.dumps(value)) == [ROTOR, BRAKE]


def test_a_workbook_names_the_sheets_that_it_skips(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Delivered on Monday"])
    for pair in (ROTOR, BRAKE):
        sheet = book.create_sheet()
        sheet.append(["中文", "English"])
        sheet.append(pair)
    book.save(tmp_path / "a.xlsx")
    with pytest.warns(GraphtermWarning, match="no column for each language: Sheet$"):
        assert read_units(tmp_path / "a.xlsx") == [ROTOR, BRAKE]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "风轮\trotor"),
        ("a.csv", f"id,text,label\na1,{ROTOR[0]},good\na2,{BRAKE[0]},good\na3,等待。,good"),
        ("a.csv", f"author,text\nLi Wei,{ROTOR[0] * 9}\nWang Fang,{BRAKE[0] * 9}"),
        ("a.csv", "source,target\nA long text.,A summary.\n"),
        ("a.csv", "term,score,frequency,documents,translation\n风轮,1,2,1,rotor\n"),
        ("a.json", "[]"),
        ("a.csv", ""),
    ],
)
def test_other_files_are_no_memories(units, name, content):
    assert units(name, content) is None


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.tmx", tmx(tu(("en", "a"), ("zh", "轴")))[:-9], "damaged, or not a TMX"),
        ("a.tmx", "<html/>", "not TMX or XLIFF"),
        ("a.xlf", '<!DOCTYPE xliff [<!ENTITY a "b">]><xliff/>', "declares XML entities"),
        ("a.tmx", tmx(tu(("en", "&product;"))), "line 3: unknown &product;"),
        ("a.po", 'msgid "a"\nnonsense', r"not a PO file .*line 2"),
    ],
)
def test_a_broken_memory_is_named_in_one_line(units, name, content, cause):
    with pytest.raises(GraphtermError, match=f"^[^\n]*{name}: [^\n]*{cause}[^\n]*$"):
        units(name, content)


def test_the_size_limit_holds(units, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 100)
    with pytest.raises(GraphtermError, match="more than the limit"):
        units("a.tmx", tmx(tu(("en", ROTOR[1]), ("zh", ROTOR[0]))))


@settings(max_examples=20, derandomize=True, deadline=None)
@given(
    pairs=st.lists(
        st.tuples(st.text("风轮𠀀&<", max_size=9), st.text("ab&>'\"é", max_size=9)), max_size=4
    )
)
def test_units_come_back_whole_across_the_parsers_chunks(tmp_path_factory, pairs):
    pairs = [(f"第{n}轴{zh}", f"x{n}{en}") for n in range(300) for zh, en in [*pairs, ("", "")]]
    path = tmp_path_factory.mktemp("memory") / "a.tmx"
    path.write_text(tmx(*(tu(("en", escape(en)), ("zh", escape(zh))) for zh, en in pairs)), "utf-8")
    assert read_units(path) == pairs


def test_cells_that_name_languages_are_no_header(units):
    rows = "".join(f"en,zh,{en},{zh}\n" for zh, en in (ROTOR, BRAKE, ROTOR))
    assert units("a.csv", rows) == [ROTOR, BRAKE, ROTOR]


def test_a_memory_is_a_document_in_each_language(read):
    memory = tmx(tu(("en", ROTOR[1]), ("de", "Rotor."), ("zh", ROTOR[0])), tu(("en", BRAKE[1])))
    assert read("a.tmx", memory) == {"a.tmx:en": f"{ROTOR[1]}\n\n{BRAKE[1]}", "a.tmx:zh": ROTOR[0]}
    assert read("a.pot", 'msgid "Main shaft"\nmsgstr ""') == {"a.pot:en": "Main shaft"}
    with pytest.warns(GraphtermWarning, match="1 of 2 units with no Chinese or English"):
        assert read("a.tmx", tmx(tu(("de", "Rotor")), tu(("zh", "风轮")))) == {"a.tmx:zh": "风轮"}


@pytest.mark.filterwarnings("ignore:.*read the column")
@pytest.mark.parametrize(
    ("table", "text"),
    [
        ("Project,Manual\nEnglish,中文\nMain shaft,主轴", "Main shaft\n\n主轴"),
        ("by_en,by_zh,body_en,body_zh\nLi Wei,李伟,Stop,停机。", "Stop\n\n停机。"),
        (
            "source,translation\nManual,Release the brake of the rotor.",
            BRAKE[1][:-1] + " of the rotor.",
        ),
    ],
)
def test_both_languages_of_a_table_are_its_text(read, table, text):
    assert list(read("a.csv", table).values()) == [text]
