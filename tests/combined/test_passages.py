"""What else a corpus holds, another language or copies, does not change a text's terms."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphterm
from graphterm.api.extraction import read_study
from graphterm.candidates.table import Spans
from graphterm.combined.passages import language_texts
from graphterm.settings import Settings


def sample(language):
    paths = sorted(graphterm.sample_corpus(language).iterdir())
    return {path.name: path.read_text("utf-8") for path in paths}


def listed(texts):
    return set(graphterm.extract(texts=texts).terms["term"])


EN, ZH = sample("en"), sample("zh")


@pytest.fixture(scope="module")
def alone():
    return {"en": listed(EN), "zh": listed(ZH)}


def test_each_language_keeps_its_terms_in_a_mixed_folder(alone):
    assert listed(EN | ZH) == alone["en"] | alone["zh"]


def test_each_language_keeps_its_terms_within_one_document(alone):
    lines = [[line for text in texts.values() for line in text.splitlines()] for texts in (EN, ZH)]
    alternating = [line for pair in zip(*lines, strict=False) for line in pair]
    mixed = listed("\n".join(alternating + lines[1][len(lines[0]) :]))
    for own, in_a_folder in zip(lines, alone.values(), strict=True):
        terms = listed("\n".join(own))
        assert len(terms & mixed) >= 0.99 * len(terms)
        assert len(in_a_folder & mixed) >= 0.9 * len(in_a_folder)


@pytest.mark.parametrize("name", ["0 copy", "zz"])
@pytest.mark.parametrize(("language", "texts"), [("en", EN), ("zh", ZH)])
def test_a_copy_changes_no_row_but_its_counts(alone, language, texts, name):
    assert listed(texts | {name: list(texts.values())[3]}) == alone[language]


def test_copies_of_a_lone_document_change_no_score_and_are_counted():
    text = "\n".join(EN.values())
    once, thrice = (graphterm.extract(texts=[text] * n) for n in (1, 3))
    assert thrice.terms["score"].tolist() == pytest.approx(once.terms["score"].tolist())
    assert thrice.terms["frequency"].tolist() == (3 * once.terms["frequency"]).tolist()
    assert thrice.contexts("gluten")["document"].nunique() == 3


def test_a_revised_copy_adds_its_new_terms_and_keeps_the_others(alone):
    new = "A couche holds the baguettes. The couche is a linen cloth. Flour the couche well.\n"
    terms = listed(EN | {"revised": new + EN["5-shaping.txt"]})
    assert "couche" in terms
    assert len(terms & alone["en"]) >= 0.93 * len(alone["en"])


def test_an_accepted_term_may_run_from_one_language_into_the_other():
    assert "Wow! 财经" in set(
        graphterm.extract(texts="Wow! 财经很好。", accept=["Wow! 财经"]).terms["term"]
    )


LINES = [
    "A rotor.",
    "a rotor.",
    "风机很大。",
    "The hub turns. 叶片很长。",
    "12",
    "叶片。It is long.",
]


@given(st.lists(st.lists(st.sampled_from(LINES), min_size=1, max_size=5), min_size=1, max_size=4))
def test_every_word_of_the_corpus_is_a_word_of_just_one_distinct_passage(documents):
    tokens = read_study(None, Settings(), texts=["\n".join(lines) for lines in documents]).tokens
    found = []
    for text in language_texts(tokens):
        own = text.tokens
        words = np.flatnonzero(own.vocabulary.is_word[own.word]).astype(np.int32)
        places, rows, is_copy = text.in_corpus(Spans(words, words))
        assert tokens.quote(*places) == own.quote(words[rows], words[rows])
        assert sorted(rows[~is_copy]) == list(range(len(words)))
        found += places.first.tolist()
    assert sorted(found) == np.flatnonzero(tokens.vocabulary.is_word[tokens.word]).tolist()
