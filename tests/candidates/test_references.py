import pytest

from graphterm.api.extraction import read_study
from graphterm.candidates.references import references
from graphterm.settings import Settings


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("依照本法第一百八十条和前款规定处理。", "本法第一百八十条前款"),
        ("适用本条例第12条第二款。", "本第12条第二款"),
        ("如图3和第二章所示，本文的方法较好。", "如图3第二章本文"),
        ("第三人支付本金，第一审法院采用本构模型和上下文。", ""),
        ("See Article 5 and Table 2 for the water table.", "Article5Table2"),
    ],
)
def test_references_are_marked_and_terms_that_look_like_them_are_not(text, marked):
    tokens = read_study(None, Settings(), texts=text).tokens
    assert "".join(tokens.vocabulary.spellings[tokens.word[references(tokens)]]) == marked
