import itertools
import math
import os
import subprocess
import sys

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphterm
from graphterm import GraphtermError


def mapped(text, terms, **more):
    """A result whose terms are exactly those given."""
    return graphterm.extract(texts=text, candidates=terms, method="cc", top="all", **more)


def relations(text, terms):
    table = mapped(text, terms).associations(size=100)
    return {(row.term, row.neighbour): row for row in table.itertuples()}


def test_an_edge_counts_shared_sentences_and_normalises_them():
    text = "Yeast eats sugar, and yeast makes gas. Yeast needs sugar. Yeast sleeps. Yeast dies."
    graph = mapped(text, ["yeast", "sugar", "gas"]).term_graph()
    assert graph.edges["yeast", "sugar"] == {
        "count": 2,
        "weight": pytest.approx(2 / math.sqrt(4 * 2) * 2 / 3, abs=1e-6),
        "coordinated": 0,
        "container": "",
    }
    assert graph.edges["yeast", "gas"]["weight"] == 0.25


def test_a_nested_term_is_contained_and_does_not_cooccur():
    text = "The rye flour is dark. Some rye flour differs from other rye flour."
    row = relations(text, ["rye flour", "flour"])["flour", "rye flour"]
    assert (row.count, row.container, row.weight) == (0, "rye flour", 0.25)


def test_a_nested_term_cooccurs_where_it_also_stands_alone():
    row = relations("The rye flour is a flour.", ["rye flour", "flour"])["rye flour", "flour"]
    assert (row.count, row.container) == (1, "rye flour")


def test_terms_that_only_overlap_are_not_linked():
    assert not relations("The dark rye flour.", ["dark rye", "rye flour"])


WORDS = ["oak", "elm", "fir"]
PHRASES = [phrase for n in (1, 2) for phrase in itertools.product(WORDS, repeat=n)]


@given(st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), min_size=1, max_size=4))
def test_counts_agree_with_a_plain_search(sentences):
    def places(phrase, words):
        starts = (i for i in range(len(words)) if tuple(words[i : i + len(phrase)]) == phrase)
        return [set(range(i, i + len(phrase))) for i in starts]

    def share(ones, others):
        def clear(these, those):
            return any(all(this.isdisjoint(that) for that in those) for this in these)

        return bool(ones and others) and (clear(ones, others) or clear(others, ones))

    present = [p for p in PHRASES if any(places(p, words) for words in sentences)]
    expected = {
        (" ".join(a), " ".join(b)): sum(share(places(a, s), places(b, s)) for s in sentences)
        for a, b in itertools.permutations(present, 2)
    }
    text = " ".join(f"The {' '.join(words)}." for words in sentences)
    found = relations(text, [" ".join(phrase) for phrase in present])
    assert {pair: row.count for pair, row in found.items() if row.count} == {
        pair: count for pair, count in expected.items() if count
    }
    assert all(0 < row.weight <= 1 for row in found.values())


@pytest.mark.parametrize(
    ("text", "terms", "expected"),
    [
        ("风电、光伏和储能都要并网。", "风电|光伏|储能|并网", ["风电|光伏", "光伏|储能"]),
        ("没有风电，光伏也能并网。", "风电|光伏", []),
        ("没有风电，或者光伏不足。", "风电|光伏", []),
        ("Mix salt, sugar and yeast.", "salt|sugar|yeast", ["salt|sugar", "sugar|yeast"]),
        ("Mix salt, sugar, or yeast.", "salt|sugar|yeast", ["salt|sugar", "sugar|yeast"]),
        ("Without salt, yeast races.", "salt|yeast", []),
        ("Mix rye flour and sea salt.", "rye flour|flour|sea|sea salt", ["rye flour|sea salt"]),
    ],
)
def test_coordination(text, terms, expected):
    found = {
        frozenset(p) for p, row in relations(text, terms.split("|")).items() if row.coordinated
    }
    assert found == {frozenset(pair.split("|")) for pair in expected}


def test_two_topics_make_two_named_communities():
    text = "The dough has yeast. The dough has salt. The dough has flour, yeast and salt. "
    text += "The turbine has a rotor. The turbine has a rotor and a blade. The comet is far."
    terms = ["dough", "yeast", "salt", "flour", "turbine", "rotor", "blade", "comet"]
    groups = {}
    for term, data in mapped(text, terms).term_graph().nodes(data=True):
        groups.setdefault((data["community"], data["community_name"]), set()).add(term)
    (_, bread), (_, wind), (_, alone) = names = sorted(groups)
    assert [groups[name] for name in names] == [set(terms[:4]), set(terms[4:7]), {"comet"}]
    assert set(bread.split(" · ")) == {"dough", "yeast", "salt"}
    assert wind.endswith("blade")
    assert alone == "(no links)"


