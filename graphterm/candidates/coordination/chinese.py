"""Chinese coordinations: 输入和输出层, 上、下肢 and 上下肢."""

from itertools import permutations

import numpy as np
import pandas as pd

from graphterm.arrays import Array, intern
from graphterm.candidates.coordination.parts import content_words, earlier_items, heads, readings
from graphterm.languages import chinese
from graphterm.languages.recut.counts import total, variety
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens

_OPPOSITES = [ord(a) << 32 | ord(b) for some in chinese.CONTRASTS for a, b in permutations(some, 2)]


def chinese_coordinations(tokens: Tokens) -> list[pd.DataFrame]:
    """The readings of each kind of coordination."""
    kinds = (_two_words, _lone_character, _fused) if tokens.vocabulary.is_han.any() else ()
    return [kind(tokens) for kind in kinds]


def _separated(tokens: Tokens, is_item: Array, is_written: Array) -> tuple[Array, Array]:
    """The place of each item of a Chinese list, and that of a later one."""
    word = tokens.word
    at = np.flatnonzero(tokens.vocabulary.among([*"、和与及或/", "或者"])[word])
    at = at[is_item[word[at - 1]] & is_written[word[at + 1]]]
    row, first = earlier_items(tokens, at - 1, is_item)
    return first, at[row] + 1


def _two_words(tokens: Tokens) -> pd.DataFrame:
    """Two words that differ in one character, before a head: 输入和输出层, 有功、无功功率."""
    vocabulary, word = tokens.vocabulary, tokens.word
    is_content = content_words(tokens)
    is_word = is_content & vocabulary.is_han & (vocabulary.length >= 2)
    first, written = _separated(tokens, is_word & (vocabulary.length == 2), is_word)
    one, other = (_characters(tokens)[word[at]] for at in (first, written))
    differs = one != other
    keep = differs.sum(axis=1) == 1
    is_sure = _contrast(one[keep][differs[keep]], other[keep][differs[keep]])
    first, written = first[keep], written[keep]
    row, last = heads(tokens, is_content, written, 1 * (vocabulary.length[word[written]] == 2))
    modifier = vocabulary.spellings[word[first[row]]]
    return readings(first[row], written[row], last, modifier, np.full(len(row), 2), is_sure[row])


def _lone_character(tokens: Tokens) -> pd.DataFrame:
    """One character that stands for the first of a later word: 上、下肢, 肝、肾功能, 急/慢性."""
    vocabulary, word, initial = tokens.vocabulary, tokens.word, _characters(tokens)[:, 0]
    is_content = content_words(tokens)
    is_han = is_content & vocabulary.is_han
    first, written = _separated(tokens, is_han & (vocabulary.length == 1), is_han)
    at = np.flatnonzero(vocabulary.among("".join(chinese.CONTRASTS))[word])
    at = at[
        (vocabulary.length[word[at + 1]] > 1) & _contrast(initial[word[at]], initial[word[at + 1]])
    ]
    first, written = np.append(first, at), np.append(written, at + 1)

    number, pairs = _distinct(tokens, first, written)
    # Whether the dictionary has the implied word, and whether it has the shared head.
    listed = np.array([len(b) > 1 and chinese.is_word(a + b[1:]) for a, b in pairs], bool)[number]
    has_head = np.array([len(b) > 2 and chinese.is_word(b[1:]) for _, b in pairs], bool)[number]
    contrast = _contrast(initial[word[first]], initial[word[written]])
    is_parted, is_alone = written > first + 1, vocabulary.length[word[written]] == 1
    # The character may end the phrase before it instead: 数据库中、下一步, 效率高、节点少.
    opens = (~is_content | np.isin(vocabulary.tag, (Tag.VERB, Tag.VERBAL_NOUN)))[word[first - 1]]
    recurs = variety(number, word[first - 2], word[first - 1]) >= 2
    is_sure = np.where(
        contrast,
        np.where(is_parted, opens | listed | is_alone, listed & (opens | recurs)),
        listed & has_head & recurs & (total(number, opens) > 0),
    )
    keep = is_sure | (is_parted & (contrast | has_head | is_alone))
    first, written = first[keep], written[keep]
    row, last = heads(tokens, is_content, written, 1 * is_alone[keep])
    modifier, ones = vocabulary.spellings[word[first[row]]], np.ones(len(row), dtype=int)
    return readings(first[row], written[row], last, modifier, ones, is_sure[keep][row])


def _fused(tokens: Tokens) -> pd.DataFrame:
    """Two contrasting characters with nothing between them: 上下肢, 左右/心室, 进出口."""
    vocabulary, word = tokens.vocabulary, tokens.word
    at = np.flatnonzero(_contrast(*_characters(tokens).T)[word])
    last = at + (vocabulary.length[word[at]] == 2)
    number, pairs = _distinct(tokens, at, last)
    wholes = [one if len(one) > 2 else one + other for one, other in pairs]
    # 上下文 is one thing, though 上文 and 下文 are words: both only point to places in a text.
    splits = [
        whole[2:] not in chinese.DOCUMENT_PARTS
        and all(chinese.is_word(one + whole[2:]) for one in whole[:2])
        for whole in wholes
    ]
    keep = np.array(splits, dtype=bool)[number]
    at, last = np.tile(at[keep], 2), np.tile(last[keep], 2)
    places = np.repeat([0, 1], keep.sum())
    modifier = [
        one[place] for one, place in zip(vocabulary.spellings[word[at]], places, strict=True)
    ]
    return readings(at, at, last, np.array(modifier, dtype=object), np.full(len(at), 2), at >= 0)


def _distinct(tokens: Tokens, one: Array, other: Array) -> tuple[Array, list[tuple[str, str]]]:
    """The distinct pairs of words at two columns of places, and each row's number among them."""
    size, forms = len(tokens.vocabulary), tokens.vocabulary.forms
    number, pairs = intern(tokens.word[one].astype(np.int64) * size + tokens.word[other])
    return number, [(forms[pair // size], forms[pair % size]) for pair in pairs.tolist()]


def _characters(tokens: Tokens) -> Array:
    """The code points of the first two characters of each word."""
    return np.array(tokens.vocabulary.forms, dtype="U2").view(np.uint32).reshape(-1, 2)


def _contrast(one: Array, other: Array) -> Array:
    """A mask of the rows whose two characters are opposites."""
    return np.isin(one.astype(np.int64) << 32 | other, _OPPOSITES)
