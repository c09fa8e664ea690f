import copy
import math
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphterm
from graphterm import GraphtermError, write_graph
from graphterm.cli import main
from graphterm.export import gephi

formats = pytest.mark.parametrize("format", ["gexf", "graphml"])


def written(graph, folder, format):
    path = folder / f"graph.{format}"
    write_graph(graph, path)
    return getattr(nx, f"read_{format}")(path)


def looks(data):
    """Position, size and colour, from either format."""
    viz = data.get("viz") or {"position": data, "size": data["size"], "color": data}
    return [viz["position"][c] for c in "xy"], viz["size"], tuple(viz["color"][c] for c in "rgb")


@pytest.fixture(scope="module")
def sample():
    return graphterm.extract(graphterm.sample_corpus(), top=60)


@formats
def test_the_map_opens_ready_to_read(sample, tmp_path, format):
    graph = sample.term_graph()
    before = copy.deepcopy(graph)
    back = written(graph, tmp_path, format)
    assert nx.utils.graphs_equal(graph, before)
    assert list(back) == list(graph)
    for term, data in graph.nodes(data=True):
        assert back.nodes[term]["label"] == term
        for name in ("score", "frequency", "community", "community_name"):
            assert repr(back.nodes[term][name]) == repr(data[name])
    assert back.number_of_edges() == graph.number_of_edges()
    for one, other, data in graph.edges(data=True):
        assert {k: v for k, v in data.items() if v != ""}.items() <= back.edges[one, other].items()
    places, sizes, colours = zip(*(looks(data) for _, data in back.nodes(data=True)), strict=True)
    assert len(np.unique(places, axis=0)) == len(graph)
    assert list(sizes) == sorted(sizes, reverse=True)
    assert sizes[0] > 2 * sizes[-1]
    groups = list(nx.get_node_attributes(graph, "community").values())
    assert len(set(zip(groups, colours, strict=True))) == len(set(groups)) == len(set(colours)) > 1


@formats
def test_a_sentence_graph(tmp_path, format):
    text = "Its yeast & yeast <3 sugar. Only sugar."
    result = graphterm.extract(texts={"a": text}, candidates=["yeast", "sugar"], method="cs")
    back = written(result.sentence_graph("a"), tmp_path, format)
    assert back.is_directed()
    assert back.nodes["1"]["text"] == "Its yeast & yeast <3 sugar."
    assert repr(back.nodes["yeast"]["frequency"]) == "2"  # though sentences have none
    assert "frequency" not in back.nodes["1"]
    edges = {("1", "yeast", 2), ("1", "sugar", 1), ("2", "sugar", 1)}
    assert set(back.edges(data="weight")) == edges


@formats
def test_awkward_names_survive(tmp_path, format):
    kept = [
        "a<b>&amp;",
        "\"q\" 'r'",
        "]]>",
        "😀𠀀",
        " 风\x00电\x1b",
        "风\n电",
        "\ud800\uffff",
        1,
        "1",
        "",
    ]
    back = written(nx.path_graph(kept), tmp_path, format)
    labels = [*kept[:4], "风 电", "风 电", "\ufffd\ufffd", "1", "1", ""]
    assert [label or "" for _, label in back.nodes(data="label")] == labels
    assert nx.is_isomorphic(back, nx.path_graph(len(kept)))


@formats
@given(st.lists(st.text(st.characters(exclude_categories=())), unique=True, max_size=5))
def test_any_text_gives_a_readable_file(tmp_path_factory, format, names):
    graph = nx.complete_graph(names)
    for name in names:
        graph.nodes[name][name] = name
    assert nx.is_isomorphic(written(graph, tmp_path_factory.mktemp("any"), format), graph)


@formats
def test_each_attribute_gets_one_plain_type(tmp_path, format):
    columns = {
        "whole": ([np.int64(1), 2**53 + 1, None], [1, 2**53 + 1, None]),
        "mixed": ([1, np.float32(0.5), math.nan], [1.0, 0.5, None]),
        "round": ([1.0, 2.0, math.inf], [1.0, 2.0, None]),
        "flag": ([np.True_, False, pd.NA], [True, False, None]),
        "other": ([[1, 2], 3, "x"], ["[1, 2]", "3", "x"]),
        "nothing": ([None] * 3, [None] * 3),
    }
    graph = nx.path_graph(3)
    for name, (values, _) in columns.items():
        nx.set_node_attributes(graph, dict(enumerate(values)), name)
    back = written(graph, tmp_path, format)
    for name, (_, expected) in columns.items():
        assert repr([value for _, value in back.nodes(data=name)]) == repr(expected)


