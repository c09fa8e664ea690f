"""Formulas (1) to (9) of Yang et al. (2009), worked out here without any of the package's code."""

import math
from collections import Counter
from statistics import fmean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphterm

METHODS = ["cc", "cs", "cd", "cc+cs", "cc+cd", "cs+cd", "cc+cs+cd"]
# Documents of sentences of the phrases that stand between delimiters.
CORPUS = {
    "a": [["wind turbine", "rotor", "blade"], ["rotor", "hub", "rotor"], ["turbine"], ["grid"]],
    "b": [["blade", "pitch"], ["pitch", "rotor", "brake"], ["cable", "grid"], ["brake", "pitch"]],
    "c": [["cable", "grid"], ["tower", "hub"]],
    "d": [["offshore wind turbine", "grid"], ["tower"], ["tower", "cable"]],
}


def as_texts(corpus):
    return {
        name: " ".join("The " + " and the ".join(sentence) + "." for sentence in sentences)
        for name, sentences in corpus.items()
    }


def occurrences(corpus):
    """The corpus with each phrase followed by the other candidates that lie inside it (§2.1)."""
    phrases = {phrase for document in corpus.values() for one in document for phrase in one}

    def within(sentence):
        return [inner for outer in sentence for inner in phrases if f" {inner} " in f" {outer} "]

    return {name: list(map(within, sentences)) for name, sentences in corpus.items()}


def formula_1(sentences, d=0.85, steps=250):
    links = {term: set() for sentence in sentences for term in sentence}
    for sentence in sentences:
        for term in sentence:
            links[term] |= set(sentence) - {term}
    pr = dict.fromkeys(links, 1.0)
    for _ in range(steps):
        pr = {a: (1 - d) + d * sum(pr[b] / len(links[b]) for b in links[a]) for a in links}
    return pr


def formulas_2_and_3(sentences):
    terms = sorted({term for sentence in sentences for term in sentence})
    links = np.array([[term in sentence for term in terms] for sentence in sentences], dtype=float)
    hubs = np.ones(len(sentences))
    for _ in range(2000):
        authorities = hubs @ links
        authorities /= authorities.sum()
        hubs = links @ authorities
    return dict(zip(terms, authorities, strict=True))


def reciprocal_ranks(*rankings):
    def rank(scores, term):
        return 1 + sum(other > scores[term] + 1e-9 for other in scores.values())

    return {term: sum(1 / rank(scores, term) for scores in rankings) for term in rankings[0]}


def termhood(corpus, **pagerank):
    documents = occurrences(corpus).values()
    cc = [formula_1(sentences, **pagerank) for sentences in documents]
    cs = [formulas_2_and_3(sentences) for sentences in documents]
    tf = Counter(term for sentences in documents for sentence in sentences for term in sentence)
    idf = {term: math.log(len(documents) / sum(term in one for one in cc)) for term in tf}  # (5)

    def joined(join, scores):
        return {term: join([one[term] for one in scores if term in one]) for term in tf}

    def by_idf(scores):
        return {term: scores[term] * idf[term] for term in tf}

    th = {"cc": joined(fmean, cc), "cs": joined(fmean, cs), "cd": by_idf(tf)}  # (4)
    th["cc+cs"] = reciprocal_ranks(th["cc"], th["cs"])  # (6)
    th["cc+cd"] = by_idf(joined(sum, cc))  # (7)
    th["cs+cd"] = by_idf(joined(sum, cs))  # (8)
    th["cc+cs+cd"] = reciprocal_ranks(th["cc+cd"], th["cs+cd"])  # (9)
    return th


def table(corpus, method, **settings):
    result = graphterm.extract(texts=as_texts(corpus), method=method, top="all", **settings)
    return result.terms.set_index("term")


def close(expected):
    return pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("method", METHODS)
def test_scores_follow_the_formulas(method):
    scores = table(CORPUS, method)["score"]
    assert scores.to_dict() == close(termhood(CORPUS)[method])
    assert scores.is_monotonic_decreasing


def test_each_step_on_the_way_is_a_column():
    terms, expected = table(CORPUS, "cc+cs+cd"), termhood(CORPUS)
    for column in ("cc", "cs", "cd", "cc+cd", "cs+cd"):
        assert terms[column].to_dict() == close(expected[column])


def test_document_scores_follow_formulas_1_to_3():
    scores = graphterm.extract(texts=as_texts(CORPUS), method="cd").document_scores
    for name, sentences in occurrences(CORPUS).items():
        own = scores[scores["document"] == name].set_index("candidate")
        assert own["cc"].to_dict() == close(formula_1(sentences))
        assert own["cs"].to_dict() == close(formulas_2_and_3(sentences))


