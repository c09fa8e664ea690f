"""A user's link analysis, and the settings that vary the graphs and the joining of scores."""

import math
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest

import graphterm
from graphterm import GraphtermError, LinkAnalysis
from graphterm import link_analyses as shipped
from graphterm.cli import main

TEXTS = {
    "one": "The oak is by an elm. The oak is by an elm. The oak is by a fir.",
    "two": "The oak is by a fir and by a yew.",
    "three": "The ash.",
}
TREES = ["oak", "elm", "fir", "yew", "ash"]


def degree(graph):
    return dict(graph.degree)


def trees(**settings):
    return graphterm.extract(texts=TEXTS, candidates=TREES, **{"method": "cc"} | settings)


def in_document(result, document, column):
    rows = result.document_scores.query("document == @document")
    return dict(zip(rows["candidate"], rows[column], strict=True))


def joined(result, column="score"):
    return dict(zip(result.terms["term"], result.terms[column], strict=True))


@pytest.fixture(scope="module")
def sample():
    return graphterm.extract(graphterm.sample_corpus("en"), method="cc")


@pytest.mark.parametrize(
    "function",
    [
        nx.degree_centrality,
        nx.closeness_centrality,
        nx.betweenness_centrality,
        nx.harmonic_centrality,
        nx.core_number,
        nx.clustering,
        nx.pagerank,
        *(getattr(shipped, name) for name in shipped.__all__),
    ],
    ids=lambda function: function.__name__,
)
def test_a_functions_column_is_what_it_gives_by_hand(sample, function):
    result = sample.rescore(link_analyses={"mine": function})
    name = result.documents[1]
    on_sentences = function in (shipped.salsa, shipped.birank)
    scores = function((result.sentence_graph if on_sentences else result.cooccurrence_graph)(name))
    expected = {node: score for node, score in scores.items() if isinstance(node, str)}
    assert in_document(result, name, "mine") == pytest.approx(expected)


def test_on_the_sentence_graph_with_arguments():
    def held(graph, times):
        return pd.Series({node: times * degree for node, degree in graph.in_degree})

    result = trees(link_analyses={"held": LinkAnalysis(held, "sentence", {"times": 10})})
    assert in_document(result, "one", "held") == {"oak": 30, "elm": 20, "fir": 10}


@pytest.mark.parametrize("way", ["flag", "config"])
def test_from_the_command(tmp_path, way):
    for name, text in TEXTS.items():
        (tmp_path / f"{name}.txt").write_text(text)
    (tmp_path / "my.toml").write_text(
        '[link_analyses.near]\nfunction = "networkx:closeness_centrality"\n'
        "arguments = { wf_improved = false }\n"
    )
    options = {
        "flag": ["--link-analysis", "near=networkx:closeness_centrality"],
        "config": ["--config", str(tmp_path / "my.toml")],
    }
    inputs = [str(tmp_path / f"{name}.txt") for name in TEXTS]
    output = tmp_path / "terms.csv"
    assert main(["extract", *inputs, *options[way], "--method", "near", "-o", str(output)]) == 0
    scores = pd.read_csv(output).set_index("term")["score"].to_dict()
    assert scores == pytest.approx({"oak": 1, "yew": 1, "fir": 5 / 6, "elm": 2 / 3, "ash": 0})


# The degrees are oak 2, elm 1 and fir 1 in the first document, and all 2 in the second.
@pytest.mark.parametrize(
    ("join", "oak", "fir"), [(None, 2, 1.5), ("mean", 2, 1.5), ("sum", 4, 3), ("max", 2, 2)]
)
def test_a_column_is_joined_and_ranks(join, oak, fir):
    result = trees(link_analyses={"degree": degree}, method="degree", join=join)
    assert joined(result) == {"oak": oak, "fir": fir, "yew": 2, "elm": 1, "ash": 0}
    assert result.terms["score"].is_monotonic_decreasing


def test_beside_cd_a_column_is_summed_and_weighted_by_idf():
    scores = joined(trees(link_analyses={"degree": degree}, method="degree+cd"))
    assert [scores["oak"], scores["yew"]] == pytest.approx([4 * math.log(1.5), 2 * math.log(3)])


# By degree fir is third, with 1.5. By frequency it is third too (oak 2, elm 2), and elm is fourth
# by degree, with 1.
@pytest.mark.parametrize(
    ("fusion", "fir", "elm"),
    [("reciprocal-rank", 2 / 3, 1.25), ("mean-rank", 1 / 3, 0.4), ("product", 1.5, 2)],
)
def test_columns_are_fused(fusion, fir, elm):
    analyses = {"degree": degree, "often": lambda graph: dict(graph.nodes(data="frequency"))}
    scores = joined(trees(link_analyses=analyses, method="degree+often", fusion=fusion))
    assert [scores["fir"], scores["elm"]] == pytest.approx([fir, elm])


