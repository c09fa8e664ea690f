import json

import pytest

from graphterm import GraphtermError, GraphtermWarning
from graphterm.corpus import read_labels, read_terms

pytestmark = pytest.mark.filterwarnings("error::graphterm.GraphtermWarning")

PAIRS = [("gearbox", "齿轮箱"), ("yaw drive", "偏航驱动"), ("rotor", "风轮")]
BOTH = sorted(term for pair in PAIRS for term in pair)


def lines(form):
    return "\n".join(form.format(en=en, zh=zh, n=n) for n, (en, zh) in enumerate(PAIRS, 1))


def termbase(source):
    terms = "<tig><term>rotor</term></tig><tig><term>wind wheel</term></tig>"
    entry = f"<termEntry><langSet>{terms}</langSet></termEntry>"
    return f"<martif><martifHeader><p>{source}</p></martifHeader><text>{entry}</text></martif>"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.txt", lines("{en}\t{zh}")),
        ("g.txt", lines("{n}\t{zh}\tnoun\t{en}")),
        ("g.txt", "English\t中文\n" + lines("{en}\t{zh}")),
        *[
            ("g.txt", lines(form))
            for form in ("{en} {zh}", "{zh}，{en}", "{en} = {zh}", "{zh}（{en}）")
        ],
        ("g.txt", lines("{n}. {en} - {zh}")),
        ("g.txt", lines("- {zh}: {en}")),
        ("g.md", "| English | 中文 |\n|---|---|\n" + lines("| {en} | {zh} |")),
        ("g.csv", lines("{en},{zh}")),
        ("g.csv", "Wind glossary\nen-US;zh-CN;note\n" + lines("{en};{zh};see part {n}")),
        ("g.csv", "序号,术语,英文名称,来源\n" + lines("{n},{zh},{en},手册")),
        ("g.csv", "term,translation,source\n" + lines("{en},{zh},manual")),
        ("g.csv", "Source,Target\n" + lines("{en},{zh}")),
        ("g.xlsx", {"s": [["English", "中文"], *PAIRS]}),
        (
            "g.xlsx",
            {"s": [["Term (EN)", "Chinese term"], *PAIRS[:2]], "t": [["英文", "中文"], PAIRS[2]]},
        ),
        ("g.json", json.dumps([{"en": en, "zh": zh} for en, zh in PAIRS])),
        ("g.json", json.dumps(dict(PAIRS))),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 9 else "",
)
def test_both_languages_of_a_glossary_are_terms(save, name, content):
    assert sorted(read_terms(save(name, content))) == BOTH


def test_categories_codes_and_definitions_are_no_translations(save):
    terms = [zh for _, zh in PAIRS]
    assert read_terms(save("g.txt", lines("{zh}\tnoun"))) == terms
    for form in ("{zh}\tT00{n}", "{zh}\tThe {en} is a part."):
        with pytest.warns(GraphtermWarning, match="read one column"):
            assert read_terms(save("g.txt", lines(form))) == terms


def test_terms_of_both_scripts_are_not_split(save):
    terms = ["DNA 聚合酶", "B+ 树", "Java 虚拟机"]
    assert read_terms(save("g.txt", "\n".join(terms))) == terms
    labels = save("l.txt", "齿轮箱 true\n风轮 true\n以及 false\nyaw drive true")
    assert len(read_labels(labels)) == 4


def test_synonyms_are_terms(save):
    assert read_terms(save("g.tbx", termbase("Acme"))) == ["rotor", "wind wheel"]
    table = save("g.csv", "术语,同义词,English\n风轮,叶轮；转轮,rotor; wind wheel\n")
    assert read_terms(table) == ["风轮", "叶轮", "转轮", "rotor", "wind wheel"]


def test_a_row_of_a_ranking_is_one_term(save):
    ranking = save("r.tbx", termbase("Terms extracted by graphterm"))
    assert read_terms(ranking) == ["rotor"]
    assert read_terms(ranking, variants=True) == ["rotor", "wind wheel"]
    assert read_terms(save("r.csv", "term,score,translation\nrotor,2,风轮\n")) == ["rotor"]


def test_a_list_to_measure_by_gives_one_column(save):
    with pytest.warns(GraphtermWarning, match="read one column"):
        gold = read_terms(save("g.txt", lines("{en}\t{zh}")), variants=True)
    assert gold == [en for en, _ in PAIRS]
    with pytest.raises(GraphtermError, match="none is headed `term`"):
        read_terms(save("g.csv", "English,中文\n" + lines("{en},{zh}")), variants=True)


def test_a_title_above_a_glossary_with_no_header_is_no_entry(save):
    for name, content in (
        ("g.txt", "Wind glossary\n" + lines("{en}\t{zh}")),
        ("g.xlsx", {"s": [["Wind glossary"], *PAIRS]}),
    ):
        with pytest.warns(GraphtermWarning, match="above the glossary's two columns: Wind"):
            assert sorted(read_terms(save(name, content))) == BOTH
