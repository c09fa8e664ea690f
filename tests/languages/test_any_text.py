"""No string crashes the pipeline, and offsets always lead back to the user's own text."""

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import graphterm

pytestmark = pytest.mark.filterwarnings("ignore::graphterm.GraphtermWarning")

METHODS = sorted({graphterm.Settings().method, "cc+cs+cd"})
PIECES = [
    *[
        "电池",
        "神经网络",
        "電網",
        "的",
        "第一章 ",
        "𠮷",
        "⼒",
        "rotor",
        "Blades",
        "the",
        "C++",
        "B12",
    ],
    *["ＡＢ", "ﬁ", "İ", "ß", "e\u0301", "α", "Ⅱ", "㎏", "½", "ﷺ", "😀", "www.", "</p>", "@", "|"],
    *" \t\n\r\0\x02\x85\xa0\xad\u200b\u2028\u3000\ufeff\ufe0f\ud800。，.-+/'“”(",
]
characters = st.characters(exclude_categories=())
texts = st.one_of(
    st.text(characters), st.lists(st.sampled_from(PIECES) | characters, max_size=40).map("".join)
)


def extract(documents, **settings):
    """The result, or None for text that is refused for a reason that the user is told."""
    try:
        return graphterm.extract(texts=documents, top="all", **settings)
    except graphterm.GraphtermError as error:
        if "there is no text" in str(error) or "only Chinese and English" in str(error):
            return None
        raise


@pytest.mark.parametrize("method", METHODS)
@given(documents=st.lists(texts, min_size=1, max_size=3))
@example(documents=["\u200b"])
@example(documents=["\ufeff", "。"])
@example(documents=[" rotor", "-", "+ "])
def test_any_text_gives_a_sound_table(method, documents):
    if result := extract(documents, method=method):
        terms = result.terms
        assert np.isfinite(terms["score"]).all()
        assert terms["term"].is_unique
        assert all(term and term == term.strip() for term in terms["term"])
        assert (terms["frequency"] >= terms["documents"]).all()
        assert (result.document_scores[["cc", "cs"]] >= 0).all(axis=None)


@pytest.mark.parametrize("method", METHODS)
@given(documents=st.lists(texts, min_size=1, max_size=3))
@example(documents=["\ufeffﬁlter，电\u200b池 组，ＡＢ\r\n電網", "😀𠮷电池  组"])
def test_every_context_points_at_its_term(method, documents):
    if not (result := extract(documents, method=method)):
        return
    for term in result.terms.head(8).itertuples():
        contexts = result.contexts(term.term)
        assert len(contexts) == term.frequency
        for row in contexts.itertuples():
            text = documents[int(row.document)]
            assert text[row.start : row.end] == row.term
            assert text[: row.start].endswith(row.left)
            assert text[row.end :].startswith(row.right)
            assert result.contexts(row.term).equals(contexts)  # it is a spelling of the term


@given(texts, st.lists(texts, min_size=1, max_size=3))
def test_any_string_may_stand_in_a_list(text, strings):
    for role in ("accept", "known", "dictionary", "delimiters"):
        result = extract(["电池和 rotor。", text], method="cd", **{role: strings})
        assert result.explain(strings[0]).term == strings[0]


@pytest.mark.parametrize("text", ["电" * 5000, "a" * 5000, "电池" * 2500, "-" * 5000, "ab " * 2000])
def test_one_thing_repeated_gives_few_and_short_terms(text):
    terms = extract([text + "。电网。"], method="cc+cs+cd").terms["term"]
    assert "电网" in set(terms)
    assert len(terms) < 30
    assert terms.str.len().max() < 60


@pytest.mark.parametrize("gap", ["\r\n", "\n\n", "\n  \n\n"])
def test_the_kind_of_line_break_changes_no_score(gap):
    texts = [path.read_text("utf-8") for path in sorted(graphterm.sample_corpus().iterdir())[:3]]
    plain, spaced = (
        graphterm.extract(texts=[text.replace("\n", end) for text in texts], method="combined")
        for end in ("\n", gap)
    )
    assert spaced.terms[["term", "score"]].equals(plain.terms[["term", "score"]])
