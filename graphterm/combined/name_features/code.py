"""Where a text shows code: paths, identifiers, options and command lines."""

import re

import numpy as np

from graphterm.arrays import Array
from graphterm.combined.name_features.view import passing, word_list
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens
from graphterm.languages.vocabulary import Vocabulary

# snake_case, a file's name or a path, but not mg/kg or H.264.
_IDENTIFIER = re.compile(
    r"[A-Za-z\d]_[A-Za-z\d]|[A-Za-z]{2}\.[a-z]{2,}$|[a-z]{2}/[a-z][\w-]+/[a-z]"
)
# A manual whose examples were not read still speaks of these.
_COMPUTER_WORDS = word_list(
    """command commands directory directories filename menu dialog
    命令 命令行 文件名 文件夹 菜单 对话框 软件包"""
)
# The shares of a document's tokens between which it comes to be about software.
_SHARES_OF_CODE, _SHARES_OF_WORDS = (0.0004, 0.001), (0.001, 0.003)
_STRAY = 2  # any text may mention a file or two
_PRIOR_TOKENS = 2000  # a document much shorter than this is judged by its corpus


class Code:
    """What the code in a corpus says of its words and documents.

    Attributes
    ----------
    is_identifier
        For each word, whether it has a shape that only code has.
    argument, command
        For each word, the root of the share of its uses as an option or path, and as a command.
    software
        For each document, from 0 to 1, how surely it is about software.
    """

    def __init__(self, tokens: Tokens) -> None:
        vocabulary = tokens.vocabulary
        self.is_identifier = passing(vocabulary, vocabulary.is_spelt, _IDENTIFIER.search)
        at = np.flatnonzero(vocabulary.is_spelt[tokens.word])
        word = tokens.word[at]
        is_argument, is_command = _command_lines(tokens, at)

        self.argument = np.sqrt(_share_of_uses(vocabulary, word, is_argument))
        self.command = np.sqrt(
            _with_prefixed(vocabulary, _share_of_uses(vocabulary, word, is_command))
        )
        code = at[self.is_identifier[word] | is_argument | is_command]
        talk = np.flatnonzero(vocabulary.among(_COMPUTER_WORDS)[tokens.word])
        self.software = np.maximum(
            np.interp(_density(tokens, code), _SHARES_OF_CODE, (0, 1)),
            np.interp(_density(tokens, talk), _SHARES_OF_WORDS, (0, 1)),
        )


def _share_of_uses(vocabulary: Vocabulary, word: Array, uses: Array) -> Array:
    lemma, size = vocabulary.lemma[word], len(vocabulary)
    share = np.bincount(lemma[uses], minlength=size) / (np.bincount(lemma, minlength=size) + 1)
    return share[vocabulary.lemma]


def _with_prefixed(vocabulary: Vocabulary, share: Array) -> Array:
    """If "apt" is a command, so is "apt-get"."""
    commands = {vocabulary.forms[word]: share[word] for word in np.flatnonzero(share).tolist()}
    return np.maximum(share, [commands.get(form.partition("-")[0], 0) for form in vocabulary.forms])


def _command_lines(tokens: Tokens, at: Array) -> tuple[Array, Array]:
    """For some tokens: whether each is an option or a path, and whether it is a command."""
    vocabulary, among = tokens.vocabulary, tokens.vocabulary.among
    word = {step: tokens.word.take(at + step, mode="wrap") for step in range(-2, 4)}
    spaced = {step: tokens.spaced.take(at + step, mode="wrap") for step in range(-1, 3)}
    dash, opens, closes = among(["-"]), among(["("]), among([")"])
    lower = vocabulary.is_spelt & ~vocabulary.is_capitalised

    # The symbol before the word is no link, as those of (2S)-proline and 元/kg are.
    links = vocabulary.is_word | (vocabulary.punctuation == Tag.CLOSING)
    prefixed = ~spaced[0] & (spaced[-1] | ~links[word[-2]]) & lower[word[0]]
    option = prefixed & dash[word[-1]] & (spaced[-1] | dash[word[-2]])
    path = prefixed & among(["/"])[word[-1]] & (vocabulary.length[word[0]] > 2)

    prompted = among(["$", "#", "sudo"])[word[-1]] & spaced[0]
    has_option = dash[word[1]] & spaced[1] & ~spaced[2] & (dash | lower)[word[2]]
    section = among(list("12345678"))[word[2]] & closes[word[3]]  # of the manual, as in ls(1)
    called = opens[word[1]] & ~spaced[1] & (section | closes[word[2]])
    return option | path, lower[word[0]] & (prompted | has_option | called)


def _density(tokens: Tokens, at: Array) -> Array:
    """The share of each document's tokens that are at some places."""
    lengths = np.diff(tokens.document_starts)
    counts = np.bincount(tokens.document[at], minlength=len(lengths))
    usual = max(len(at) - _STRAY, 0) / len(tokens)
    return ((counts - _STRAY).clip(0) + usual * _PRIOR_TOKENS) / (lengths + _PRIOR_TOKENS)
