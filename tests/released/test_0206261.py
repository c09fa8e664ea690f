"""What users stored with release 0206261 opens whole. The expected values are that release's."""

import json
import tomllib
from pathlib import Path

import pytest

import graphterm
from graphterm.api.config import load_settings
from graphterm.cli import main

FILES = Path(__file__).with_name("0206261")
TERMS = [
    "光伏组件",
    "电池管理系统",
    "光伏电站",
    "逆变器",
    "电池",
    "太阳能电池",
    "荷电状态",
    "储能系统",
]
each_list = pytest.mark.parametrize("name", ["terms.csv", "terms.xlsx", "terms.tbx", "terms.json"])


def stored(name):
    return json.loads((FILES / name).read_text("utf-8"))


@pytest.fixture(scope="module")
def sample():
    candidates = [*TERMS, "叶片"]
    return graphterm.extract(graphterm.sample_corpus(), method="cd", candidates=candidates)


@each_list
@pytest.mark.parametrize("role", ["known", "reject"])
def test_a_list_takes_out_all_its_terms(sample, name, role):
    assert set(TERMS) < set(sample.terms["term"])
    assert sample.rescore(**{role: FILES / name}).terms["term"].tolist() == ["叶片"]


@each_list
def test_a_list_brings_in_all_its_terms(sample, name):
    result = sample.rescore(candidates=["叶片"], accept=FILES / name)
    assert set(result.terms["term"]) == {*TERMS, "叶片"}


@each_list
def test_a_list_is_evaluated_in_its_order_with_its_variants(name, tmp_path, capsys):
    gold = tmp_path / "gold.txt"
    gold.write_text("BMS\n储能系统\n", "utf-8")
    assert main(["evaluate", str(FILES / name), "--gold", str(gold), "--json"]) == 0
    (ranking,) = json.loads(capsys.readouterr().out)["rankings"].values()
    assert ranking["terms"] == 10
    assert ranking["figures"]["AP"] == pytest.approx((1 / 3 + 2 / 10) / 2, abs=1e-4)


def test_the_judges_workbook_gives_the_same_figures(capsys):
    assert main(["evaluate", str(FILES / "judged.xlsx"), "--json"]) == 0
    found, expected = json.loads(capsys.readouterr().out), stored("judged.json")
    assert {key: found[key] for key in expected} == expected


def test_delimiters_keep_their_sides(sample):
    result = sample.rescore(method="te-del", delimiters=FILES / "delimiters.tsv", candidates=None)
    delimiters = result.study.delimiters
    assert delimiters.predecessors == set("的和与在把由")
    assert delimiters.successors == set("的和与在时就")


@pytest.mark.parametrize("name", ["ftl-2010.toml", "relevance-2009.toml"])
def test_a_config_keeps_every_setting_and_runs(name):
    settings = load_settings(FILES / name, {})
    for key, value in tomllib.loads((FILES / name).read_text("utf-8")).items():
        assert getattr(settings, key) == (tuple(value) if isinstance(value, list) else value)
    result = graphterm.extract(graphterm.sample_corpus(), config=FILES / name, segmenter="jieba")
    assert "逆变器" in set(result.terms["term"])


@pytest.fixture(scope="module", params=["zh", "en"])
def refitted(request):
    documents = graphterm.sample_corpus(request.param)
    return request.param, graphterm.extract(documents, weights=FILES / "weights.json", top=50)


def test_weights_that_were_fitted_on_the_samples_find_their_terms(refitted):
    language, result = refitted
    gold = graphterm.sample_corpus(language).with_name(f"{language}-terms.txt")
    assert result.terms["term"].isin(gold.read_text("utf-8").splitlines()).mean() >= 0.8


def test_every_part_of_the_weights_counts(refitted, tmp_path):
    """A migration that dropped a part, or put the shipped one in its place, would show here."""
    language, result = refitted
    original = stored("weights.json")
    parts = [("networks", language, table) for table in original["networks"][language]]
    if language == "zh":  # the English sample has no glosses
        parts += [(part, name) for part in ("candidates", "shares") for name in original[part]]
    for number, (*outer, name) in enumerate(parts):
        weights = holder = stored("weights.json")
        for key in outer:
            holder = holder[key]
        holder[name] = shifted(holder[name])
        path = tmp_path / f"{number}.json"
        path.write_text(json.dumps(weights), "utf-8")
        assert not result.rescore(weights=path).terms.equals(result.terms), (*outer, name)


def shifted(value):
    if isinstance(value, dict):
        return {key: shifted(item) for key, item in value.items()}
    return [shifted(item) for item in value] if isinstance(value, list) else value + 0.3


ENGLISH = b"The dough rests.\nThe dough rises.\n"
CHINESE = "逆变器把直流电变成交流电。\n逆变器需要散热。\n"


@pytest.mark.filterwarnings("ignore::graphterm.GraphtermWarning")
@pytest.mark.parametrize(
    ("fingerprint", "files"),
    [
        ("f86926d9da656df6", {"a.txt": CHINESE.replace("\n", "\r\n").encode("gbk")}),
        ("692229655c649131", {"a.txt": ENGLISH, "copy.txt": ENGLISH}),
        ("8d17b95e0509d669", {"a.txt": ENGLISH, "b.txt": CHINESE.encode()}),
        ("b5ad6b33e7cb8ae5", {"a.txt": ENGLISH, "b.txt": "Ветер вращает лопасти.".encode()}),
        ("2b286015c5aa5ea2", {"a.md": b"# Dough\n\nThe *dough* rests.\n"}),
        ("2b286015c5aa5ea2", {"a.html": b"<h1>Dough</h1><p>The <b>dough</b> rests.</p>"}),
        ("9b31fea161236f3e", {"a.csv": b"id,text\n1,The dough rests.\n2,The dough rises.\n"}),
    ],
)
def test_documents_keep_the_key_of_their_stored_decisions(fingerprint, files, tmp_path, unpack):
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    graphterm.extract(tmp_path, method="cd").explore(tmp_path / "page.html")
    assert unpack((tmp_path / "page.html").read_text("utf-8"))["corpus"] == fingerprint


@pytest.mark.browser
def test_a_page_finds_the_decisions_that_the_browser_kept(sample, visit, tmp_path):
    sample.explore(tmp_path / "page.html")
    storage = json.dumps(stored("storage.json"))
    page = visit(tmp_path / "page.html", before=f"Object.assign(localStorage, {storage})")
    accepted, rejected = (
        set(page.locator(f"#rows .{verdict} .term").all_text_contents())
        for verdict in ("accepted", "rejected")
    )
    assert (accepted, rejected) == ({"光伏组件", "光伏电站"}, {"电池管理系统"})
