from math import exp, log, log10
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import graphterm
from graphterm import GraphtermError
from graphterm.api.config import load_settings
from graphterm.candidates.spellings import spellings
from graphterm.corpus import read_terms
from graphterm.evaluation.metrics import score
from graphterm.methods.fault_tolerant import Pool
from graphterm.termhood.paper_features import judged_words, paper_features, scaled

CONFIGS = Path(__file__).parents[2] / "configs"


@pytest.fixture(scope="module", params=["zh", "en"])
def sample(request):
    corpus = graphterm.sample_corpus(request.param)
    gold = read_terms(corpus.with_name(f"{request.param}-terms.txt"))
    return graphterm.extract(corpus, method="ftl", top="all"), gold


def strings(candidates):
    return spellings(candidates)["term"]


def test_ftl_beats_the_n_gram_ranking_that_seeds_it(sample):
    result, gold = sample
    seed = result.rescore(method="tf-idf")
    assert score(result.terms["term"], gold)["AP"] > score(seed.terms["term"], gold)["AP"] + 0.1


def test_the_learner_and_the_table_tell_the_same_story(sample):
    result, _ = sample
    learned = (result.learner.transduction_[result.listed] == 1).any(axis=1)
    assert result.terms["round"].notna().tolist() == learned.tolist()
    assert result.terms["round"].max() == result.learner.n_iter_ > 0
    assert learned.sum() == len(result.terms) // 40


def test_the_same_seed_gives_the_same_ranking(sample):
    result, _ = sample
    assert result.rescore().terms.equals(result.terms)
    assert not result.rescore(random_state=1).terms.equals(result.terms)


def test_judged_terms_stay_in_both_sets_against_the_evidence(sample):
    result, _ = sample
    best, worst = result.terms["term"].iloc[[0, -1]]
    taught = result.rescore(accept=[worst], reject=[best])
    own = taught.learner.transduction_[len(taught.ranking.candidates) :]
    assert sorted(own.tolist()) == [[0, 0], [1, 1]]


def test_judged_terms_move_the_others_that_are_like_them():
    def pair(number, end):
        name = "".join("bcdfghjklm"[int(digit)] for digit in f"{number:03}")
        return f"The zo{name} {end} is in the x{name}a of a y{name}o."

    texts = [
        " ".join(pair(n, "valve" if n % 2 else "moment") for n in range(d, 900, 9))
        for d in range(9)
    ]
    result = graphterm.extract(texts=texts, method="ftl", top="all")
    valves, moments = (
        [t for t in result.terms["term"] if t.startswith("zo") and t.endswith(end)]
        for end in ("valve", "moment")
    )
    for liked, disliked in ((valves, moments), (moments, valves)):
        taught = result.rescore(accept=liked[:50], reject=disliked[:50]).terms.set_index("term")
        assert taught["score"][liked[50:]].median() > taught["score"][disliked[50:]].max()


def test_function_words_are_positive_seeds_only_when_asked_for_literally():
    texts = ["the rye of the oat of the", "an egg in some oven, egg", "salt and yeast"]
    for literal, expected in ((False, "egg"), (True, "the")):
        study = graphterm.extract(texts=texts, method="cd", literal_seeds=literal).study
        pool = Pool.of(study)
        assert strings(pool.candidates)[pool.seeds(study)["tf-idf"] == 1].tolist() == [expected]


def test_what_is_in_every_document_is_never_a_negative_seed():
    texts = ["dough, rye, rye, oat", "dough, salt"]
    for seed in range(5):
        study = graphterm.extract(texts=texts, method="cd", random_state=seed).study
        pool = Pool.of(study)
        assert not (pool.seeds(study)[strings(pool.candidates) == "dough"] == 0).any(axis=None)


def test_any_two_rankings_can_seed():
    result = graphterm.extract(
        graphterm.sample_corpus("en"),
        method="ftl",
        seeds="degree+cd,tf-idf",
        link_analyses={"degree": nx.degree_centrality},
        top="all",
    )
    own = result.terms.set_index("term")["degree+cd"].dropna()
    alone = result.rescore(method="degree+cd").terms.set_index("term")["score"]
    assert own.to_dict() == alone.to_dict()
    assert result.terms["round"][result.terms["term"] == alone.index[0]].tolist() == [0]


@pytest.mark.parametrize(
    ("seeds", "message"),
    [
        ("ftl,cc", "not ftl itself"),
        ("cc,cc", "two different rankings"),
        ("tfidf,cc", "seeds: unknown method 'tfidf'; did you mean 'tf-idf'"),
        ("te-kno,cc", "seeds: method te-kno needs --lexicon"),
    ],
)
def test_bad_seeds_are_refused_before_reading(seeds, message):
    with pytest.raises(GraphtermError, match=message):
        graphterm.extract("no such folder", method="ftl", seeds=seeds)