def test_a_column_seeds_ftl(sample):
    def longest(graph, sign):
        return {term: sign * len(term) for term in graph}

    def mean_length(sign):
        analyses = dict.fromkeys("ab", LinkAnalysis(longest, arguments={"sign": sign}))
        result = sample.rescore(method="ftl", link_analyses=analyses, seeds="a,b", top=30)
        return result.terms["term"].str.len().mean()

    assert mean_length(1) > 2 * mean_length(-1)


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (lambda graph: 1 / 0, "ZeroDivisionError"),
        (nx.hits, "returned a tuple"),
        (lambda graph: None, "returned a NoneType"),
        (lambda graph: {}, "'oak' is None"),
        (lambda graph: dict.fromkeys(graph, math.nan), "'oak' is nan"),
        (lambda graph: dict.fromkeys(graph, math.inf), "'oak' is inf"),
        (lambda graph: dict.fromkeys(graph, "1"), "'oak' is '1'"),
        (lambda graph: dict.fromkeys(graph, 1j), "'oak' is 1j"),
    ],
)
def test_a_failure_names_the_document(answer, cause):
    def mine(graph):
        return answer(graph) if "yew" in graph else degree(graph)

    with pytest.raises(GraphtermError, match=f"'mine' failed on two: .*{cause}"):
        trees(link_analyses={"mine": mine}, method="mine")


def test_weighted_edges():
    # oak = ½ + ½(elm + fir), elm = ½ + ½ · ⅔oak, fir = ½ + ½ · ⅓oak
    expected = pytest.approx({"oak": 4 / 3, "elm": 17 / 18, "fir": 13 / 18})
    result = trees(weighted=True, damping=0.5)
    assert in_document(result, "one", "cc") == expected
    assert result.cooccurrence_graph("one").edges["oak", "elm"]["weight"] == 2
    plain = trees(damping=0.5)
    assert in_document(plain, "one", "cc") == pytest.approx(
        {"oak": 4 / 3, "elm": 5 / 6, "fir": 5 / 6}
    )
    assert shipped.weighted_pagerank(plain.cooccurrence_graph("one"), damping=0.5) == expected


@pytest.mark.parametrize(
    ("window", "edges"),
    [
        (4, []),
        (5, ["oak fir", "fir yew"]),
        (8, ["oak fir", "fir yew"]),
        (9, ["oak fir", "fir yew", "oak yew"]),
    ],
)
def test_a_window_links_candidates_that_start_within_it(window, edges):
    graph = trees(window=window).cooccurrence_graph("two")
    assert set(map(frozenset, graph.edges)) == {frozenset(edge.split()) for edge in edges}


def test_one_graph_for_the_corpus():
    result = trees(scope="corpus", link_analyses={"degree": degree})
    assert set(result.document_scores["document"]) == {"corpus"}
    expected = {"oak": 3, "elm": 1, "fir": 2, "yew": 2, "ash": 0}
    assert in_document(result, "corpus", "degree") == expected


@pytest.mark.parametrize(("iterations", "oak", "elm"), [(1, 1.5, 0.75), (2, 1.25, 0.875)])
def test_iterations(iterations, oak, elm):
    scores = in_document(trees(damping=0.5, iterations=iterations), "one", "cc")
    assert [scores["oak"], scores["elm"]] == pytest.approx([oak, elm])


def test_rescoring_neither_reads_nor_segments(tmp_path, monkeypatch):
    path = tmp_path / "a.txt"
    path.write_text("风电机组的叶片和塔筒。风电机组的齿轮箱。", encoding="utf-8")
    changes = {"method": "degree+cs", "link_analyses": {"degree": degree}, "weighted": True}
    changes |= {"window": 5, "scope": "corpus", "damping": 0.5, "join": "max", "fusion": "product"}
    result, expected = graphterm.extract(path), graphterm.extract(path, **changes)
    path.unlink()
    monkeypatch.delattr("graphterm.api.analysis.tokenise")
    again = result.rescore(**changes)
    assert again.study.tokens is result.study.tokens
    assert len(again.terms)
    pd.testing.assert_frame_equal(again.terms, expected.terms)


def test_the_shipped_comparison_runs_every_analysis(tmp_path):
    config = Path(__file__).parents[2] / "configs" / "link-analyses.toml"
    sample = graphterm.sample_corpus("en")
    (tmp_path / "gold.txt").write_text("dough\ngluten\nyeast\n")
    corpus = {"documents": sorted(sample.iterdir())[:2], "gold": tmp_path / "gold.txt"}
    results = graphterm.experiment(config, corpora={"bread": corpus}).results
    precision = results.query("measure == 'AP'").set_index("run")["value"]
    assert {name.replace("_", "-") for name in shipped.__all__} < set(precision.index)
    assert (precision > 0).all()
    assert precision["cc"] != precision["k-core"] != precision["salsa"]
