"""`graphterm pairs` and `graphterm.pairs`, on the sample and on what can be made from it."""

import os
import random
import shutil
import subprocess
import sys
from xml.sax.saxutils import escape

import networkx as nx
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import graphterm
from graphterm import GraphtermError, GraphtermWarning
from graphterm.bilingual import projection
from graphterm.cli import main
from graphterm.termbase import read_termbase

ZH, EN = graphterm.sample_corpus("translation"), graphterm.sample_corpus("en")
NAMES = sorted(path.name for path in ZH.iterdir())
RIGHT = {
    "面团": "dough",
    "面筋网络": "gluten network",
    "二氧化碳": "carbon dioxide",
    "基础发酵": "bulk fermentation",
    "黑麦面粉": "rye flour",
    "面包心": "crumb",
    "破损淀粉": "damaged starch",
}


def text(folder, number):
    return (folder / NAMES[number]).read_text(encoding="utf-8")


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return folder


def english_for(found, terms=RIGHT):
    english = dict(zip(found.terms["zh"], found.terms["en"], strict=True))
    return {term: english.get(term) for term in terms}


@pytest.fixture(scope="module")
def sample():
    return graphterm.pairs([ZH, EN])


@pytest.fixture(scope="module")
def units(sample):
    return list(zip(sample.units["zh"], sample.units["en"], strict=True))


def test_the_sample_gives_its_terms_with_examples_that_hold_them(sample):
    assert english_for(sample) == RIGHT
    assert sample.documents == [(f"translation/{name}", f"en/{name}") for name in NAMES]
    table = sample.terms.set_index("zh")
    for zh, en in RIGHT.items():
        assert zh in table.loc[zh, "zh_example"]
        assert en in table.loc[zh, "en_example"].lower()
    chinese, english = ("".join(text(folder, n) for n in range(6)) for folder in (ZH, EN))
    assert table.loc["二氧化碳", "zh_frequency"] == chinese.count("二氧化碳")
    assert table.loc["二氧化碳", "en_frequency"] == english.lower().count("carbon dioxide")
    assert table["confidence"].between(0.5, 1).all()
    assert table["score"].is_monotonic_decreasing


def test_a_split_sentence_is_one_unit(units):
    [(zh, en)] = [unit for unit in units if unit[0].startswith("这种破损淀粉")]
    assert zh.count("。") == 2
    assert en.endswith("maltose and other sugars.")


def test_inconsistent_translation_shows(units):
    assert "面包瓤" in graphterm.pairs(units=units).terms.set_index("zh").loc["面包心", "other_zh"]
    changed = [
        (zh, en.replace("crust", "rind") if n > 120 else en) for n, (zh, en) in enumerate(units)
    ]
    row = graphterm.pairs(units=changed).terms.set_index("zh").loc["表皮"]
    assert {row["en"], row["other_en"].split(" (")[0]} == {"crust", "rind"}


def test_documents_are_paired_by_content_and_a_stray_is_named(tmp_path):
    files = {f"甲{n}.txt": text(ZH, n) for n in range(6)}
    write(tmp_path, files | {f"b{9 - n}.txt": text(EN, n) for n in range(5)})
    with pytest.warns(GraphtermWarning, match="no translation found for 甲5.txt$"):
        found = graphterm.pairs(tmp_path)
    assert found.documents == [(f"甲{n}.txt", f"b{9 - n}.txt") for n in range(5)]


def test_content_overrules_names_that_were_swapped(tmp_path):
    order = [1, 0, 2, 3, 4, 5]
    write(tmp_path, {f"zh/{n}.txt": text(ZH, n) for n in range(6)})
    write(tmp_path, {f"en/{n}.txt": text(EN, order[n]) for n in range(6)})
    assert graphterm.pairs(tmp_path).documents == [
        (f"zh/{n}.txt", f"en/{order[n]}.txt") for n in range(6)
    ]


