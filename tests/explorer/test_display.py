import itertools
import math
import re

import matplotlib
import networkx as nx
import numpy as np
import pytest
from lxml import html
from matplotlib import font_manager, pyplot

import graphterm
from graphterm import GraphtermError, GraphtermWarning

matplotlib.use("agg")


@pytest.fixture(autouse=True)
def closed_figures():
    yield
    pyplot.close("all")


@pytest.fixture
def only_matplotlibs_fonts(monkeypatch):
    manager = font_manager.fontManager
    own = [font for font in manager.ttflist if font.fname.startswith(matplotlib.get_data_path())]
    monkeypatch.setattr(manager, "ttflist", own)


def test_a_result_shows_itself_as_a_table(bakery):
    shown = html.fromstring(bakery._repr_html_())
    assert shown.findtext("p") == "6 terms from 3 documents, by cd."
    cells = [cell.text_content() for cell in shown.find(".//tbody/tr")]
    assert cells[:5] == ["1", "starter", f"{3 * math.log(3):.3g}", "3", "1"]
    assert [mark.text.lower() for mark in shown.iter("mark")][:2] == ["starter", "doughs"]


def test_a_long_result_shows_its_head_and_says_so(sample):
    shown = html.fromstring(sample._repr_html_())
    assert [term.text for term in shown.iter("b")] == sample.terms["term"][:15].tolist()
    assert "first 15" in shown.findtext("p")


def test_a_result_shows_the_probability_if_its_method_gives_one(sample):
    shown = html.fromstring(sample._repr_html_())
    names = [cell.text for cell in shown.iter("th")]
    first = dict(zip(names, shown.find(".//tbody/tr"), strict=True))
    assert first["probability"].text == f"{sample.terms['probability'][0]:.2f}"


def test_markup_in_a_result_stays_text():
    text = "Knead <img src=x> the wet<i dough well."
    result = graphterm.extract(texts=text, method="cd", candidates=["wet<i dough"])
    shown = html.fromstring(result._repr_html_())
    assert text in shown.text_content()
    assert shown.findtext(".//b") == "wet<i dough"
    assert not shown.xpath("//img | //i")


def test_any_graph_can_be_drawn_and_is_left_unchanged(unpack):
    graph = nx.MultiDiGraph([((0, 1), "b"), ("b", "b"), ("b", 3), ("b", 3)])
    graph.add_node("alone", score=math.nan, count=np.int64(2), tags=["x"], odd="\ud800")
    before = graph.copy()
    data = unpack(graphterm.draw(graph).page)
    assert [node["label"] for node in data["nodes"]] == ["(0, 1)", "b", "3", "alone"]
    assert data["edges"] == [[0, 1], [1, 1], [1, 2], [1, 2]]
    assert data["attributes"][3] == {"score": "nan", "count": 2, "tags": "['x']", "odd": "?"}
    assert len(graphterm.plot(graph).texts) == 4
    assert nx.utils.graphs_equal(graph, before)


def test_a_crowded_graph_is_drawn_with_each_nodes_strongest_links(unpack):
    graph = nx.complete_graph(60)
    ring = {(node, (node + 1) % 60): 9 for node in graph}
    nx.set_edge_attributes(graph, ring, "weight")
    data = unpack(graphterm.draw(graph).page)
    assert set(map(frozenset, data["edges"])) == set(map(frozenset, ring))
    assert data["links"] == graph.number_of_edges() == 1770


def test_a_neighbourhood_surrounds_its_term(bakery, unpack):
    nodes = unpack(graphterm.draw(bakery.neighbourhood("dough")).page)["nodes"]
    places = {node["label"]: (node["x"], node["y"]) for node in nodes}
    assert places.pop("dough") == (0, 0)
    assert len(set(places.values())) == 3
    assert np.mean(list(places.values()), axis=0) == pytest.approx(0, abs=0.1)


@pytest.mark.parametrize("size", [0, 1, 2])
def test_the_smallest_graphs(size, unpack):
    assert len(unpack(graphterm.draw(nx.empty_graph(size)).page)["nodes"]) == size
    assert len(graphterm.plot(nx.empty_graph(size)).texts) == size


@pytest.mark.parametrize("call", ["draw", "plot"])
def test_what_cannot_be_drawn_is_refused(call, bakery):
    with pytest.raises(GraphtermError, match=re.escape("result.term_graph(), not a Result")):
        getattr(graphterm, call)(bakery)
    with pytest.raises(GraphtermError, match="5,001 nodes"):
        getattr(graphterm, call)(nx.empty_graph(5001))


def test_a_figures_labels_do_not_touch():
    graph = graphterm.extract(graphterm.sample_corpus("en"), method="cc+cs+cd").term_graph(120)
    ax = graphterm.plot(graph)
    ax.figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in ax.texts]
    assert len(boxes) > 60
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))


def test_dollar_signs_are_not_mathematics(tmp_path):
    graph = nx.Graph()
    for number, name in enumerate(["$\\oops$", "_b"]):
        graph.add_node(name, community=number, community_name=name)
    ax = graphterm.plot(graph)
    ax.figure.savefig(tmp_path / "map.png")
    assert [text.get_text() for text in ax.get_legend().get_texts()] == ["$\\oops$", "_b"]


def test_without_a_chinese_font_it_says_how_to_get_one(only_matplotlibs_fonts, monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    with pytest.raises(GraphtermError, match="apt install fonts-noto-cjk"):
        graphterm.plot(nx.Graph([("电池", "电网")]))
    assert not pyplot.get_fignums()


def test_a_stray_character_is_never_a_box(only_matplotlibs_fonts, monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    with pytest.warns(GraphtermWarning, match="🥖"):
        ax = graphterm.plot(nx.Graph([("loaf 🥖", "rye")]))
    assert {text.get_text() for text in ax.texts} == {"loaf ?", "rye"}


def test_a_font_by_name_or_file():
    file = f"{matplotlib.get_data_path()}/fonts/ttf/DejaVuSerif.ttf"
    for font in ("DejaVu Serif", file):
        assert graphterm.plot(nx.path_graph(2), font=font).texts[0].get_fontname() == "DejaVu Serif"
    with pytest.raises(GraphtermError, match="Nonesuch: neither"):
        graphterm.plot(nx.path_graph(2), font="Nonesuch")


@pytest.mark.notebook
@pytest.mark.filterwarnings("error")  # matplotlib warns of each glyph that it lacks
def test_a_chinese_font_installed_after_matplotlib_is_found(only_matplotlibs_fonts, tmp_path):
    ax = graphterm.plot(nx.Graph([("电池", "電網 grid")]))
    ax.figure.savefig(tmp_path / "map.png")
    assert {text.get_text() for text in ax.texts} == {"电池", "電網 grid"}


def test_thirty_communities_have_colours_that_can_be_told_apart(unpack):
    graph = nx.empty_graph(30)
    nx.set_node_attributes(graph, {node: node for node in graph}, "community")
    nodes = unpack(graphterm.draw(graph).page)["nodes"]
    colours = [bytes.fromhex(node["colour"][1:]) for node in nodes]
    assert min(itertools.starmap(math.dist, itertools.combinations(colours, 2))) > 25
