"""The default method, as its user meets it."""

import numpy as np
import pytest

import graphterm
from graphterm.corpus import read_terms


@pytest.fixture(scope="module", params=["zh", "en"])
def sample(request):
    corpus = graphterm.sample_corpus(request.param)
    return graphterm.extract(corpus), read_terms(corpus.with_name(f"{request.param}-terms.txt"))


@pytest.fixture(scope="module")
def energy():
    return graphterm.extract(graphterm.sample_corpus(), top="all")


def test_it_is_the_default_and_beats_the_papers_methods(sample):
    result, gold = sample
    others = {method: result.rescore(method=method) for method in ("cc+cs+cd", "ftl", "c-value")}
    assert result.settings.method == "combined"
    assert (
        graphterm.evaluate(result, gold)["AP"] > graphterm.evaluate(others, gold)["AP"].max() + 0.1
    )


def test_the_score_is_the_log_odds_plus_the_logs_of_relevance_and_centrality(sample):
    terms = sample[0].terms.query("kind == 'term'")
    odds = terms["probability"] / (1 - terms["probability"])
    assert np.allclose(
        terms["score"], np.log(odds * terms["relevance"] * terms["centrality"]), atol=1e-5
    )
    assert terms["centrality"].min() >= 1
    assert terms["centrality"].max() > 3


def test_the_list_holds_the_expected_number_of_terms_and_most_are_right(sample):
    result, gold = sample
    expected = result.rescore(top="all").terms["probability"].sum()
    right = result.terms["term"].str.lower().isin([term.lower() for term in gold])
    assert 1 <= (result.ranking.is_term.sum() - expected) / expected**0.5 <= 4
    assert right.mean() > 0.6
    assert right.sum() > 0.4 * len(gold)


def test_a_fragment_stands_far_below_its_term(energy):
    place = {term: number for number, term in enumerate(energy.terms["term"])}
    for term, fragment in [("组串式逆变器", "组串式"), ("磷酸铁锂", "磷酸铁")]:
        assert place[fragment] > place[term] + 200


def test_a_copy_of_every_document_keeps_the_terms():
    texts = [path.read_text("utf-8") for path in sorted(graphterm.sample_corpus("en").iterdir())]
    once, tenfold = (graphterm.extract(texts=texts * n, top=50).terms["term"] for n in (1, 10))
    assert len(set(once) & set(tenfold)) >= 35
    repeated = graphterm.extract(texts="The dough has yeast. " * 50).terms
    assert "dough" in set(repeated["term"])


def test_a_text_of_a_few_sentences_gives_its_terms():
    text = "Wind turbines convert kinetic energy. A wind turbine has a rotor and a gearbox."
    likely = graphterm.extract(texts=text).terms.query("probability > 0.5")
    terms = set(likely["term"].str.lower().str.rstrip("s"))
    assert {"wind turbine", "gearbox"} <= terms
    assert not any("convert" in term for term in terms)


@pytest.mark.parametrize("text", ["是的。", "the of and", "123 456", "第三条"])
def test_a_text_without_terms_gives_an_empty_table(text):
    terms = graphterm.extract(texts=text).terms
    assert terms.empty
    assert "probability" in terms


def test_a_mixed_corpus_has_central_terms_in_both_languages():
    terms = graphterm.extract([graphterm.sample_corpus("zh"), graphterm.sample_corpus("en")]).terms
    assert {"dough", "flour", "逆变器", "光伏组件"} <= set(terms["term"][:60])


def test_judgements_move_the_candidates_that_share_their_words(energy):
    terms = energy.terms.set_index("term")["relevance"]
    cells = [term for term in terms.index[:600] if term.endswith("电池") and term != "电池"]
    judged, rest = cells[::2], cells[1::2]
    assert len(rest) >= 3
    raised, lowered = (
        energy.rescore(**{role: judged}).terms.set_index("term") for role in ("accept", "reject")
    )
    assert (raised["probability"][judged] > 0.98).all()
    assert not lowered.index.isin(judged).any()
    assert (lowered["relevance"][rest] < 0.7 * terms[rest]).all()
    assert (raised["relevance"][rest] > terms[rest]).all()