def test_passages_may_be_dropped_on_either_side(tmp_path, units):
    zh, en = ("\n".join(text(folder, n) for n in range(6)).split("\n\n") for folder in (ZH, EN))
    write(
        tmp_path, {"a.txt": "\n\n".join(zh[:5] + zh[8:]), "b.txt": "\n\n".join(en[:20] + en[22:])}
    )
    found = graphterm.pairs(tmp_path).units
    right = set(units).intersection(zip(found["zh"], found["en"], strict=True))
    assert len(right) >= max(0.93 * len(found), 105)


def test_one_document_may_alternate_between_the_languages(tmp_path):
    halves = ("\n".join(text(folder, n) for n in range(6)).split("\n\n") for folder in (ZH, EN))
    write(tmp_path, {"a.txt": "\n\n".join(p for both in zip(*halves, strict=True) for p in both)})
    assert english_for(graphterm.pairs(tmp_path)) == RIGHT


def test_unrelated_documents_are_refused(tmp_path):
    with pytest.raises(GraphtermError, match="do not translate each other"):
        graphterm.pairs([graphterm.sample_corpus("zh"), EN])
    write(tmp_path, {"a.zh.txt": text(ZH, 0), "a.en.txt": text(EN, 1)})
    with pytest.raises(GraphtermError, match=r"do not translate each other.*a\.zh\.txt"):
        graphterm.pairs(tmp_path)


def test_a_memory_whose_units_do_not_match_is_refused(units):
    zh, en = map(list, zip(*units, strict=True))
    for wrong in (en[1:] + en[:1], random.Random(0).sample(en, len(en))):
        with pytest.raises(GraphtermError, match="do not translate each other"):
            graphterm.pairs(units=zip(zh, wrong, strict=True))


def test_a_memory_gives_what_its_units_give(tmp_path, units):
    body = "".join(
        f'<tu><tuv xml:lang="EN-US"><seg>{escape(en)}</seg></tuv>'
        f'<tuv xml:lang="zh_CN"><seg>{zh}</seg></tuv></tu>'
        for zh, en in units
    )
    (tmp_path / "m.tmx").write_text(f"<tmx><header/><body>{body}</body></tmx>", encoding="utf-16")
    (tmp_path / "cover.png").write_bytes(b"\x89PNG")
    with pytest.warns(GraphtermWarning, match="cover.png"):
        found = graphterm.pairs(tmp_path)
    assert list(zip(found.units["zh"], found.units["en"], strict=True)) == units
    assert english_for(found) == RIGHT


def test_a_copied_unit_is_no_second_witness(units):
    once, often = graphterm.pairs(units=units), graphterm.pairs(units=units + units[:1] * 300)
    assert len(often.units) == len(units) + 300
    for found in (once, often):
        assert found.graph().edges["面粉", "flour"]["uses"] < 30


def test_shards_each_keep_their_own_units(units, monkeypatch):
    monkeypatch.setattr(projection, "_SHARD_CELLS", 9000)
    assert english_for(graphterm.pairs(units=units), ["面团", "酵母", "淀粉"]) == {
        "面团": "dough",
        "酵母": "yeast",
        "淀粉": "starch",
    }


def test_chinese_alone_is_paired_by_its_glosses(tmp_path):
    content = """函数可以返回闭包（closure）。闭包能捕获变量。
我们使用支持向量机（support vector machine，简称SVM）来分类。支持向量机很快。
这种方法称为“梯度下降”(gradient descent)。颜色（red, green）和结果（see below）另见附录。"""
    table = graphterm.pairs(write(tmp_path, {"a.txt": content})).terms.set_index("zh")
    assert table["en"].to_dict() == {
        "闭包": "closure",
        "支持向量机": "support vector machine",
        "梯度下降": "gradient descent",
    }
    assert table.loc["支持向量机", "en_variants"] == "SVM"
    assert table.loc["闭包", "zh_example"] == "函数可以返回闭包（closure）。"


def test_one_language_without_glosses_is_refused(tmp_path):
    with pytest.raises(GraphtermError, match="no Chinese text"):
        graphterm.pairs(EN)
    with pytest.raises(GraphtermError, match="no English text, and no glosses"):
        graphterm.pairs(write(tmp_path, {"a.txt": "面团里有酵母。酵母使面团发酵。"}))


