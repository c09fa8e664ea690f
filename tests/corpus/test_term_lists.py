import json

import pytest

from graphterm import GraphtermError, GraphtermWarning, Settings
from graphterm.candidates.chunks import Delimiters
from graphterm.candidates.delimiter_file import read_delimiters
from graphterm.corpus import read_dictionary, read_examples, read_labels, read_terms
from graphterm.methods.lists import UserLists

pytestmark = pytest.mark.filterwarnings("error::graphterm.GraphtermWarning")

TERMS = ["齿轮箱", "yaw drive", "C++"]
TBX = """<tbx xmlns="urn:iso:std:iso:30042:ed-2"><text><body>{}</body></text></tbx>""".format(
    "".join(f"<conceptEntry><langSec><term>{t}</term></langSec></conceptEntry>" for t in TERMS)
)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("l.txt", " 齿轮箱\u3000\r\n\r\nyaw drive\r\nC++".encode("gbk")),
        ("l.txt", "齿轮箱\t30\nyaw drive\t2\nC++\t1\n".encode("utf-16")),
        ("l.txt", '"齿轮箱"\n"yaw drive"\n"C++"\n'),
        ("l.txt", "齿轮箱\0\n\x1b[32myaw drive\x1b[0m\nC++\n"),
        ("l.txt", "1. 齿轮箱\n2. yaw drive\n3. C++\n"),
        ("l.md", "```\n- 齿轮箱\n- yaw drive\n- C++\n```\n"),
        ("l.csv", "齿轮箱\nyaw drive\nC++\n"),
        ("l.csv", "**齿轮箱**\n<i>yaw</i> drive<sup>1</sup>&nbsp;\nC++\n"),
        ("l.csv", "```csv\nterm\n齿轮箱\nyaw drive\nC++\n```\n"),
        ("l.csv", "Glossary\n\nno;Term;note\n1;齿轮箱;a\n2;yaw drive;b\n3;C++;c\n"),
        ("l.csv", "1,齿轮箱,0.9\n2,yaw drive,0.5\n3,C++,0.1\n"),
        ("l.xlsx", {"s": [["术语", "说明"], *[[term, "略"] for term in TERMS]]}),
        ("l.json", json.dumps(TERMS)),
        ("l.json", json.dumps({"terms": TERMS})),
        ("l.json", json.dumps({"terms": [{"term": term} for term in TERMS]})),
        ("l.tbx", TBX),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 9 else "",
)
def test_a_list_in_any_shape(save, name, content):
    assert read_terms(save(name, content)) == TERMS


@pytest.mark.parametrize("entries", [["the", "term", "total"], ['"', ",", '"', "-"], ["1. a", "b"]])
def test_a_plain_list_keeps_what_looks_like_layout(save, entries):
    assert read_terms(save("l.txt", "\n".join(entries))) == entries


def test_a_few_quoted_lines_lose_their_quotes_only_if_a_spreadsheet_needed_them(save):
    path = save("l.txt", '齿轮箱\n"三农"\n"1,2-二氯乙烷"\nC++\n')
    assert read_terms(path) == ["齿轮箱", '"三农"', "1,2-二氯乙烷", "C++"]


@pytest.mark.parametrize("last", ["Total,12", "合计：,12", "TOTAL,"])
def test_a_total_is_no_term(save, last):
    with pytest.warns(GraphtermWarning, match="skipped the last row"):
        assert read_terms(save("l.csv", f"term,n\n叶片,5\n轮毂,7\n{last}\n")) == ["叶片", "轮毂"]


def test_a_total_is_no_delimiter(save):
    path = save("d.csv", "word,predecessor,successor\n的,1.2E+01,0E+01\n是,0,7\nTotal,12,7\n")
    with pytest.warns(GraphtermWarning, match="skipped the last row"):
        assert read_delimiters(path) == Delimiters(frozenset("的"), frozenset("是"))


def test_total_can_be_a_term(save):
    assert read_terms(save("l.csv", "term,example\nsum,A sum.\ntotal,A total.\n"))[-1] == "total"
    assert read_labels(save("l.csv", "term,label\nsum,1\ntotal,0\n"))["total"] is False


def test_an_empty_list_and_a_title_are_named(save):
    with pytest.warns(GraphtermWarning, match="holds no terms"):
        assert read_terms(save("l.csv", "term,score\n")) == []
    with pytest.warns(GraphtermWarning, match="above the heading 'term': Glossary"):
        assert read_terms(save("l.csv", "Glossary\nterm\n叶片\n")) == ["叶片"]


def test_variants_examples_and_guarded_cells(save):
    path = save("l.csv", "term,variants,example\n叶片,葉片|叶 片,'=叶片结冰。\n'-ase,,\n")
    assert read_terms(path) == ["叶片", "-ase"]
    assert read_terms(path, variants=True) == ["叶片", "葉片", "叶 片", "-ase"]
    assert read_examples(path) == {"叶片": "=叶片结冰。"}


def test_jieba_dictionary(save):
    path = save("d.txt", "齿轮箱 30 n\n轮毂 5\n塔筒 n\nneural net\n")
    assert read_dictionary(path) == ["齿轮箱", "轮毂", "塔筒", "neural net"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("l.csv", "term,label\n叶片,1\nin the,0\n"),
        ("l.csv", "label;term\n1,00;叶片\n0E+00;in the\n"),
        ("l.csv", "叶片,是\nin the,否。\n"),
        ("l.txt", "叶片 yes\nin the NO\n"),
        ("l.txt", '"叶片"\t"1"\n"in the"\t"-1"\n'),
        ("l.xlsx", {"s": [["术语", "标签"], ["叶片", True], ["in the", 0.0]]}),
        ("l.jsonl", '{"term": "叶片", "label": true}\n{"term": "in the", "label": 0}'),
    ],
)
def test_labels(save, name, content):
    assert read_labels(save(name, content)) == {"叶片": True, "in the": False}


@pytest.mark.parametrize("first", ["轮毂,n/a", "轮毂,"])
def test_a_first_row_with_no_label_is_named(save, first):
    with pytest.warns(GraphtermWarning, match="轮毂"):
        assert read_labels(save("l.csv", f"{first}\n叶片,1\n的,0\n")) == {"叶片": True, "的": False}


@pytest.mark.parametrize(
    ("reader", "name", "content", "cause"),
    [
        (read_terms, "l.csv", "part,maker\nblade,Acme\n", "none is headed `term`"),
        (read_terms, "l.json", '[{"name": "叶片"}]', "`term` key"),
        (read_terms, "l.docx", "PK", "save it as TXT"),
        (read_terms, "l.tbx", "<html/>", "not a TBX file"),
        (read_labels, "l.csv", "term,label\n叶片,10\n", "叶片 is '10'; write 1 or 0"),
        (read_labels, "l.csv", "term,label\n叶片,1\n叶片,0\n", "both ways"),
        (read_labels, "l.csv", "label\n1\n0\n", "no column of terms"),
    ],
)
def test_lists_that_cannot_be_read(save, reader, name, content, cause):
    with pytest.raises(GraphtermError, match=f"{name}: .*{cause}"):
        reader(save(name, content))


def test_the_encoding_setting_reaches_the_lists(save):
    path = save("l.txt", "石墨".encode("gbk"))  # too short for detection
    lists = UserLists.read(Settings(encoding="gbk", accept=path, dictionary=path))
    assert lists.accept == lists.dictionary == ["石墨"]


def test_a_table_of_numbers_is_no_list(save):
    with pytest.raises(GraphtermError, match=r"l\.csv: holds numbers, and no column of terms"):
        read_terms(save("l.csv", "count\n30\n2\n"))
