"""Correcting where words start and end, by what the whole corpus shows.

A segmenter sees one sentence at a time. The corpus shows that 他汀 and "in vitro" are words, and
that 树中 is not. Correcting the tokens lets every later step treat them as it does any word.
"""

from dataclasses import replace

import numpy as np

from graphterm.arrays import Array, intern, ranges
from graphterm.languages.characters import tidy
from graphterm.languages.recut.bound_characters import bound_characters
from graphterm.languages.recut.expressions import fixed_expressions
from graphterm.languages.recut.miscuts import miscuts
from graphterm.languages.tokens import Tokens
from graphterm.languages.vocabulary import Vocabulary
from graphterm.languages.words import WordCutter
from graphterm.parallel import side_by_side


def recut(tokens: Tokens, cutter: WordCutter, *, jobs: int | None = 1) -> Tokens:
    """Join the fixed expressions, and split the words that lie across the edge of a term.

    Parameters
    ----------
    tokens
        The corpus as it was first cut.
    cutter
        What cut it. The user's strings in it overrule the corpus.
    jobs
        With 1, no second thread is used.

    Returns
    -------
    Tokens
        The same text, with a new vocabulary if any word changed.
    """
    stretches, cuts = side_by_side(
        lambda: np.concatenate([fixed_expressions(tokens), bound_characters(tokens)], axis=1),
        lambda: miscuts(tokens, whole=cutter.whole + cutter.edges),
        jobs=jobs,
    )
    first, last = _disjoint(tokens, *stretches)
    joined = tokens.spell(first, last)
    if cutter.edges:
        free = np.array(
            [not any(edge in one.lower() for edge in cutter.edges) for one in joined], bool
        )
        first, last, joined = first[free], last[free], joined[free]
    split, place = cuts
    free = ~np.isin(split, ranges(first, last - first + 1))
    split, place = split[free], place[free]
    if not len(first) and not len(split):
        return tokens
    return _rebuilt(tokens, first, last, joined, split, place)


def _disjoint(tokens: Tokens, first: Array, last: Array) -> tuple[Array, Array]:
    """The stretches within one sentence that overlap no earlier one, nor a longer one."""
    order = np.lexsort((-last, first))
    first, last = first[order], last[order]
    keep = first > np.maximum.accumulate(np.append(-1, last))[:-1]
    keep &= np.equal(*np.searchsorted(tokens.sentence_starts, [first, last], side="right"))
    return first[keep], last[keep]


def _rebuilt(
    tokens: Tokens, first: Array, last: Array, joined: Array, split: Array, place: Array
) -> Tokens:
    """The tokens with each stretch as one word, and each of `split` cut before its `place`."""
    copies = np.ones(len(tokens), dtype=np.int8)
    copies[ranges(first + 1, last - first)], copies[split] = 0, 2
    source = np.repeat(np.arange(len(tokens), dtype=np.int32), copies)
    word, start, end, spaced = (
        column[source] for column in (tokens.word, tokens.start, tokens.end, tokens.spaced)
    )
    whole, left = (np.searchsorted(source, at.astype(np.int32)) for at in (first, split))
    end[whole] = tokens.end[last]
    end[left], start[left + 1] = _offsets(tokens, split, place)
    spaced[left + 1] = False

    old = tokens.vocabulary.spellings
    cuts = list(zip(old[tokens.word[split]], place.tolist(), strict=True))
    halves = [one[:at] for one, at in cuts] + [one[at:] for one, at in cuts]
    number, spellings = intern(np.concatenate([old, joined, np.array(halves, dtype=object)]))
    word[np.concatenate([whole, left, left + 1])] = number[len(old) :]
    used = np.zeros(len(spellings), dtype=bool)
    used[word] = True
    starts = {
        name: np.searchsorted(source, getattr(tokens, name).astype(np.int32))
        for name in ("document_starts", "sentence_starts", "section_starts")
    }
    return replace(
        tokens,
        vocabulary=Vocabulary(spellings[used]),
        word=(np.cumsum(used, dtype=np.int32) - 1)[word],
        start=start,
        end=end,
        spaced=spaced,
        document_starts=starts["document_starts"],
        sentence_starts=starts["sentence_starts"].astype(np.int32),
        section_starts=starts["section_starts"],
    )


def _offsets(tokens: Tokens, split: Array, place: Array) -> tuple[Array, Array]:
    """Where, in the user's text, the first half of each word ends and the second starts."""
    end, start = tokens.start[split] + place, tokens.start[split] + place
    # A few words were wrapped, or hold a stray space.
    lengths = tokens.vocabulary.length[tokens.word[split]]
    rows = np.flatnonzero(tokens.end[split] - tokens.start[split] != lengths)
    for row, quote in zip(
        rows, tokens.quote(split[rows], split[rows], blanked=True) if len(rows) else [], strict=True
    ):
        shown = [at for at, character in enumerate(quote) if tidy(character).isalpha()]
        end[row] += shown[place[row] - 1] + 1 - place[row]
        start[row] += shown[place[row]] - place[row]
    return end, start
