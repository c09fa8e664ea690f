from math import log, log2

import pytest
import wordfreq
from hypothesis import given, settings
from hypothesis import strategies as st

import graphterm
from graphterm import GraphtermError, GraphtermWarning

LISTS = {
    "ftl": {},
    "tf-idf": {},
    "te-del": {"delimiters": ["the", "of", "的"]},
    "te-kno": {"lexicon": ["flour", "叶片"]},
    "svm": {"labels": {"flour": 1, "叶片": 1, "the": 0, "可以": 0}},
    "c-value": {},
    "weirdness": {},
}
pytestmark = pytest.mark.filterwarnings("ignore:labels. 2 of the labelled")


def scores(texts, method, **options):
    terms = graphterm.extract(texts=texts, method=method, top="all", **options).terms
    return dict(zip(terms["term"], terms["score"], strict=True))


def test_tf_idf_ranks_every_n_gram():
    found = scores(["rye of oat; rye of oat", "rye salt", "salt"], "tf-idf", max_ngram_words=2)
    once, twice = log(3), log(3 / 2)
    expected = {"rye of": 2 * once, "of oat": 2 * once, "of": 2 * once, "oat": 2 * once}
    expected |= {"rye": 3 * twice, "salt": 2 * twice, "rye salt": once}
    assert found == pytest.approx(expected)


def test_c_value_discounts_nested_occurrences():
    text = "the wind turbine blade; the wind turbine; a wind turbine; the blade"
    assert scores(text, "c-value") == pytest.approx(
        {
            "wind turbine blade": log2(4) * 1,
            "wind turbine": log2(3) * (3 - 1),
            "turbine blade": 0,
            "wind": 3 - (3 + 1) / 2,
            "turbine": 3 - (3 + 1 + 1) / 3,
            "blade": 2 - (1 + 1) / 2,
        }
    )


def test_c_value_in_chinese():
    found = scores("电池的容量。电池寿命。电池寿命。", "c-value")
    assert found == pytest.approx({"电池寿命": 2 * log2(3), "电池": 1, "容量": 1, "寿命": 0})


def test_weirdness_is_the_ratio_of_two_shares():
    general = wordfreq.get_frequency_dict("en", "large")
    assert scores("the gluten network of gluten", "weirdness") == pytest.approx(
        {
            "gluten": 2 / 5 / general["gluten"],
            "network": 1 / 5 / general["network"],
            "gluten network": 1 / 5 * (1 / general["gluten"] + 1 / general["network"]),
        },
        rel=1e-4,
    )


def test_te_kno_counts_the_known_words_around_a_candidate_in_its_sentence():
    text = "The yeast and the rye flour and the salt. The oven and the yeast."
    found = scores(text, "te-kno", lexicon=["rye flour"])
    # yeast sees rye, flour, salt and oven; a candidate's own words are not its context.
    assert found == pytest.approx({"yeast": 2 / 14, "salt": 2 / 13, "rye flour": 0, "oven": 0})


def test_te_kno_looks_five_words_each_way():
    text = "rye, oat, salt, oil, egg, milk, flour"
    found = scores(text, "te-kno", lexicon=["flour"])
    assert (found["rye"], found["oat"]) == (0, pytest.approx(1 / 16))


def test_svm_learns_what_it_is_told():
    nouns = dict.fromkeys(["flour", "yeast", "gluten network", "crust", "oven"], True)
    others = dict.fromkeys(["of the", "and", "in the", "is", "the dough"], False)
    result = graphterm.extract(graphterm.sample_corpus("en"), method="tf-idf", top="all")
    for sign, labels in (
        (1, nouns | others),
        (-1, {t: not v for t, v in (nouns | others).items()}),
    ):
        score = result.rescore(method="svm", labels=labels).terms.set_index("term")["score"]
        assert sign * score["starch"] > 0 > sign * score["to the"]


def test_svm_trains_on_labels_that_are_not_among_the_given_candidates():
    labels = {"flour": 1, "yeast": 1, "of the": 0, "and": 0}
    options = {"method": "svm", "labels": labels, "candidates": ["to the", "starch"]}
    terms = graphterm.extract(graphterm.sample_corpus("en"), **options).terms
    assert terms["term"].tolist() == ["starch", "to the"]


def test_svm_names_labels_that_it_cannot_use(tmp_path):
    text, file = "The oven and the ovens of the baker.", tmp_path / "labels.csv"
    for rows, message in {
        "oven,1\nkiln,0": "labels.csv: no string labelled 0 occurs",
        "oven,1\novens,0": "labels.csv: 'oven' is labelled both ways",
    }.items():
        file.write_text(f"term,label\n{rows}\n")
        with pytest.raises(GraphtermError, match=message):
            scores(text, "svm", labels=file)
    with pytest.warns(GraphtermWarning, match="1 of the labelled strings do not occur.*kiln"):
        scores(text, "svm", labels={"oven": 1, "of the": 0, "kiln": 1})


@pytest.mark.parametrize(
    ("method", "flag"), [("te-del", "delimiters"), ("te-kno", "lexicon"), ("svm", "labels")]
)
def test_a_method_says_which_file_it_lacks_before_reading(method, flag):
    with pytest.raises(GraphtermError, match=f"method {method} needs --{flag} FILE"):
        graphterm.extract("no such folder", method=method)


def test_a_lexicon_of_another_domain_is_refused():
    with pytest.raises(GraphtermError, match="lexicon: none of its terms occurs"):
        scores("The rye flour.", "te-kno", lexicon=["turbine"])


@pytest.mark.parametrize("method", LISTS)
@pytest.mark.parametrize(
    ("language", "accept", "reject", "known"),
    [("zh", "风力发电", "电池", "逆变器"), ("en", "of the dough", "dough", "yeast")],
)
def test_every_method_obeys_the_users_lists(method, language, accept, reject, known):
    lists = {"accept": [accept], "reject": [reject], "known": [known]} | LISTS[method]
    corpus = graphterm.sample_corpus(language)
    result = graphterm.extract(corpus, method=method, top=20, **lists)
    assert len(result.terms) == 20
    assert accept in set(result.terms["term"])
    assert not {reject, known} & set(result.rescore(top="all").terms["term"])


@pytest.mark.parametrize("method", LISTS)
@settings(derandomize=True, max_examples=15, deadline=None)
@given(
    st.lists(
        st.lists(
            st.sampled_from(["flour", "the", "rye", ".", "叶片", "的", "可以", "3"]), min_size=1
        ),
        min_size=1,
        max_size=3,
    )
)
@pytest.mark.filterwarnings("ignore::graphterm.GraphtermWarning")
def test_any_small_corpus_gives_finite_ordered_scores_or_one_line(method, documents):
    try:
        found = list(scores(list(map(" ".join, documents)), method, **LISTS[method]).values())
    except GraphtermError as error:
        assert method in ("ftl", "te-kno", "svm")
        assert "\n" not in str(error)
    else:
        assert found == sorted(found, reverse=True)
        assert all(abs(score) < 1e12 for score in found)