@pytest.mark.parametrize("texts", ["wind", "。", ["叶片很长。叶片。"] * 2])
def test_too_little_text_is_said_to_be_so(texts):
    with pytest.raises(GraphtermError, match="ftl has too little to learn from"):
        graphterm.extract(texts=texts, method="ftl")


def test_features_of_all_four_families():
    texts = ["the wind turbine of a wind farm", "big wind turbine blade"]
    study = graphterm.extract(texts=texts, method="tf-idf").study
    table = paper_features(study.ngrams, study.delimiters).set_index(strings(study.ngrams))
    expected = {
        "recurrence": 1 - 1 / 2,
        "log frequency": log10(2),
        "repeats within documents": 0,
        "frequency of the words": (log(3) + log(2)) / 2,
        "frequency of the head word": log(3),
        "end is noun": 1,
        "holds function word": 0,
        "after a predecessor": 1 / 2,
        "before a successor": 1 / 2,
        "between delimiters": 1 / 2,
        "holds a delimiter": 0,
        "runs with this head word": log(1 + 2),
        "share of the head word's uses": (2 + 0.5) / (3 + 1),
        "partners of the head word": log(1 + 2),
        "runs with this end word": log(1 + 1),
        "partners of the end word": log(1 + 1),
    }
    assert table.loc["wind turbine", list(expected)].to_dict() == pytest.approx(expected)
    sides = ["head is a predecessor", "end is a successor", "holds a delimiter"]
    assert table.loc["the wind", sides].tolist() == [1, 0, 1]


def features_of(texts):
    study = graphterm.extract(texts=texts, method="tf-idf").study
    return paper_features(study.ngrams, study.delimiters).set_index(strings(study.ngrams))


def test_a_string_that_gathers_in_one_document_is_told_from_one_that_is_spread():
    table = features_of(["rye bread, rye, rye, rye", "bread", "bread", "bread"])
    repeats = table["repeats within documents"]
    assert [repeats["rye"], repeats["bread"]] == [3 / 4, 0]
    by_chance = 4 * (1 - exp(-1))  # of four documents, those that four random uses would reach
    words = table.loc["rye bread", ["burstiness of the head word", "burstiness of the end word"]]
    assert words.tolist() == pytest.approx([1 - 1 / by_chance, 0])


@pytest.mark.parametrize("commonest", [100, 10_000])
def test_ten_times_the_frequency_counts_the_same_however_common_the_commonest_string(commonest):
    table = features_of(["oat. " + "rye. " * 10 + "salt. " * 100, "flour. " * commonest])
    values = pd.DataFrame(scaled(table.copy()), table.index, table.columns)
    assert values.pop("log frequency")[["oat", "rye", "salt"]].tolist() == pytest.approx([0, 1, 2])
    assert values.to_numpy().min() == 0
    assert values.to_numpy().max() == pytest.approx(1)


def test_scaling_in_place_keeps_the_log_frequency():
    table = pd.DataFrame(np.float32([[0, 2], [3, 6]]), columns=["log frequency", "other"])
    assert scaled(table).tolist() == [[0, 0], [3, 1]]


def test_a_documents_subject_ranks_above_a_stock_phrase_that_is_as_frequent():
    def name(number):
        return "".join("bcdfghjklm"[int(digit)] for digit in f"{number:03}")

    texts = [
        " ".join(
            f"The zo{name(d)} is in the x{name(20 * d + n)}a of a y{name(20 * d + n)}o. "
            f"The ku{name(n)} is with it."
            for n in range(20)
        )
        for d in range(20)
    ]
    scores = graphterm.extract(texts=texts, method="ftl", top="all").terms.set_index("term").score
    subjects, stock = ([start + name(n) for n in range(20)] for start in ("zo", "ku"))
    assert scores[subjects].min() > scores[stock].max()


def test_judged_words_vote_by_head_and_by_end():
    study = graphterm.extract(texts="rye flour, oat flour, rye crop, oat crop", method="cd").study
    votes = judged_words(study.chunks, np.array([1, 1, 0, -1]))
    assert votes == pytest.approx([0 + 2 / 3, 1 / 2 + 2 / 3, 0 - 1 / 2, 1 / 2 - 1 / 2])


@pytest.mark.parametrize(("name", "method"), [("relevance-2009", "cc+cs+cd"), ("ftl-2010", "ftl")])
def test_the_papers_configs_are_their_methods_with_pkuseg(name, method):
    expected = graphterm.Settings(method=method, segmenter="pkuseg", top=5000)
    assert load_settings(CONFIGS / f"{name}.toml", {}) == expected
