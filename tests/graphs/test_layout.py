import networkx as nx
import numpy as np
import pytest
from scipy.spatial import KDTree

from graphterm.graphs.communities import communities, with_communities
from graphterm.graphs.layout import SPACING, positions
from graphterm.graphs.style import community_colour, node_styles


@pytest.mark.parametrize(
    "graph",
    [
        nx.connected_caveman_graph(9, 7),
        nx.empty_graph(1000),
        nx.star_graph(600),
        nx.disjoint_union_all([nx.path_graph(2 + n % 4) for n in range(300)]),
        nx.DiGraph([(1, "a"), (1, "b"), (2, "b")]),
        nx.Graph([(0, 0), (0, 1, {"weight": 0}), (1, 2, {"weight": float("nan")})]),
    ],
    ids=["caves", "no links", "a huge community", "many communities", "directed", "odd weights"],
)
def test_no_two_nodes_touch_and_no_room_is_wasted(graph):
    places = positions(graph, 0)
    assert list(places) == list(graph)
    points = np.array(list(places.values()))
    nearest = KDTree(points).query(points, k=2)[0][:, 1]
    assert nearest.min() > 2 * max(style.size for style in node_styles(graph).values())
    assert np.ptp(points, axis=0).prod() < 15 * SPACING**2 * len(graph)


def test_communities_are_islands():
    graph = nx.connected_caveman_graph(6, 12)
    points = np.array(list(positions(graph, 0).values())) / (1.5, 1)
    middles = points.reshape(6, 12, 2).mean(axis=1)
    assert KDTree(middles).query(points)[1].tolist() == [node // 12 for node in graph]


def test_given_communities_are_kept():
    graph = nx.complete_graph(5)
    nx.set_node_attributes(graph, dict(enumerate("ababb")), "community")
    assert communities(graph, 0) == [[1, 3, 4], [0, 2]]
    colours = [style.colour for style in node_styles(graph).values()]
    assert colours[0] == colours[2] != colours[1] == colours[3]


def test_communities_are_added_to_a_copy():
    graph = nx.barbell_graph(5, 0)
    found = nx.get_node_attributes(with_communities(graph, 0), "community")
    assert list(found.values()) == [0] * 5 + [1] * 5
    assert not nx.get_node_attributes(graph, "community")


def test_an_empty_graph():
    assert positions(nx.Graph(), 0) == node_styles(nx.Graph()) == {}


def test_size_follows_score_or_else_degree():
    graph = nx.star_graph(3)
    sizes = [style.size for style in node_styles(graph).values()]
    assert sizes[0] > sizes[1] == sizes[2]
    nx.set_node_attributes(graph, {0: -5.0, 1: 1e9, 2: 0.1, 3: None}, "score")
    sizes = [style.size for style in node_styles(graph).values()]
    assert sizes[1] > sizes[2] > sizes[0] > sizes[3] > 0


def test_a_sentence_is_grey_and_labelled_by_its_start():
    graph = nx.DiGraph([(1, "dough")])
    graph.nodes[1].update(kind="sentence", text="Knead\nthe dough well.")
    sentence, term = node_styles(graph).values()
    assert (sentence.label, term.label) == ("Knead the do…", "dough")
    assert np.ptp(list(bytes.fromhex(sentence.colour[1:]))) < 16
    assert len({community_colour(number) for number in range(100)} - {sentence.colour}) == 100