def test_a_general_word_does_not_head_a_name_by_its_links_alone():
    text = "The kernel has output. The stride has output. The padding has output."
    scores = {"kernel": 4, "stride": 3, "padding": 2, "output": 1}
    result = mapped(text, list(scores), link_analyses={"given": lambda graph: scores})
    graph = result.rescore(method="given").term_graph()
    # 1/3, then √3/6, then 1/4
    assert graph.nodes["output"]["community_name"] == "kernel · output · stride"


def test_one_sentence_is_one_community():
    graph = mapped("The oak, elm, fir and yew.", ["oak", "elm", "fir", "yew"]).term_graph()
    assert set(nx.get_node_attributes(graph, "community").values()) == {0}


@pytest.fixture(scope="module")
def sample():
    return graphterm.extract(graphterm.sample_corpus(), top=200)


def test_the_map_is_the_first_terms_with_their_rows_and_few_edges(sample):
    graph = sample.term_graph(top=80)
    rows = sample.terms.head(80).set_index("term")
    assert list(graph) == list(rows.index)
    for term, row in rows.iterrows():
        assert row.to_dict().items() <= graph.nodes[term].items()
    assert len(graph) <= graph.number_of_edges() <= 4 * len(graph)


def test_the_map_keeps_each_terms_strongest_link(sample):
    graph = sample.term_graph()
    strongest = sample.associations(size=1)
    assert len(strongest) > 150
    assert all(graph.has_edge(row.term, row.neighbour) for row in strongest.itertuples())


def test_a_neighbourhood_is_the_closest_terms(sample):
    term = sample.terms["term"][0]
    graph = sample.neighbourhood(term, size=7)
    table = sample.associations(size=7).query("term == @term")
    assert table["weight"].is_monotonic_decreasing
    assert set(graph[term]) == set(graph) - {term} == set(table["neighbour"])
    assert len(graph) == 8


def test_a_neighbourhood_takes_any_spelling_and_an_unlisted_candidate():
    text = "The dough has yeast. The dough has flour. The dough has flour."
    result = mapped(text, ["dough", "yeast", "flour"]).rescore(top=1)
    assert list(result.terms["term"]) == ["dough"]
    assert set(result.neighbourhood("YEASTS")) == {"dough", "yeast"}
    with pytest.raises(GraphtermError, match=r"'comet' .* does not occur"):
        result.neighbourhood("comet")


@pytest.mark.parametrize("top", [0, -1, 5001, 1.5])
def test_an_impossible_size_is_refused(sample, top):
    with pytest.raises(GraphtermError, match="top: for a map"):
        sample.term_graph(top=top)


def test_a_text_without_terms_gives_an_empty_map():
    result = graphterm.extract(texts="It is of the.")
    assert nx.is_empty(result.term_graph())
    assert result.associations().empty


@pytest.mark.parametrize(("kind", "column"), [("cooccurrence", "cc"), ("sentence", "cs")])
def test_a_documents_graph_carries_its_scores(sample, kind, column):
    name = sample.documents[2]
    graph = getattr(sample, f"{kind}_graph")(name)
    expected = sample.document_scores.query("document == @name").set_index("candidate")[column]
    assert nx.get_node_attributes(graph, column) == pytest.approx(expected.to_dict(), abs=1e-8)
    listed = sample.terms[sample.terms["term"].isin(list(graph))]
    assert len(listed)
    for score in ("score", "probability"):
        assert [graph.nodes[term][score] for term in listed["term"]] == list(listed[score])


def test_the_files_are_the_same_under_any_hash_seed():
    code = (
        "import graphterm as g\n"
        "from graphterm.link_analyses import birank\n"
        "r = g.extract(g.sample_corpus('en'), link_analyses={'birank': birank})\n"
        "print(r.document_scores.to_csv())\n"
        "for graph in r.term_graph(), r.sentence_graph(r.documents[0]): g.write_graph(graph, '-')"
    )
    one, other = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": s}
        )
        for s in "12"
    )
    assert one == other
    assert one.count(b"</gexf>") == 2