@formats
def test_an_attribute_never_takes_over_the_drawing(tmp_path, format):
    graph = nx.MultiGraph([("a", "b", {"type": "x"}), ("a", "b"), ("b", "c")])
    graph.nodes["a"].update(size=-1, id="b", start=3, R=999, label="A")
    back = written(graph, tmp_path, format)
    expected = {"size_": -1, "id_": "b", "start_": 3, "R_": 999, "label": "A"}
    assert expected.items() <= back.nodes["a"].items()
    assert looks(back.nodes["a"])[1] > 0
    assert [kind for _, _, kind in back.edges(data="type_")] == ["x", None, None]


def test_gexf_keeps_to_what_the_schema_and_gephi_demand(sample, tmp_path):
    write_graph(sample.sentence_graph(sample.documents[0]), tmp_path / "a.gexf")
    (body,) = ElementTree.parse(tmp_path / "a.gexf").getroot()  # no dated <meta>
    assert body.attrib == {"defaultedgetype": "directed", "mode": "static"}
    # Gephi reads in one pass, and ignores the values of an attribute not yet declared.
    assert [part.tag.split("}")[1] for part in body] == ["attributes"] * 2 + ["nodes", "edges"]
    assert {a.get("type") for a in body.findall(".//{*}attribute")} == {"string", "long", "double"}
    for node in body.find("{*}nodes"):
        colour = node.find("{*}color").attrib
        assert all(0 <= int(colour[channel]) <= 255 for channel in "rgb")
        assert float(colour["a"]) == 1
        assert all(math.isfinite(float(node.find("{*}position").get(axis))) for axis in "xyz")
    assert all(float(edge.get("weight")) > 0 for edge in body.find("{*}edges"))


def test_graphml_has_no_key_that_gephi_mistakes_for_a_label(sample, tmp_path):
    write_graph(sample.term_graph(), tmp_path / "a.graphml")
    keys = [key.get("id") for key in ElementTree.parse(tmp_path / "a.graphml").findall("{*}key")]
    assert len(set(keys)) == len(keys) > 8
    assert not {"d3", "d7"} & set(keys)


def test_a_refused_graph_leaves_the_file_alone(tmp_path, monkeypatch):
    path = tmp_path / "a.gexf"
    path.write_text("old")
    with pytest.raises(GraphtermError, match="not all numbers"):
        write_graph(nx.Graph([(1, 2, {"weight": "heavy"})]), path)
    monkeypatch.setattr(gephi, "MAX_EDGES", 2)
    with pytest.raises(GraphtermError, match=r"a\.gexf: 3 edges"):
        write_graph(nx.cycle_graph(3), path)
    assert path.read_text() == "old"


def test_the_command_writes_each_graph(sample, tmp_path):
    name, term = sample.documents[0], sample.terms["term"][0]
    output, expected = tmp_path / "a.GraphML", tmp_path / "expected.graphml"
    for options, graph in [
        ([], sample.term_graph()),
        (["--term", term], sample.neighbourhood(term)),
        (["--document", name], sample.cooccurrence_graph(name)),
        (["--document", name, "--kind", "sentence"], sample.sentence_graph(name)),
    ]:
        assert main(["graph", "--sample", "--top", "60", "-o", str(output), *options]) == 0
        write_graph(graph, expected)
        assert output.read_bytes() == expected.read_bytes()


def test_a_lone_document_need_not_be_named(tmp_path, capsys):
    (tmp_path / "a.txt").write_text("The dough has yeast. " * 50)
    assert main(["graph", str(tmp_path / "a.txt"), "--kind", "sentence", "-o", "-"]) == 0
    assert capsys.readouterr().out.count('value="sentence"') == 50


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "map.png"], "end it in .gexf or .graphml"),
        (["--format", "gefx"], "did you mean 'gexf'"),
        (["--top", "5001"], "at most 5,000"),
        (["--kind", "sentence"], "such as --document 1-flour.txt"),
        (["--document", "1-flour"], "did you mean '1-flour.txt'"),
        (["--term", "comet"], "does not occur"),
        (["--term", "dough", "--kind", "sentence"], "leave out"),
    ],
)
def test_the_commands_mistakes(tmp_path, monkeypatch, capsys, options, message):
    monkeypatch.chdir(tmp_path)
    assert main(["graph", "--sample", "en", "-o", "map.gexf", *options]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kind", ["cooccurrence", "sentence"])
def test_too_large_a_graph_is_refused_before_it_is_built(monkeypatch, capsys, kind):
    result = graphterm.extract(graphterm.sample_corpus("en"), scope="corpus", method="cd")
    edges = getattr(result, f"{kind}_graph")("corpus").number_of_edges()
    monkeypatch.setattr(gephi, "MAX_EDGES", edges - 1)
    monkeypatch.delattr(graphterm.Result, f"{kind}_graph")
    options = ["--scope", "corpus", "--method", "cd", "--kind", kind, "-o", "-"]
    assert main(["graph", "--sample", "en", *options]) == 1
    assert f"{edges:,} edges" in capsys.readouterr().err
