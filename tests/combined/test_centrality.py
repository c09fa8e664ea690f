"""The default method's document graphs: what is scored is what the user receives."""

from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import graphterm
from graphterm import GraphtermError, GraphtermWarning, LinkAnalysis, link_analyses
from graphterm.cli import main
from graphterm.combined import centrality
from graphterm.graphs import matrix_graph


@pytest.fixture(scope="module")
def bread():
    return graphterm.extract(graphterm.sample_corpus("en"))


def column(result, document, name):
    scores = result.document_scores
    return scores[scores["document"] == document].set_index("candidate")[name].to_dict()


def degree(graph):
    return dict(graph.degree(weight="weight"))


def test_the_graphs_have_the_weights_and_restarts_of_the_manual():
    names = ["yeast", "flour", "dough", "salt"]
    text = "Yeast and flour. It is so. Dough has yeast, flour, salt and yeast. It is so. Salt."
    result = graphterm.extract(texts={"a": text}, candidates=names, accept=names, window=4)
    graph, sentences = result.cooccurrence_graph("a"), result.sentence_graph("a")
    p = {term.lower(): value for term, value in graph.nodes(data="probability")}
    counts = {"dough yeast": 1, "flour yeast": 2, "flour salt": 1, "salt yeast": 1}
    weights = {pair: n * np.prod([p[one] for one in pair.split()]) for pair, n in counts.items()}
    edges = {" ".join(sorted(map(str.lower, e))): w for *e, w in graph.edges(data="weight")}
    assert edges == pytest.approx(weights)
    first, second = p["yeast"] + p["flour"], sum(p.values()) + p["yeast"]
    restart = {
        "yeast": 1 + 2 + 3 / first**2 + 2 * 3 / second**2,
        "flour": 1 + 2 + 3 / first**2 + 3 / second**2,
        "dough": 1 + 3 / second**2,
        "salt": 1 + 3 / second**2 + 3,
    }
    assert {t.lower(): r for t, r in graph.nodes(data="restart")} == pytest.approx(restart)
    assert sentences[2]["yeast"]["weight"] == pytest.approx(2 * p["yeast"] / (1 + second) ** 1.5)


@pytest.mark.parametrize("settings", [{}, {"damping": 0.5, "window": 3}, {"scope": "corpus"}])
def test_networkx_by_hand_gives_the_document_scores(settings):
    corpus = [graphterm.sample_corpus("en"), graphterm.sample_corpus("zh") / "wind-2-farms.txt"]
    result = graphterm.extract(corpus, **settings)
    for name in result.document_scores["document"].unique():
        graph = result.cooccurrence_graph(name)
        restart = dict(graph.nodes(data="restart"))
        cc = nx.pagerank(graph, result.settings.damping, restart, tol=1e-14, max_iter=1000)
        _, cs = nx.hits(result.sentence_graph(name), max_iter=100_000, tol=1e-13)
        assert column(result, name, "cc") == pytest.approx(cc, rel=1e-5)
        assert column(result, name, "cs") == pytest.approx({t: cs[t] for t in graph}, abs=1e-7)


def test_the_columns_follow_from_the_document_scores_and_give_the_score(bread):
    result = bread.rescore(link_analyses={"degree": degree}, method="combined+degree")
    scores, terms = result.document_scores, result.terms.set_index("term")
    for name in ("cc", "cs", "degree"):
        relative = scores[name] / scores.groupby("document")[name].transform("mean")
        expected = 1 + np.sqrt((relative**2).groupby(scores["candidate"]).sum())
        assert terms[name].tolist() == pytest.approx(
            expected.reindex(terms.index).fillna(1).tolist()
        )
    assert (
        terms["score"] - bread.rescore(top="all").terms.set_index("term")["score"]
    ).dropna().to_dict() == pytest.approx((0.2 * np.log(terms["degree"])).to_dict(), abs=1e-6)


def test_exponents_say_which_analyses_count(bread):
    result = bread.rescore(link_analyses={"Degree": degree}, exponents={"cc": 0.4, "degree": 0.7})
    terms = result.terms
    assert not {"cs", "relevance"} & set(terms)
    odds = terms["probability"] / (1 - terms["probability"])
    expected = np.log(odds * terms["cc"] ** 0.4 * terms["Degree"] ** 0.7)
    assert terms["score"].tolist() == pytest.approx(expected.tolist(), abs=1e-6)
    assert bread.rescore(exponents={}).terms["probability"].is_monotonic_decreasing
    counted = bread.rescore(exponents={"frequency": 0.5}).terms
    assert counted["centrality"].tolist() == pytest.approx(np.sqrt(counted["frequency"]).tolist())


def test_the_scale_of_an_analysis_makes_no_difference(bread):
    def scores(function):
        return bread.rescore(link_analyses={"mine": function}, method="mine+combined").terms["mine"]

    tiny = scores(lambda graph: {node: 1e-12 * n for node, n in degree(graph).items()})
    assert tiny.tolist() == pytest.approx(scores(degree).tolist())
    assert scores(lambda graph: {node: -n for node, n in degree(graph).items()}).min() >= 1
    assert (scores(lambda graph: dict.fromkeys(graph, 0)) == 1).all()


