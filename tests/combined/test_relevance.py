"""The relation graph, the walks on it, and the learner that they seed."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import graphterm
from graphterm import GraphtermError, LinkAnalysis
from graphterm.combined.parameters import PARAMETERS
from graphterm.link_analyses import katz


@pytest.fixture(scope="module")
def energy():
    return graphterm.extract(graphterm.sample_corpus(), top="all")


def graph_of(text, terms):
    return graphterm.extract(texts=text, candidates=terms, accept=terms).relation_graph()


def shared(graph, one, other):
    return {node for node in nx.common_neighbors(graph, one, other) if ": " in node}


def broader(graph):
    edges = graph.edges(data=True)
    return {(e["narrower"], e["broader"], e["kind"]) for _, _, e in edges if "broader" in e}


def test_terms_are_joined_through_what_they_share():
    text = "We check the wind pump, wind farm and gas pump. We replace a hub. We replace a gear."
    graph = graph_of(text, ["wind pump", "wind farm", "gas pump", "hub", "gear"])
    assert {"head: pump", "ending: ump", "list: 1"} <= shared(graph, "wind pump", "gas pump")
    assert {"modifier: wind", "list: 1"} <= shared(graph, "wind pump", "wind farm")
    assert "head: pump" not in graph["wind farm"]
    assert {"verb: replace", "word before: a", "frame: a _ ."} <= shared(graph, "hub", "gear")
    assert "list: 1" not in graph["hub"]
    assert graph["hub"]["verb: replace"]["kind"] == "verb"
    assert all(graph.degree[node] > 1 for node, kind in graph.nodes("kind") if kind == "feature")


def test_a_nested_term_is_broader_only_if_it_is_the_head():
    terms = ["wind turbine", "wind", "turbine", "angle of attack", "angle", "attack"]
    graph = graph_of("A wind turbine has an angle of attack.", terms)
    assert broader(graph) == {
        ("wind turbine", "turbine", "nesting"),
        ("angle of attack", "angle", "nesting"),
    }
    assert graph["wind"]["wind turbine"]["kind"] == "nesting"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Rye is a kind of grain.", {("Rye", "grain")}),
        ("We mill rye and other grain.", {("rye", "grain")}),
        ("Grain such as rye is milled.", {("rye", "Grain")}),
        ("The price of rye is a grain.", set()),
        ("Rye is a grain substitute.", set()),
        ("黑麦是一种谷物。", {("黑麦", "谷物")}),
        ("我们种植黑麦等谷物。", {("黑麦", "谷物")}),
        ("黑麦是一种谷物的名字。", set()),
    ],
)
def test_the_text_can_state_a_broader_term(text, expected):
    graph = graph_of(text, ["rye", "grain"] if text.isascii() else ["黑麦", "谷物"])
    assert broader(graph) == {(*pair, "is a") for pair in expected}


def test_pagerank_by_hand_gives_the_relevance_of_a_text_too_short_to_learn_from():
    result = graphterm.extract(graphterm.sample_corpus("en") / "1-flour.txt", top="all")
    graph, damping = result.relation_graph(), 0.2
    assert result.learner is None
    arrivals = []
    for name in ("restart", "restart_against"):
        restart = pd.Series(nx.get_node_attributes(graph, name))
        ranks = pd.Series(nx.pagerank(graph, damping, restart.to_dict(), tol=1e-15))[restart.index]
        arrived = ranks - (1 - damping) * restart
        arrivals.append(arrived / arrived.mean() + 0.25)
    terms = result.terms.set_index("term")
    expected = sum(nx.get_node_attributes(graph, "probability").values())
    weight = 3 * expected / (expected + 4000)
    walks = (weight * np.log(arrivals[0] / arrivals[1] ** 0.85))[terms.index]
    centred = walks - np.average(walks, weights=terms["probability"])
    assert np.log(terms["relevance"]).tolist() == pytest.approx(centred.tolist(), abs=1e-5)


def test_the_learner_has_two_seed_sets_and_a_row_for_each_candidate(energy):
    learner, terms = energy.learner, energy.terms
    is_seed = (learner.transduction_ == 1) & (learner.labeled_iter_ == 0)
    by_model, by_graph = (terms[is_seed[energy.listed, view]] for view in (0, 1))
    assert set(by_model["term"]) != set(by_graph["term"])
    assert by_model["probability"].mean() > by_graph["probability"].mean() > 0.4
    assert by_graph["relevance"].median() > by_model["relevance"].median()
    judged = energy.rescore(accept=["又薄又脆"])
    row = judged.listed[judged.terms["term"] == "又薄又脆"]
    assert judged.learner.transduction_[row].tolist() == [[1, 1]]


def test_a_part_of_the_graph_opens_in_gephi(energy, tmp_path):
    graph = energy.relation_graph(top=100)
    terms = {node for node, kind in graph.nodes("kind") if kind != "feature"}
    assert terms == set(energy.terms["term"][:100])
    graphterm.write_graph(graph, tmp_path / "relations.gexf")
    read = nx.read_gexf(tmp_path / "relations.gexf")
    assert broader(read) == broader(graph) >= {("组串式逆变器", "逆变器", "nesting")}
    assert {kind for *_, kind in read.edges(data="kind")} <= set(PARAMETERS.edge_weights)


def test_two_languages_share_no_node():
    graph = graphterm.extract(
        [graphterm.sample_corpus(one) for one in ("zh", "en")]
    ).relation_graph()
    assert not nx.has_path(graph, "逆变器", "gluten")


def test_another_method_has_the_relation_graph_of_its_list(energy):
    result = energy.rescore(method="c-value", top=50)
    graph = result.relation_graph()
    assert dict(nx.get_node_attributes(graph, "score")) == dict(
        result.terms[["term", "score"]].values
    )


def test_a_function_can_score_the_relation_graph(energy):
    links = {"links": LinkAnalysis(lambda graph: dict(graph.degree), "relation")}
    result = energy.rescore(link_analyses=links, exponents={"links": 1})
    graph = result.relation_graph()
    degree = pd.Series(dict(graph.degree))[list(nx.get_node_attributes(graph, "restart"))]
    expected = 1 + degree["逆变器"] / degree.mean()
    assert result.terms.set_index("term")["links"]["逆变器"] == pytest.approx(expected)
    with pytest.raises(GraphtermError, match=r"use method combined\+links"):
        result.rescore(method="links", exponents=None)


def test_rejecting_a_few_phrases_of_one_shape_sends_their_like_down(energy):
    def places(result):
        return pd.Series(range(len(result.terms)), result.terms["term"])

    before = places(energy)[:400]
    systems = [term for term in before.index if term.endswith("系统") and len(term) > 2]
    after = places(energy.rescore(reject=systems[:4]))
    assert after[systems[4:]].median() > 1.5 * before[systems[4:]].median()
    assert after["逆变器"] <= before["逆变器"] + 3


def test_a_function_sees_the_relation_graph_that_the_user_receives():
    seen = []
    analyses = {"spy": LinkAnalysis(lambda g: seen.append(g) or dict(g.degree), "relation")}
    text = "A support vector machine (SVM) needs a kernel. The SVM has a margin and a kernel."
    result = graphterm.extract(texts=[text, text], accept=["margin"], link_analyses=analyses)
    result.rescore(method="combined+spy")
    (own,), users = seen, result.relation_graph()
    assert own.graph == {"language": "en"}
    assert nx.utils.edges_equal(own.edges(data=True), users.edges(data=True))
    for term in ("support vector machine", "SVM", "margin"):
        lacking = {"listed", "centrality", "language"}
        assert own.nodes[term] == {k: v for k, v in users.nodes[term].items() if k not in lacking}


def test_a_function_is_not_called_on_an_empty_relation_graph():
    analyses = {"katz": LinkAnalysis(katz, "relation")}
    result = graphterm.extract(texts="of the", link_analyses=analyses, method="combined+katz")
    assert result.terms.empty


@pytest.mark.parametrize("top", [None, 100])
def test_an_implied_term_is_a_node_too(top):
    result = graphterm.extract(texts="上、下肢都有骨折。下肢很长。下肢有肌肉。", top="all")
    graph = result.relation_graph(top)
    assert graph.nodes["上肢"]["score"] == result.terms.set_index("term")["score"]["上肢"]
    assert graph.degree["上肢"] == 0


def test_a_broader_term_is_a_node_of_the_edges_own_language():
    chinese = "LED是一种光源。LED很省电。我们用它照明，它的寿命很长，它的价格也不高。"
    graph = graph_of([chinese, "A white LED is bright."], ["LED", "white LED", "光源"])
    assert ("white LED", "LED (en)", "nesting") in broader(graph)


def test_a_feature_of_an_acronym_has_a_legible_name():
    text = "The LED lamp led to savings. An LED is cheap, which led us to the LED panel."
    graph = graph_of(text, ["LED lamp", "LED panel"])
    assert "beginning: led (acronym)" in graph
    assert all(node.isprintable() for node in graph)


@pytest.mark.parametrize("name", ["name", "fragment", "wording", "listed", "definition"])
def test_an_analysis_cannot_take_the_name_of_a_reason_or_an_attribute(energy, name):
    with pytest.raises(GraphtermError, match=f"cannot be called '{name}'"):
        energy.rescore(link_analyses={name: nx.core_number}, method=f"combined+{name}")
