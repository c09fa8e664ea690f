"""The graphs that a user receives, and that networkx gives the table's scores on them."""

import networkx as nx
import numpy as np
import pytest

import graphterm
from graphterm import GraphtermError, LinkAnalysis
from graphterm.graphs import documents

TEXTS = {
    "a": "The rotor and the blade. The rotor, the blade and the hub of the rotor. It is. A tower.",
    "b": "The grid and the rotor.",
}


def extract(texts=TEXTS, method="cc+cs+cd", **settings):
    return graphterm.extract(texts=texts, method=method, **settings)


def column(result, document, name):
    scores = result.document_scores
    return scores[scores["document"] == document].set_index("candidate")[name].to_dict()


def counts(graph):
    return {"-".join(sorted(ends)): count for *ends, count in graph.edges(data="count")}


def test_cooccurrence_graph():
    graph = extract().cooccurrence_graph("a")
    assert type(graph) is nx.Graph
    assert dict(graph.nodes(data="frequency")) == {"rotor": 3, "blade": 2, "hub": 1, "tower": 1}
    assert counts(graph) == {"blade-rotor": 2, "hub-rotor": 1, "blade-hub": 1}
    assert not nx.get_edge_attributes(graph, "weight")


def test_sentence_graph():
    graph = extract().sentence_graph("a")
    assert type(graph) is nx.DiGraph
    sentences = nx.get_node_attributes(graph, "text")
    assert {text: set(graph[node]) for node, text in sentences.items()} == {
        "The rotor and the blade.": {"rotor", "blade"},
        "The rotor, the blade and the hub of the rotor.": {"rotor", "blade", "hub"},
        "A tower.": {"tower"},
    }
    assert graph[2]["rotor"] == {"count": 2}


def test_a_nested_candidate_is_linked_to_the_longer_one():
    graph = extract({"a": "The wind turbine.", "b": "A turbine."}).cooccurrence_graph("a")
    assert counts(graph) == {"turbine-wind turbine": 1}


def test_a_window_links_near_candidates_across_sentences_but_not_documents():
    result = extract({"a": "rotor, blade; hub or the tower", "b": "grid, cable"}, window=3)
    assert counts(result.cooccurrence_graph("a")) == {"blade-rotor": 1, "blade-hub": 1}
    assert column(result, "a", "cc")["tower"] == pytest.approx(0.15)


@pytest.mark.parametrize(
    ("language", "settings"),
    [("zh", {}), ("en", {}), ("en", {"weighted": True}), ("en", {"window": 4, "damping": 0.6})],
)
def test_networkx_by_hand_gives_the_document_scores(language, settings):
    result = graphterm.extract(graphterm.sample_corpus(language), method="cc+cs+cd", **settings)
    d = result.settings.damping
    for name in result.documents[:4]:
        graph = result.cooccurrence_graph(name)
        scale = len(graph) - d * nx.number_of_isolates(graph)
        ranks = nx.pagerank(graph, alpha=d, tol=1e-13, max_iter=1000)
        cc = {term: rank * scale for term, rank in ranks.items()}
        assert column(result, name, "cc") == pytest.approx(cc, abs=1e-6)
        _, cs = nx.hits(result.sentence_graph(name), max_iter=100_000, tol=1e-13)
        assert column(result, name, "cs") == pytest.approx({t: cs[t] for t in graph}, abs=1e-6)


@pytest.mark.parametrize(
    ("text", "cc", "cs"),
    [
        ("It is so.", [], []),
        ("A rotor.", [0.15], [1]),
        ("A rotor, a blade and a hub.", [1] * 3, [1 / 3] * 3),
        ("A rotor. A blade.", [0.15] * 2, [1 / 2] * 2),
        ("A rotor and a blade. A grid and a cable.", [1] * 4, [1 / 4] * 4),
    ],
    ids=["no candidate", "one candidate", "one sentence", "no edges", "two equal components"],
)
@pytest.mark.parametrize("others", [{}, {"0": "It is.", "b": "The tower.", "c": "?"}])
def test_awkward_documents(text, cc, cs, others):
    result = extract({"a": text, **others})
    assert list(column(result, "a", "cc").values()) == pytest.approx(cc)
    assert list(column(result, "a", "cs").values()) == pytest.approx(cs)
    assert len(result.cooccurrence_graph("a")) == len(cc)
    assert nx.is_bipartite(result.sentence_graph("a"))
    assert np.isfinite(result.terms["score"]).all()
    assert (result.terms["score"] > 0).all()


def test_a_sentence_of_thousands_of_candidates_is_split():
    table = ", ".join(f"part{number}" for number in range(3000))
    graph = extract({"a": table, "b": "A rotor."}).cooccurrence_graph("a")
    assert len(graph) == 3000
    assert max(degree for _, degree in graph.degree) == 150 // 2 - 1  # commas are tokens too


def test_scores_do_not_depend_on_how_documents_are_batched(monkeypatch):
    def scores():
        return graphterm.extract(graphterm.sample_corpus("en"), method="cd").document_scores

    whole = scores()
    monkeypatch.setattr(documents, "_BATCH_OCCURRENCES", 200)
    batched = scores()
    assert batched[["document", "candidate"]].equals(whole[["document", "candidate"]])
    assert np.allclose(batched[["cc", "cs"]], whole[["cc", "cs"]], rtol=0, atol=1e-7)


def test_a_lone_document_has_sections():
    result = extract({"book": "A rotor. A hub. A rotor. A cable."}, section_sentences=2)
    assert result.documents == ["book"]
    assert result.document_scores["document"].unique().tolist() == ["book#1", "book#2"]
    assert set(result.cooccurrence_graph("book#2")) == {"rotor", "cable"}
    assert set(result.cooccurrence_graph("book")) == {"rotor", "hub", "cable"}
    assert result.contexts("rotor")["document"].tolist() == ["book", "book"]


def test_an_unknown_document_gets_a_suggestion():
    with pytest.raises(GraphtermError, match=r"unknown document 'wind'; did you mean 'wind\.txt'"):
        extract({"wind.txt": "A rotor.", "sun.txt": "A cell."}).sentence_graph("wind")


def test_a_users_link_analysis_is_an_unscaled_column_and_a_method():
    result = extract(method="degree+cd", link_analyses={"degree": nx.degree_centrality})
    expected = {"rotor": 2 / 3, "blade": 2 / 3, "hub": 2 / 3, "tower": 0}
    assert column(result, "a", "degree") == pytest.approx(expected)
    best = result.terms.iloc[0]
    assert (best["term"], best["score"]) == ("grid", pytest.approx(np.log(2)))


def test_a_link_analysis_on_the_sentence_graph_with_arguments():
    def mentions(graph, weight):
        return dict(graph.in_degree(weight=weight))

    result = extract(link_analyses={"n": LinkAnalysis(mentions, "sentence", {"weight": "count"})})
    assert column(result, "a", "n") == {"rotor": 3, "blade": 2, "hub": 1, "tower": 1}


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda graph: 1 / 0, "ZeroDivisionError"),
        (list, "returned a list"),
        (lambda graph: {}, "'rotor' is None"),
        (lambda graph: dict.fromkeys(graph, np.nan), "not a finite number"),
    ],
)
def test_a_failing_link_analysis_is_named_with_its_document(function, cause):
    with pytest.raises(GraphtermError, match=f"'mine' failed on a: .*{cause}"):
        extract(method="mine", link_analyses={"mine": function})
