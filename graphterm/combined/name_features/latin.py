"""Evidence on names in Latin letters, in English or Chinese text: shape, capitals and use."""

import re
from functools import partial

import numpy as np

from graphterm.arrays import Array
from graphterm.combined.name_features.code import Code
from graphterm.combined.name_features.view import Features, WordView, passing, word_list
from graphterm.languages import english
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

# What a text calls an identifier or a label: "the tar command", "Esc 键".
_CLASSIFIERS = word_list(
    """command program utility tool package library module daemon script file directory folder
    option flag parameter variable directive keyword key button checkbox icon menu submenu tab
    dialog window pane panel screen field column editor
    命令 指令 程序 工具 软件 软件包 包 库 脚本 文件 配置文件 目录 子目录 文件夹 选项 参数 变量
    环境变量 字段 键 组合键 按键 按钮 菜单 对话框 选项卡"""
)
_PRODUCTS = word_list("system kernel project installer suite 系统 内核 项目 计划 套件")
_COMPANIES = word_list("inc ltd limited llc llp plc gmbh corp corporation")
# With a capital, these stand in the names of bodies, laws and places.
_INSTITUTIONS = word_list(
    """bank foundation project association society institute university college laboratory agency
    ministry commission council parliament court organisation organization union nations states
    republic kingdom initiative act convention treaty directive charter amendment licence license
    press journal conference island islands river city county street road"""
)
_TITLES = word_list("mr mrs ms dr prof professor")
_AFTER_PEOPLE = word_list("et 等人 教授 先生 博士")
_DEFINING = word_list("means shall refers includes is")
_COUNTERS = word_list("a an each any every another 一个 一种 每个 多个 各种")
# Sweden, KiCad and McKay, but not Fe, NaCl, Stat1 or TNF-alpha.
_TITLE_CASE = re.compile(r"(?!.*\d)([A-Z][a-z]{2}\b|[A-Za-z]*([a-z]{3}|[a-z][A-Z][a-z]{2}))")
_CAMEL_CASE = re.compile("[A-Za-z][a-z]{2}[A-Z]|[A-Z]{2}[a-z]{3}")
_DERIVED = re.compile("[a-z]{4,}([ts]ion|ment|ness|ity|ing|[ae]nce|ism|able|ed)s?")
_CAPITAL_AFTER = (Tag.STOP, Tag.LINE_END, Tag.COLON, Tag.SYMBOL, Tag.CLOSING, Tag.NUMBER)
_IN_USE = 2e-7  # of the running words of general language
_DOUBT = 0.3  # added to a count of occurrences, so that one capital is not proof


def latin_features(view: WordView) -> Features:
    candidates, vocabulary, tokens = view.candidates, view.vocabulary, view.candidates.tokens
    if not vocabulary.is_spelt.any():
        return
    among, spelt = vocabulary.among, partial(passing, vocabulary, vocabulary.is_spelt)
    opening, head, single = view.opening, view.head, view.size == 1
    code = Code(tokens)

    # Kinds of word
    lower, function = spelt(str.islower), among(english.FUNCTION_WORDS)
    title = vocabulary.is_capitalised & spelt(_TITLE_CASE.match)
    acronym = vocabulary.is_capitalised & ~title & (vocabulary.length > 1)
    known = spelt(_is_english)
    known |= passing(vocabulary, lower & ~known, _is_compound)
    strange = vocabulary.is_spelt & ~known & (vocabulary.length > 1)
    proper = passing(vocabulary, title, lambda word: english.lexicon().get(word) == "NNP")
    classifier = among(_CLASSIFIERS)

    # Kinds of candidate
    latin = view.any_word(vocabulary.is_spelt)
    all_latin = latin & ~view.any_word(vocabulary.is_han)
    classified = classifier[head] & ~single & vocabulary.is_spelt[opening]
    bare = (single & latin) | (classified & (view.size == 2))  # "tar", or "tar command"
    no_lower = all_latin & view.every_word(~lower | function)
    foreign = latin * candidates.mean(_in_chinese(tokens, lower & function)[candidates.first])
    capital, capitals = _capital_shares(view, title, lower, function)
    # A word that is no English word needs no sentence to show its capital.
    kept = 1 - view.count(lower[view.first]) / candidates.frequency
    brand = (strange & title)[opening] * kept

    software = candidates.mean(code.software[tokens.document[candidates.first]])
    odd, shouted = (strange & lower)[opening], vocabulary.is_upper & known & (vocabulary.length > 2)
    command = (code.command * ~acronym)[opening]

    # Outside a text about software, these are genes, drugs, formulas and eponyms.
    in_software = {
        "strange word": odd & bare,
        "brand of a product": brand * (among(_PRODUCTS)[head] & (view.size <= 3)),
        "capitals": capitals * ~single * (1 - foreign),
        "long acronym": bare & (vocabulary.is_upper & (vocabulary.length > 4))[opening],
        "English word in capitals": view.every_word(shouted) * kept,
        "identifier": view.any_word(code.is_identifier),
        "camel case": view.any_word(spelt(_CAMEL_CASE.search)),
        "digits": bare & (spelt(re.compile(r"\d").search) & ~acronym)[opening],
        "letter and number": bare & spelt(re.compile(r"[A-Z]-?\d+").fullmatch)[opening],
        "hyphen": bare & (spelt(lambda word: "-" in word) & lower)[opening],
        "lower case in Chinese": foreign * (all_latin | classified) * lower[opening],
        "capital in Chinese": foreign * bare * title[opening],
        "command": command * bare,
        "command line": command * (all_latin & ~bare),
        "option or path": (code.argument * (strange & lower))[opening] * bare,
        "before a classifier": view.often(classifier[view.after]) * (all_latin & ~acronym[head]),
    }
    for name, values in in_software.items():
        yield f"software: {name}", values * software
    for name in ("capitals", "identifier", "before a classifier"):
        yield name, in_software[name]
    yield "with a classifier", classified * np.where(odd, 1, np.maximum(brand, capital))
    yield "acronym", bare & acronym[opening]

    yield "in letters", latin
    yield "strange capital", brand * bare
    yield "capital", capital * single * (1 - foreign)
    yield "capitals, strange word", kept * no_lower * ~single * view.any_word(strange & title)
    yield "proper noun", kept * no_lower * view.any_word(proper & strange)
    yield "proper noun, ordinary too", capital * single * proper[opening]
    titled = kept * (no_lower & ~single)
    institution = among(_INSTITUTIONS) & title
    is_institution = institution[head] | (institution[opening] & view.any_word(among(["of"])))
    yield "institution", titled * is_institution
    has_name = view.any_word(strange | proper | acronym)
    yield "institution, with a name", titled * (is_institution & has_name)
    yield "company", titled * among(_COMPANIES)[head]
    yield "person", view.often(among(_AFTER_PEOPLE)[view.after] | among(_TITLES)[view.before])

    # Signs of a common noun
    ends_phrase = (function | ~vocabulary.is_spelt)[view.after]
    plural = spelt(lambda word: english.singular(word) != word.lower())
    plurals = view.count(plural[view.last])
    yield "counted", latin * view.often(among(_COUNTERS)[view.before] & ends_phrase)
    yield "singular and plural", (plurals > 0) & (plurals < candidates.frequency)
    yield "in general use", bare & odd & (vocabulary.general_frequency[opening] > _IN_USE)
    yield "gloss", foreign * all_latin * view.often(among(["("])[view.before])
    yield "defined", view.count(_definitions(view)) > 0