def test_a_termbase_guides_and_its_departures_show(tmp_path):
    rows = """term,translation,status,note
烤炉,stove,,ours
ear,耳朵,accepted,
面团,dough,,
软面团,slack dough|soft dough,,
面粉,flour,rejected,
齿轮,gear,accepted,
"""
    found = graphterm.pairs([ZH, EN], termbase=write(tmp_path, {"t.csv": rows}) / "t.csv")
    table = found.terms.set_index("zh")
    assert table.loc["耳朵", ["en", "confidence", "departures"]].tolist() == ["ear", 1, 0]
    assert table.loc["烤炉", ["en", "termbase_en", "departures", "note"]].tolist() == [
        "oven",
        "stove",
        3,
        "ours",
    ]
    assert "oven" in table.loc["烤炉", "en_departure"]
    assert table.loc["烤炉", "departs_in"].startswith("translation/4-sourdough.txt, ")
    assert table.loc["软面团", "departures"] == 0
    assert not {"面粉", "齿轮"} & set(table.index)
    departures = found.departures.query("zh == '烤炉'")
    assert departures["document"].tolist() == [f"translation/{name}" for name in NAMES[3:]]


def test_a_clients_tools_get_the_approved_english_and_none_of_the_checks(tmp_path):
    rows = "term,translation,note,status\n烤炉,stove,ours,yes\n软面团,soft dough|slack dough\n"
    rows += "气室,gas cell\n"  # the text has only the plural
    found = graphterm.pairs([ZH, EN], termbase=write(tmp_path, {"t.csv": rows}) / "t.csv")
    for name, format in [("g.tbx", None), ("g.xlsx", "multiterm")]:
        found.save(tmp_path / name, format=format)
        assert read_termbase(tmp_path / name).entry("烤炉")["translation"] == "stove"
    found.save(tmp_path / "g.utf8")
    glossary = (tmp_path / "g.utf8").read_text("utf-8")
    lines = [line.split("\t") for line in glossary.splitlines()]
    ((english, note),) = [line[1:] for line in lines if line[0] == "烤炉"]
    assert (english, note.split(" | ")[:2]) == ("stove", ["ours", "other_en: oven"])
    assert [line[1] for line in lines if line[0] == "软面团"] == ["slack dough", "soft dough"]
    assert [line[1] for line in lines if line[0] == "气室"] == ["gas cell"]
    assert "evidence:" not in glossary
    assert "departs_in" not in glossary


def test_the_graph_is_bipartite_and_goes_to_gephi(sample, tmp_path):
    graph = sample.graph()
    assert all(graph.nodes[a]["bipartite"] != graph.nodes[b]["bipartite"] for a, b in graph.edges)
    assert nx.is_matching(graph, {(a, b) for a, b, is_in in graph.edges(data="matched") if is_in})
    row = sample.terms.iloc[0]
    assert graph.edges[row["zh"], row["en"]]["weight"] == row["confidence"]
    assert main(["pairs", "--sample", "--top", "20", "-q", "-o", str(tmp_path / "g.gexf")]) == 0
    assert nx.read_gexf(tmp_path / "g.gexf").has_edge("面团", "dough")


def test_the_page_suggests_the_english(sample, tmp_path, monkeypatch):
    monkeypatch.setattr("graphterm.api.page.bundle", lambda name, title, data, scripts: repr(data))
    sample.explore(tmp_path / "p.html")
    assert "gluten network" in (tmp_path / "p.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json", "tbx"])
def test_the_command_writes_a_glossary_twice_among_its_inputs(tmp_path, suffix, capsys):
    shutil.copytree(ZH, tmp_path / "zh")
    shutil.copytree(EN, tmp_path / "en")
    output = tmp_path / f"glossary.{suffix}"
    for _ in range(2):
        assert main(["pairs", str(tmp_path), "--top", "10", "-o", str(output)]) == 0
        assert "10 pairs from 144 aligned units" in capsys.readouterr().err
    if suffix == "tbx":
        assert "<term>dough</term>" in output.read_text(encoding="utf-8")
    else:
        table = {"csv": pd.read_csv, "xlsx": pd.read_excel, "json": pd.read_json}[suffix](output)
        assert table.set_index("zh").loc["面团", "en"] == "dough"


