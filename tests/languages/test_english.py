import pytest

import graphterm


def rows(*spellings):
    text = " ".join(f"It is the {spelling}." for spelling in spellings)
    terms = graphterm.extract(texts=text, method="cd").terms
    return list(zip(terms["term"], terms["variants"], strict=True))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("wind turbine", "Wind Turbines"),
        ("battery", "batteries"),
        ("gearbox", "gearboxes"),
        ("hypothesis", "hypotheses"),
        ("matrix", "matrices"),
        ("loaf", "loaves"),
        ("corpus", "corpora"),
        ("process", "processes"),
        ("CNN", "CNNs"),
    ],
)
def test_variants_share_a_row_under_the_singular(one, other):
    assert rows(other, one, one) == rows(other, other, one) == [(one, other)]


@pytest.mark.parametrize(("one", "other"), [("data set", "dataset"), ("wind farm", "wind-farm")])
def test_other_variants_share_a_row_under_the_commonest_spelling(one, other):
    assert rows(other, one, one) == [(one, other)]
    assert rows(other, other, one) == [(other, one)]


@pytest.mark.parametrize(
    ("one", "other"),
    [("AIDS", "aid"), ("news", "new"), ("semantics", "semantic"), ("loss", "los"), ("C++", "C#")],
)
def test_lookalikes_stay_apart(one, other):
    assert rows(one, other) == [(one, ""), (other, "")]


@pytest.mark.parametrize("term", ["vitamin A", "IT service", "WHO guideline"])
def test_a_capital_that_looks_like_a_function_word_is_none(term):
    assert rows(term) == [(term, "")]