def test_an_accepted_string_is_listed_though_no_rule_would_find_it(energy):
    assert "又薄又脆" in set(energy.rescore(top=None, accept=["又薄又脆"]).terms["term"])


def test_the_users_delimiters_end_candidates(energy):
    cut = energy.rescore(delimiters=["储能"])
    assert {"储能", "储能系统"} <= set(energy.terms["term"]) - set(cut.terms["term"])
    assert "'储能'" in cut.explain("储能系统").summary


def test_reasons_account_for_the_difference_between_two_scores(energy):
    one, other = energy.explain("逆变器"), energy.explain("磷酸铁")
    gap = sum(one.reasons.values()) - sum(other.reasons.values())
    assert gap == pytest.approx(one.scores["score"] - other.scores["score"])
    assert other.reasons["how freely it occurs outside longer phrases"] < 0


@pytest.mark.parametrize(
    ("string", "step", "words"),
    [
        ("the dough", "candidates", "'the'"),
        ("Table 2", "candidates", "a part of a document"),
        ("slowly becomes", "boundaries", "unlikely to start and end"),
        ("cold wet rye bread dough surface crack pattern", "candidates", "longer than 7"),
        ("gearbox", "text", "does not occur"),
    ],
)
def test_explain_names_the_step_at_which_a_string_dropped_out(string, step, words):
    texts = [path.read_text("utf-8") for path in graphterm.sample_corpus("en").iterdir()]
    extra = "It slowly becomes clear. Table 2 has a cold wet rye bread dough surface crack pattern."
    explanation = graphterm.extract(texts=[*texts, extra]).explain(string)
    assert (explanation.step, words in explanation.summary) == (step, True)


def test_given_candidates_are_all_listed(energy):
    given = ["逆变器", "又薄又脆", "发电", "城市"]
    assert set(energy.rescore(top=None, candidates=given).terms["term"]) == set(given)


@pytest.mark.parametrize("method", ["combined", "tf-idf"])
def test_an_accepted_term_may_run_past_a_full_stop(method):
    text, term = "Yahoo! Finance lists prices.", "Yahoo! Finance"
    assert term in set(graphterm.extract(texts=text, accept=[term], method=method).terms["term"])


def test_a_setting_of_another_method_is_named():
    with pytest.warns(graphterm.GraphtermWarning, match="combined does not use --max-ngram-words"):
        graphterm.extract(texts="The dough has yeast.", max_ngram_words=2)


def test_symbols_are_not_taken_for_the_words_of_another_language():
    text = "Interleukin 6 (IL-6) rises. IL-6 is bad. Carbon dioxide (CO2) rises. T2D rises."
    assert "Carbon dioxide" in set(graphterm.extract(texts=text, top="all").terms["term"])


def test_names_stay_in_the_list_but_below_the_terms():
    text = "香港特别行政区的企业依法纳税。\n海南自由贸易港的企业缴纳增值税。\n" * 2
    names, others = ["香港特别行政区", "海南自由贸易港"], ["企业", "增值税"]
    terms = graphterm.extract(texts=text, candidates=names + others).terms
    assert terms["kind"].tolist() == ["term", "term", "name", "name"]
    assert set(terms["term"][2:]) == set(names)


@pytest.mark.parametrize("method", ["combined", "cc+cd", "c-value"])
def test_given_candidates_keep_their_abbreviations_and_may_repeat(method):
    text = "A wind turbine (WT) has a rotor. The WT turns. Each WT has a tower."
    given = ["wind turbine", "rotor"] * 1000
    terms = graphterm.extract(texts=text, candidates=given, method=method).terms.set_index("term")
    assert terms["frequency"].to_dict() == {"wind turbine": 4, "rotor": 1}
    assert terms["variants"]["wind turbine"] == "WT"


def test_ranking_again_gives_what_a_fresh_run_does(energy):
    verdicts = {"accept": ["逆变器", "又薄又脆", "LVRT"], "reject": ["电网", "VPP", "城市"]}
    again = energy.rescore(accept=["储能"]).rescore(reject=["叶片"]).rescore(**verdicts)
    assert again.terms.equals(
        graphterm.extract(graphterm.sample_corpus(), top="all", **verdicts).terms
    )