def test_a_chinese_corpus_worked_by_hand():
    texts = {"a": "电池和电网。电池与叶片。", "b": "电网的电压。", "c": "轴承。"}
    terms = graphterm.extract(texts=texts, method="cc+cs+cd").terms.set_index("term")
    # In a, the centre x and the two leaves y have x = 0.15 + 1.7 y and y = 0.15 + 0.425 x.
    x, y = 54 / 37, 57 / 74
    rare, common = math.log(3), math.log(3 / 2)
    assert terms["cc+cd"].to_dict() == close(
        {
            "电池": x * rare,
            "电压": rare,
            "叶片": y * rare,
            "电网": (y + 1) * common,
            "轴承": 0.15 * rare,
        }
    )
    assert terms["cs+cd"].to_dict() == close(
        {"轴承": rare, "电池": rare / 2, "电压": rare / 2, "电网": 0.75 * common, "叶片": rare / 4}
    )
    assert terms["score"].to_dict() == close(
        {"电池": 1 + 1 / 2, "轴承": 1 / 5 + 1, "电压": 1, "叶片": 1 / 3 + 1 / 5, "电网": 1 / 2}
    )


phrases = st.sampled_from(["rotor", "blade", "rotor blade", "hub", "grid", "cable", "grid cable"])
documents = st.lists(st.lists(phrases, min_size=1, max_size=4), min_size=1, max_size=5)


@given(st.lists(documents, min_size=2, max_size=4))
def test_any_small_corpus_follows_the_formulas(documents):
    corpus = dict(enumerate(documents))
    expected = termhood(corpus)
    for method in METHODS:
        assert table(corpus, method)["score"].to_dict() == close(expected[method])


@pytest.mark.parametrize(("damping", "steps"), [(0.85, 1), (0.85, 4), (0.5, 2), (0, 3)])
def test_k_iterations_from_all_ones(damping, steps):
    scores = table(CORPUS, "cc", damping=damping, iterations=steps)["score"]
    assert scores.to_dict() == close(termhood(CORPUS, d=damping, steps=steps)["cc"])


@pytest.mark.parametrize(("name", "join"), [("sum", sum), ("max", max), ("mean", fmean)])
def test_other_joins(name, join):
    cc = [formula_1(sentences) for sentences in occurrences(CORPUS).values()]
    joined = join([one["hub"] for one in cc if "hub" in one])
    terms = table(CORPUS, "cc+cd", join=name)
    assert terms.loc["hub", ["cc", "score"]].tolist() == close([joined, joined * math.log(4 / 2)])


def test_other_fusions():
    cc, cs = termhood(CORPUS)["cc"], termhood(CORPUS)["cs"]
    product = {term: cc[term] * cs[term] for term in cc}
    assert table(CORPUS, "cc+cs", fusion="product")["score"].to_dict() == close(product)
    one, other = reciprocal_ranks(cc), reciprocal_ranks(cs)
    mean_rank = {term: 2 / (1 / one[term] + 1 / other[term]) for term in cc}
    assert table(CORPUS, "cc+cs", fusion="mean-rank")["score"].to_dict() == close(mean_rank)


def test_one_graph_for_the_whole_corpus():
    sentences = [sentence for document in occurrences(CORPUS).values() for sentence in document]
    terms = table(CORPUS, "cc+cs", scope="corpus")
    assert terms["cc"].to_dict() == close(formula_1(sentences))
    assert terms["cs"].to_dict() == close(formulas_2_and_3(sentences))


def test_ties_go_to_the_more_frequent_then_to_the_earlier():
    corpus = {"a": [["tower"], ["rotor"], ["cable"]], "b": [["rotor"], ["blade"]]}
    assert table(corpus, "cc").index.tolist() == ["rotor", "tower", "cable", "blade"]


@pytest.mark.parametrize("method", METHODS)
def test_a_lone_document_is_not_all_zeros(method):
    text = (graphterm.sample_corpus() / "wind-1-turbines.txt").read_text(encoding="utf-8")
    terms = graphterm.extract(texts=text, method=method).terms
    assert terms["score"].nunique() > 5
    assert {"风速", "叶片", "风轮"} & set(terms["term"][:5])
    assert set(terms["documents"]) == {1}


def test_a_lone_document_is_led_by_what_all_its_sections_are_about():
    parts = ["blade", "hub", "tower", "cable", "brake", "pitch"]
    corpus = {"book": [["rotor", part] for part in parts]}
    scores = table(corpus, "cd", section_sentences=2)["score"]
    assert scores[["rotor", "hub"]].tolist() == close([6 * math.log(2), math.log(4)])
    assert table(corpus, "cc+cs+cd", section_sentences=2).index[0] == "rotor"
