import pytest

import graphterm

pytestmark = pytest.mark.parametrize(
    "segmenter", ["jieba", pytest.param("pkuseg", marks=pytest.mark.pkuseg)]
)


def found(text, segmenter, **settings):
    result = graphterm.extract(texts=text, method="cd", segmenter=segmenter, **settings)
    return dict(zip(result.terms["term"], result.terms["frequency"], strict=True))


def test_the_sample_gives_its_terms(segmenter):
    result = graphterm.extract(graphterm.sample_corpus(), method="cc+cs+cd", segmenter=segmenter)
    assert {"叶片", "逆变器", "风速"} <= set(result.terms["term"][:20])


def test_offsets_survive_white_space_and_symbols(segmenter):
    text = " 我们的\u3000\u3000电池 😀\t是 new type\r\n\r\n的电池。"
    contexts = graphterm.extract(texts=text, method="cd", segmenter=segmenter).contexts("电池")
    assert contexts["start"].tolist() == [text.index("电池"), text.rindex("电池")]


@pytest.mark.parametrize(
    ("entry", "text", "term"),
    [
        ("目的地和路径", "我们的目的地和路径的问题。", "目的地和路径"),
        ("目的地和路径", "我們的目的地和路徑的問題。", "目的地和路徑"),
        ("目的地和路徑", "我们的目的地和路径的问题。", "目的地和路径"),
        ("a与b测试", "我们的A与B测试的问题。", "A与B测试"),
        ("bill of lading", "我们的Bill of Lading的问题。", "Bill of Lading"),
    ],
)
def test_a_dictionary_keeps_a_word_whole_in_its_own_run_only(segmenter, entry, text, term):
    assert term in found(text, segmenter, dictionary=[entry])
    assert term not in found(text, segmenter)


def test_a_dictionary_file_may_have_frequencies_and_tags(segmenter, write_files):
    path = write_files({"words.txt": "\ufeff目的地和路径 20 n\r\n电池\r\n"}) / "words.txt"
    assert found("我们的目的地和路径。", segmenter, dictionary=path) == {"目的地和路径": 1}


def test_a_dictionary_word_is_not_cut_out_of_an_english_word(segmenter):
    assert found("The rotor.", segmenter, dictionary=["rot"]) == {"rotor": 1}


def test_an_accepted_term_is_listed_even_if_it_is_miscut(segmenter):
    text = "这是发电机。那是发电机。"
    assert "电机" not in found(text, segmenter)
    assert found(text, segmenter, accept=["电机"])["电机"] == 2
