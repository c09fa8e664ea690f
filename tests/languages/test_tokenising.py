"""Text as people really have it gives the terms of the clean text."""

import re
import textwrap

import pandas as pd
import pytest
from opencc import OpenCC

import graphterm

COUNTS = ["term", "frequency", "documents", "score"]


def sample(language):
    paths = sorted(graphterm.sample_corpus(language).glob("*.txt"))[:3]
    return [path.read_text(encoding="utf-8") for path in paths]


def terms(texts, method="cc+cs+cd", **settings):
    return graphterm.extract(texts=texts, method=method, top="all", **settings).terms


def found(text, **settings):
    return set(terms(text, "cd", **settings)["term"])


def full_width(text):
    return re.sub("[0-9A-Za-z]", lambda match: chr(ord(match[0]) + 0xFEE0), text)


def wrapped(text):
    return "\n".join(textwrap.fill(line, 60, break_on_hyphens=False) for line in text.split("\n"))


def hyphenated(text):
    """Wrapped at 60 columns, with a long word broken wherever one meets the margin."""
    lines = []
    for rest in text.split("\n"):
        while len(rest) > 60:
            broken = re.fullmatch("[a-z]{6}", rest[56:62]) and "-" not in rest[45:75]
            cut = 59 if broken else rest.rindex(" ", 0, 61)
            lines.append(rest[:cut] + ("-" if broken else ""))
            rest = rest[cut:].lstrip()
        lines.append(rest)
    return "\n".join(lines)


BOTH = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "full width": full_width,
    "zero-width spaces": lambda text: re.sub(r"(\w\w)", "\\1\u200b", text),
    "soft hyphens and joiners": lambda text: re.sub(r"(\w\w)(\w)", "\\1\u00ad\\2\u2060", text),
    "wrapped": wrapped,
    "wrapped with CRLF": lambda text: wrapped(text).replace("\n", "\r\n"),
}
DAMAGE = {
    "zh": BOTH
    | {
        "wrapped inside words": lambda text: re.sub("(.{20})(?=.)", "\\1\n", text),
        "stray spaces": lambda text: re.sub("([一-鿿]{3})(?=[一-鿿])", r"\1 ", text),
        "all spaced": lambda text: re.sub("([一-鿿])(?=[一-鿿])", r"\1 ", text),
        "radicals for characters": lambda text: text.translate(str.maketrans("力用", "⼒⽤")),
        "simplified radicals": lambda text: text.translate(str.maketrans("风长角", "⻛⻓⻆")),
    },
    "en": BOTH
    | {
        "hyphenated": hyphenated,
        "ligatures": lambda text: text.replace("fl", "ﬂ").replace("fi", "ﬁ"),
        "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
        "double spaces": lambda text: text.replace(" ", "  "),
        "curly apostrophes": lambda text: text.replace("'", "’"),
    },
}


@pytest.mark.parametrize(
    ("language", "kind"), [(language, kind) for language in DAMAGE for kind in DAMAGE[language]]
)
def test_damaged_text_gives_the_clean_texts_table(language, kind):
    clean = sample(language)
    damaged = list(map(DAMAGE[language][kind], clean))
    assert damaged != clean
    one, other = (terms(texts)[COUNTS].set_index("term") for texts in (damaged, clean))
    if kind.startswith("wrapped"):  # a break after a colon ends a sentence, which moves the scores
        one, other = (table.drop(columns="score").sort_index() for table in (one, other))
    pd.testing.assert_frame_equal(one, other)


def test_traditional_text_gives_the_same_terms_in_its_own_spelling():
    clean = sample("zh")
    traditional = terms(list(map(OpenCC("s2t").convert, clean)))
    assert {"配電網", "逆變器"} <= set(traditional["term"])
    simplified = traditional.assign(term=traditional["term"].map(OpenCC("t2s").convert))
    pd.testing.assert_frame_equal(simplified[COUNTS], terms(clean)[COUNTS])