def _is_english(word: str) -> bool:
    """Whether each of its parts is in the lexicon, or ends as derived words do."""
    lexicon = english.lexicon()
    return all(
        part in lexicon or english.singular(part) in lexicon or _DERIVED.fullmatch(part)
        for part in re.split("[-/ ]", word.lower().removesuffix("'s"))
    )


def _is_compound(word: str) -> bool:
    """Whether it is made of English words, as "filesystem" and "maintainer" are."""
    lexicon, word = english.lexicon(), english.singular(word)
    if len(word) > 6 and word.endswith(("er", "or")) and word[:-2] in lexicon:
        return True
    return any(word[:cut] in lexicon and word[cut:] in lexicon for cut in range(3, len(word) - 3))


def _definitions(view: WordView) -> Array:
    """A mask of the occurrences such as `"Goods" means` and `(the "Buyer")`."""
    candidates, among = view.candidates, view.vocabulary.among
    word, quote = candidates.tokens.word, among(['"', "“", "”"])
    found = quote[view.before] & quote[view.after]
    rows = np.flatnonzero(found)
    first, last = candidates.spans.where(rows)
    introduced = among(["the"])[word.take(first - 2, mode="wrap")]
    introduced &= among(["("])[word.take(first - 3, mode="wrap")]
    found[rows] = introduced | among(_DEFINING)[word.take(last + 2, mode="wrap")]
    return found


def _sentences_with(tokens: Tokens, words: Array) -> Array:
    return np.logical_or.reduceat(words[tokens.word], tokens.sentence_starts[:-1])


def _in_chinese(tokens: Tokens, function_words: Array) -> Array:
    """A mask of the tokens in Chinese text, which takes in its cells and headings in letters."""
    is_english = _sentences_with(tokens, function_words) & ~tokens.is_chinese
    document = tokens.document[tokens.sentence_starts[:-1]]
    mostly_chinese = np.bincount(document, tokens.is_chinese * 1.0 - is_english) > 0
    return (tokens.is_chinese | (mostly_chinese[document] & ~is_english))[tokens.sentence]


def _capital_shares(
    view: WordView, title: Array, lower: Array, function: Array
) -> tuple[Array, Array]:
    """How often each candidate's first word has a capital, and how often its last has one too.

    A capital does not count at the start of a sentence, or in a heading that is full of them.
    """
    candidates, vocabulary, tokens = view.candidates, view.vocabulary, view.candidates.tokens
    is_prose = _sentences_with(tokens, (lower & ~function) | vocabulary.is_han)
    rows = np.flatnonzero(title[view.first])
    rows = rows[is_prose[tokens.sentence[candidates.first[rows]]]]
    rows = rows[~np.isin(vocabulary.tag, _CAPITAL_AFTER)[view.before[rows]]]
    capital = view.count(rows)
    total = capital + view.count(lower[view.first]) + _DOUBT
    both = view.count(rows[vocabulary.is_capitalised[view.last[rows]]])
    return capital / total, both / total