def test_no_input_is_overwritten(tmp_path, units, capsys):
    memory = tmp_path / "memory.csv"
    pd.DataFrame(units, columns=["zh", "en"]).to_csv(memory, index=False)
    before = memory.read_bytes()
    for arguments in ([memory], [tmp_path], [memory, "--format", "gexf"]):
        assert main(["pairs", *map(str, arguments), "-o", str(memory)]) == 1
        assert "overwrite an input" in capsys.readouterr().err
    with pytest.raises(GraphtermError, match="overwrite an input"):
        graphterm.pairs(memory).save(memory)
    assert memory.read_bytes() == before


def test_the_same_bytes_whatever_the_hash_seed_and_order():
    def run(seed, *inputs):
        command = [sys.executable, "-m", "graphterm", "pairs", *inputs, "-o", "-"]
        environment = os.environ | {"PYTHONHASHSEED": seed}
        return subprocess.run(command, env=environment, capture_output=True, check=True).stdout

    assert run("1", ZH, EN) == run("2", EN, ZH)


_CHINESE = st.lists(
    st.sampled_from(["面团", "酵母", "的", "。", "（yeast）", "1", "\n", "[…]"]), min_size=1
)
_ENGLISH = st.lists(st.sampled_from(["dough ", "yeast ", "of ", ". ", "(", "1 ", "\n"]), min_size=1)


@pytest.mark.filterwarnings("ignore::graphterm.GraphtermWarning")
@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(_CHINESE.map("".join), _ENGLISH.map("".join)), max_size=4))
def test_any_units_give_pairs_from_their_text_or_a_message(units):
    try:
        table = graphterm.pairs(units=units).terms
    except GraphtermError:
        return
    chinese = "".join(zh for zh, _ in units).replace("\n", "")
    assert all(term[:2] in chinese for term in table["zh"])
    assert table["confidence"].between(0.5, 1).all()


def test_units_that_are_paragraphs_are_cut_into_sentences(units):
    found = graphterm.pairs(units=[(text(ZH, n), text(EN, n)) for n in range(6)])
    assert len(set(units) & set(zip(found.units["zh"], found.units["en"], strict=True))) > 135
    assert english_for(found) == RIGHT


def test_only_the_part_of_a_memory_that_slipped_is_left_out(units):
    zh, en = map(list, zip(*units, strict=True))
    slipped = list(zip(zh[:60], en[1:61], strict=True))
    with pytest.warns(GraphtermWarning, match="left out 60 units, .*: units:401-460"):
        assert len(graphterm.pairs(units=(units * 3)[:400] + slipped).units) == 400


def test_a_rejected_string_of_either_language_is_in_no_pair(units):
    table = graphterm.pairs(units=units, reject=["面团", "flour"]).terms
    assert "面团" not in set(table["zh"])
    assert "flour" not in set(table["en"])
    assert "rye flour" in set(table["en"])


def test_a_broken_memory_stops_the_run_unless_it_is_skipped(tmp_path):
    write(tmp_path, {"m.tmx": "<tmx><body><tu>"})
    with pytest.raises(GraphtermError, match=r"m\.tmx"):
        graphterm.pairs([ZH, EN, tmp_path])
    with pytest.warns(GraphtermWarning, match=r"skipped .*m\.tmx"):
        assert english_for(graphterm.pairs([ZH, EN, tmp_path], skip_broken=True)) == RIGHT


def test_an_edited_glossary_serves_as_the_termbase(sample, tmp_path):
    edited = sample.terms.head(5).set_index("zh").assign(client="Acme")
    edited.loc["面团", ["en", "zh_definition"]] = ["paste", "揉好的面"]
    edited.to_csv(tmp_path / "g.csv")
    table = graphterm.pairs([ZH, EN], termbase=tmp_path / "g.csv").terms
    assert not [name for name in table if "(termbase)" in name]
    row = table.set_index("zh").loc["面团"]
    assert row[["en", "termbase_en", "zh_definition", "client"]].tolist() == [
        "dough",
        "paste",
        "揉好的面",
        "Acme",
    ]
    assert row["departures"] > 20