@pytest.mark.parametrize("saved", ["Schro\u0308dinger cafe\u0301", "Schr¨odinger caf´e"])
def test_accents_that_were_saved_apart_join_their_letters(saved):
    result = graphterm.extract(texts=f"It is the {saved}. It is a Schrödinger café.", method="cd")
    assert result.terms[["term", "variants"]].to_numpy().tolist() == [["Schrödinger café", ""]]
    assert result.contexts("Schrödinger café")["term"].iloc[0] == saved


def test_headings_and_list_items_stay_apart():
    text = "储能系统\n电池管理\n\n- 光伏组件\n- 风电机组\n\n第一章 电网调度\n电压  频率"
    assert {"储能系统", "电池管理", "光伏组件", "风电机组", "电网调度", "电压", "频率"} <= found(
        text
    )


MIXED = "C++ C# B+树 K-means算法 TCP/IP协议 H2O 2型糖尿病 α-葡萄糖苷酶 维生素B12 Node.js"


@pytest.mark.parametrize("term", [*MIXED.split(), "γ射线", "Ⅲ型胶原"])
@pytest.mark.parametrize("segmenter", ["jieba", pytest.param("pkuseg", marks=pytest.mark.pkuseg)])
def test_a_mixed_script_term_stays_whole(term, segmenter):
    text = f"关于{term}的特点。{term}和它不同。他们的{full_width(term)}。"
    for method in ("cd", graphterm.Settings().method):
        table = terms(text, method, segmenter=segmenter).set_index("term")
        assert table.loc[term, "frequency"] == 3


def test_languages_named_with_a_symbol_are_not_one_term():
    assert found("C++、C#和C语言。") == {"C++", "C#", "C语言"}
    assert found("It is in C++. It is in C#, or in Node.js.") == {"C++", "C#", "Node.js"}


def test_a_comma_between_digits_parts_terms_unless_it_belongs_to_one():
    terms = [
        "维生素B12",
        "2型糖尿病",
        "Wi-Fi 6",
        "3D打印",
        "1,3-丁二烯",
        "1,2,4-三唑",
        "1,000V电缆",
    ]
    assert found("，".join(terms)) == set(terms)


def test_a_range_is_no_variant_of_a_number():
    assert found("1-2型和12型。") == {"1-2型", "12型"}


def test_an_english_phrase_in_chinese_keeps_its_spaces():
    text = "这是支持向量机（support vector machine）和 random forest 的区别。"
    assert {"support vector machine", "random forest"} <= found(text)


def test_spaces_around_latin_letters_make_a_variant():
    row = terms("TCP协议、TCP 协议和TCP协议。", "cd").iloc[0]
    assert row[["term", "variants", "frequency"]].tolist() == ["TCP协议", "TCP 协议", 3]


def test_addresses_and_numbers_are_not_terms():
    text = "A rotor at https://example.org/wind-farm?id=3, or info@example.org, in 2019 or 3.5."
    assert found(text) == {"rotor"}


def test_what_is_not_text_parts_words():
    assert found("rotor\x00blade\ud800tower\tcable") == {"rotor", "blade", "tower", "cable"}


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        ("电池很好。电网呢？叶片！", ["电池很好。", "电网呢？", "叶片！"]),
        ("他说：“电池很好。”电网也是。", ["他说：“电池很好。”", "电网也是。"]),
        ("电压为3.5伏。电网", ["电压为3.5伏。", "电网"]),
        ("See Fig. 2 for Dr. Betz. A rotor.", ["See Fig. 2 for Dr. Betz.", "A rotor."]),
        ("A part, e.g. Node.js. A rotor?", ["A part, e.g. Node.js.", "A rotor?"]),
    ],
)
def test_sentences(text, sentences):
    graph = graphterm.extract(texts=text, method="cd").sentence_graph("0")
    assert [text for _, text in graph.nodes(data="text") if text] == sentences
