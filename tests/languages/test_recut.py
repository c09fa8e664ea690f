import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphterm
from graphterm.corpus import Document
from graphterm.languages.tokenise import tokenise
from graphterm.settings import Settings


def tokens_of(text, **lists):
    return tokenise([Document("text", text)], Settings(language="en"), **lists)


def words(text, **lists):
    tokens = tokens_of(text, **lists)
    return tokens.vocabulary.spellings[tokens.word].tolist()


@pytest.mark.parametrize(
    "word",
    [
        *("poly(vinyl alcohol)", "tris(2-aminoethyl)amine", "copper(II)", "Al2(SO4)3", "(NH4)2CO3"),
        *("(R)-limonene", "(2R,3R)-tartrate", "benzo[a]pyrene", "MgSO4·7H2O", "Mg(OH)₂", "SU(2)"),
        *(".NET", "RRT*", "*ST", "H∞", "Cl⁻", "5′-UTR", "K. pneumoniae", "C. difficile"),
        *("in vivo", "per annum", "a posteriori", "ex officio"),
    ],
)
def test_notation_is_one_word_at_first_sight(word):
    assert words(f"We like {word} here.") == ["We", "like", word, "here", ".", "\n"]


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("the turbine(s) ran", "turbine"),
        ("a neural network(NN) ran", "network"),
        ("as Smith(2001) found", "Smith"),
        ("see clause 3(a) here", "a"),
        ("it is *NOT* true", "NOT"),
        ("it is *not OK* here", "OK"),
        ("the product A*B is small", "A"),
        ("it ended .The next began", "The"),
        ("提出了新方法.PSO算法很快.", "PSO"),
        ("A. general terms apply", "general"),
        ("it grows in tomato", "tomato"),
    ],
)
def test_punctuation_that_looks_like_notation_stays_apart(text, word):
    assert word in words(text)


@pytest.mark.parametrize(
    ("text", "word", "count"),
    [
        (
            "The angle of repose is low. Wet sand has an angle of repose too. "
            "We measure the angle of repose.",
            "angle of repose",
            3,
        ),
        (
            "The deed is null and void. A late offer becomes null and void at once.",
            "null and void",
            2,
        ),
        (
            "A profit and loss account is kept. The profit and loss account is audited. "
            "We read each profit and loss account.",
            "profit and loss account",
            3,
        ),
        (
            "Partners bear joint and several liability. Their duty is joint and several.",
            "joint and several",
            2,
        ),
        (
            "用益物权可以登记。法律保护用益物权。设立用益物权。土地上又有用益物权。",
            "用",
            4,
        ),
        ("We report the value at risk (VaR). Banks cap value at risk.", "value at risk", 2),
        ("A living will is binding. She signed a living will.", "living will", 2),
        ("In the off state no current flows. Leakage marks the off state.", "off state", 2),
        ("或有资产不予确认。企业披露或有资产，附注列明或有资产的成因。", "或有", 3),
        ("先测中和滴度，再比较中和滴度。", "中和", 2),
        ("患者服用他汀后好转，停用他汀类药物则复发。", "他汀", 2),
        ("与门有两个输入。电路由与门组成，与门的输出为高。", "与门", 3),
        ("在产品是存货。月末盘点在产品，车间的在产品按定额计价。", "在产品", 3),
        ("苯并噻唑是中间体。我们合成苯并噻唑。", "苯并", 2),
        ("聚(乙烯醇)可溶于水。", "聚(乙烯醇)", 1),
        ("加入硫酸铜(II)，再除去硫酸铜(II)。", "硫酸铜(II)", 2),
        ("程序基于.NET开发。", ".NET", 1),
    ],
)
def test_the_corpus_shows_what_is_one_word(text, word, count):
    assert words(text).count(word) == count


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (
            "The anode and cathode are dry. Clean the anode and cathode. "
            "A gap parts anode and cathode well.",
            "anode",
        ),
        (
            "The number of blades is odd. We fix the number of blades. "
            "A large number of blades adds cost.",
            "blades",
        ),
        ("One test was negative and several failed. It is odd and several agree.", "several"),
        (
            "One was negative and several tests failed. Two were negative and several cells died.",
            "several",
        ),
        ("The angle of repose is low. " * 5, "repose"),  # a copied sentence is no evidence
        ("药物在血液中和组织中分布，在尿液中和汗液中排出。", "和"),
    ],
)
def test_free_phrases_stay_apart(text, word):
    assert word in words(text)


MISCUT = "B+树是一种索引。我们比较B+树，发现B+树中的键有序。"


def test_a_word_across_a_terms_edge_is_split_and_keeps_its_place_in_the_text():
    for text in (MISCUT, MISCUT.replace("树中", "树 中")):
        tokens = tokens_of(text)
        quoted = [text[start:end] for start, end in zip(tokens.start, tokens.end, strict=True)]
        assert (quoted.count("树"), quoted.count("中")) == (3, 1)


def test_the_users_dictionary_overrules_the_corpus():
    assert "树中" in words(MISCUT, dictionary=["树中"])


@pytest.mark.parametrize("term", ["vitro", "vinyl alcohol"])
def test_a_part_of_a_joined_word_can_be_accepted(term):
    result = graphterm.extract(texts="We test poly(vinyl alcohol) in vitro.", accept=[term])
    assert result.contexts(term)["term"].tolist() == [term]


PIECES = ["in vitro", "E. coli", "state of charge", "B+树中", "B+树", "他汀", "是", " ", ". ", "\n"]


@given(
    st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), min_size=1, max_size=3)
)
def test_recutting_loses_and_moves_no_character(texts):
    documents = [Document(str(number), text) for number, text in enumerate(texts)]
    tokens = tokenise(documents, Settings(language="en"))
    spelt = tokens.vocabulary.spellings[tokens.word]
    for number, text in enumerate(texts):
        own = range(*tokens.document_starts[number : number + 2])
        assert "".join("".join(spelt[own]).split()) == "".join(text.split())
        for at in own:
            assert "".join(text[tokens.start[at] : tokens.end[at]].split()) == "".join(
                spelt[at].split()
            )
    assert set(tokens.document_starts) <= set(tokens.sentence_starts)
    assert set(tokens.word) == set(range(len(tokens.vocabulary)))
