"""Which of a term's spellings heads its row."""

import re

import numpy as np
import pandas as pd

from graphterm.languages import english

_WORD = re.compile("[A-Za-z]{2,}")
_LONGEST_ACRONYM = 4  # letters; a longer everyday word in capitals is only a heading's
# A word with a capital in mid-sentence this many times for each use without is a name: Python.
_NAME = 10


def headwords_first(spellings: pd.DataFrame) -> pd.DataFrame:
    """Sort some spellings by `candidate`, and each candidate's from the best headword down.

    Parameters
    ----------
    spellings
        For each `string`: its `count`, how many of those are `opening` a sentence, and whether it
        `is_short`, an abbreviation.

    Returns
    -------
    pandas.DataFrame
        The same rows. A headword in Title Case is lowered if another spelling shows that it can be.
    """
    candidate, strings = spellings["candidate"].to_numpy(), spellings["string"].to_numpy(copy=True)
    count, is_short = spellings["count"].to_numpy(), spellings["is_short"].to_numpy()
    rivals = np.flatnonzero(np.bincount(candidate)[candidate] > 1)
    plural, needless, titled, lone = np.zeros((4, len(strings)), dtype=int)
    for row in rivals.tolist():
        plural[row], needless[row], titled[row], lone[row] = _marks(strings[row])
    # A capital at the start of a sentence says nothing about the word.
    telling = count - titled * spellings["opening"].to_numpy()
    plain = np.bincount(candidate, count * ((needless == 0) & ~is_short))[candidate]
    needless[(lone * titled == 1) & (telling >= _NAME * plain)] = 0
    # Not the earliest of equals, which would depend on the documents' names.
    alphabetical = np.zeros(len(strings), dtype=int)
    alphabetical[rivals] = np.unique(strings[rivals], return_inverse=True)[1]
    order = np.lexsort(
        (alphabetical, titled, -count, -telling, needless, plural, is_short, candidate)
    )

    table = spellings.iloc[order].assign(
        string=pd.Series(strings[order], spellings.index[order], object)
    )
    heads = ~table["candidate"].duplicated().to_numpy()
    # "Rotor" in a heading and "rotors" in the text make "rotor".
    lowered = table[heads & ((needless > 0) & (plain > 0))[order]]
    lowered = lowered.assign(string=lowered["string"].map(_lowered).astype(object))
    both = pd.concat([lowered, table]).drop_duplicates(["candidate", "string"])
    return both.sort_values("candidate", kind="stable")


def _marks(string: str) -> tuple[bool, bool, bool, bool]:
    """Whether it is plural, has needless capitals, opens with a capital, and is one word."""
    words = _WORD.findall(string)
    # "Degrees of freedom" has its head before the "of".
    head = _WORD.findall(string.partition(" of ")[0])[-1:]
    is_plural = any(english.singular(word) != word.lower() for word in head)
    needless = any(_is_needless(word, string) for word in words)
    return is_plural, needless, string[:2].istitle(), len(words) == 1


def _is_needless(word: str, string: str) -> bool:
    """Whether a word has capitals, though it is an everyday one: no name, and no acronym."""
    is_shouted = word.isupper() and (
        len(word) > _LONGEST_ACRONYM or (" " in string and string.isupper())
    )
    tag = english.lexicon().get(word.lower()) if word.istitle() or is_shouted else None
    return tag not in (None, "NNP", "NNPS")


def _lowered(string: str) -> str:
    return _WORD.sub(
        lambda word: word[0].lower() if _is_needless(word[0], string) else word[0], string
    )