@pytest.mark.parametrize("kind", ["cooccurrence", "sentence"])
def test_a_function_sees_the_graph_that_the_user_receives(bread, kind):
    seen = {}

    def spy(graph):
        seen[graph.graph["document"]] = graph
        return dict.fromkeys(graph, 1)

    result = bread.rescore(link_analyses={"spy": LinkAnalysis(spy, kind)}, method="combined+spy")
    assert sorted(seen) == bread.documents
    theirs = seen["2-mixing.txt"]
    ours = getattr(result, f"{kind}_graph")("2-mixing.txt")
    assert list(theirs.edges(data=True)) == list(ours.edges(data=True))
    before = bread.terms.set_index("term")["score"]["gluten"]
    assert theirs.nodes["gluten"] | {"spy": 1} == pytest.approx(
        ours.nodes["gluten"] | {"score": before}
    )


def test_the_command_puts_an_analysis_into_the_score_and_the_graphs(tmp_path):
    flags = ["--sample", "en", "-q", "--link-analysis", "katz=graphterm.link_analyses:katz"]
    table, graph = tmp_path / "terms.csv", tmp_path / "map.gexf"
    assert main(["extract", *flags, "--exponents", "katz=1", "-o", str(table)]) == 0
    terms = pd.read_csv(table)
    assert terms["centrality"].tolist() == pytest.approx(terms["katz"].tolist())
    for more in ([], ["--kind", "relation"], ["--document", "1-flour.txt"]):
        assert main(["graph", *flags, "--method", "combined+katz", *more, "-o", str(graph)]) == 0
        assert {"katz", "cc", "cs", "relevance"} <= set(nx.read_gexf(graph).nodes["flour"])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"method": "combined+katz"}, "unknown link analysis 'katz'"),
        ({"exponents": {"relevanse": 1}}, "did you mean 'relevance'"),
        ({"exponents": {"cc": float("nan")}}, "a number from -10 to 10"),
        ({"exponents": "cc"}, "a number from -10 to 10"),
    ],
)
def test_a_mistaken_analysis_is_refused(bread, settings, message):
    with pytest.raises(GraphtermError, match=message):
        bread.rescore(**settings)


def test_rescore_warns_of_an_unused_setting(bread):
    with pytest.warns(GraphtermWarning, match="combined does not use --fusion"):
        bread.rescore(fusion="product")
    with pytest.warns(GraphtermWarning, match="cd does not use --exponents"):
        bread.rescore(method="cd", exponents={})


def test_a_very_large_corpus_samples_its_long_documents_and_says_so(bread, monkeypatch):
    smaller = replace(centrality.PARAMETERS, max_occurrences=210, min_quota=10)
    monkeypatch.setattr(centrality, "PARAMETERS", smaller)
    texts = {path.name: path.read_text("utf-8") for path in graphterm.sample_corpus("en").iterdir()}
    result = graphterm.extract(texts=texts | {"short": "The dough has yeast. Yeast needs sugar."})
    sizes = [result.sentence_graph(name).size("count") for name in result.documents]
    assert sum(sizes) == pytest.approx(6 * 30 + sizes[-1], rel=0.3)
    assert set(nx.get_node_attributes(result.sentence_graph("short"), "text")) == {1, 2}
    whole = sum(bread.sentence_graph(name).size("count") for name in bread.documents)
    assert result.sampled == pytest.approx(1 - sum(sizes) / whole, abs=0.03)
    assert "sampled" in repr(result)
    assert (bread.sampled, "sampled" in repr(bread)) == (0, False)
    assert set(result.cooccurrence_graph("2-mixing.txt")) == set(
        column(result, "2-mixing.txt", "cc")
    )


def test_the_scores_are_the_same_without_the_backend(bread, monkeypatch):
    monkeypatch.setattr(matrix_graph, "_NAME", "not installed")
    again = graphterm.extract(graphterm.sample_corpus("en"))
    pd.testing.assert_frame_equal(again.terms, bread.terms, rtol=1e-5)


def test_a_function_keeps_its_own_graph_in_any_wrapping():
    assert LinkAnalysis(link_analyses.salsa).graph == "sentence"
    birank = LinkAnalysis(link_analyses.birank, arguments={"damping": 0.5})
    result = graphterm.extract(texts="A rotor and a hub.", method="b", link_analyses={"b": birank})
    # One sentence and two terms: t = ½ + s/(2√2) and s = ½ + t/√2.
    assert result.terms["score"].tolist() == pytest.approx([(1 / 2 + 2**-2.5) / (3 / 4)] * 2)


def test_katz_takes_a_sentence_graphs_edges_both_ways():
    # A star of four has λ = 2, so α = ¼: leaf = 1 + hub/4, and hub = 1 + leaf.
    scores = link_analyses.katz(nx.DiGraph([(1, leaf) for leaf in "abcd"]))
    assert (scores["a"], scores[1]) == pytest.approx((5 / 3, 8 / 3))


def test_personalised_pagerank_restarts_at_a_variant():
    text = "A support vector machine (SVM) needs a kernel. The SVM has a margin."
    graph = graphterm.extract(texts={"a": text}).cooccurrence_graph("a")
    by_variant = link_analyses.personalised_pagerank(graph, terms=["SVM"])
    assert by_variant == link_analyses.personalised_pagerank(
        graph, terms=["support vector machines"]
    )
    assert by_variant["support vector machine"] > 1


def test_an_argument_may_be_a_series(bread):
    def looked_up(graph, table):
        return {node: table.get(node, 1) for node in graph}

    result = bread
    for favourite in ("yeast", "flour"):
        analysis = LinkAnalysis(looked_up, arguments={"table": pd.Series({favourite: 1e3, "": 0})})
        result = result.rescore(link_analyses={"mine": analysis}, exponents={"mine": 3})
        assert result.terms["term"][0] == favourite
