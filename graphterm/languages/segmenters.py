"""The Chinese word segmenters, behind one interface."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from graphterm.arrays import Array
from graphterm.errors import GraphtermError

# Cuts a text into pieces that, joined, are the text again.
Cut = Callable[[str], list[str]]
# Characters cut at a time, up to the next line break: as strings, words take 50 times the room.
_STRETCH = 50_000


@dataclass(frozen=True)
class Segmenter:
    """Says which segmenter to use. Unlike a loaded one, it can be sent to another process."""

    name: str = "jieba"
    dictionary: tuple[str, ...] = ()
    model: Path | None = None  # of pkuseg; None is its makers', wherever this machine keeps it

    def lengths(self, text: str) -> Array:
        """The length of each word, symbol and space of the text."""
        cut, lengths, start = _load(self), [], 0
        while start < len(text):
            end = text.find("\n", start + _STRETCH) + 1 or len(text)
            pieces = cut(text[start:end])
            lengths.append(np.fromiter(map(len, pieces), np.int32, len(pieces)))
            start = end
        return np.concatenate(lengths)


@lru_cache(maxsize=2)
def _load(segmenter: Segmenter) -> Cut:
    return {"jieba": _jieba, "pkuseg": _pkuseg}[segmenter.name](segmenter)


def _jieba(segmenter: Segmenter) -> Cut:
    import rjieba

    if not segmenter.dictionary:
        return rjieba.cut
    # A private instance, so that one run's dictionary does not reach the next run.
    private = rjieba.Jieba()
    for word in segmenter.dictionary:
        private.add_word(word, None, None)
    return private.cut


def _pkuseg(segmenter: Segmenter) -> Cut:
    import spacy_pkuseg

    from graphterm.languages.pkuseg_model import model_folder

    folder = model_folder(segmenter.model)
    try:
        model = spacy_pkuseg.pkuseg(str(folder), list(segmenter.dictionary) or "default")
    except Exception as error:  # a damaged pickle can raise anything
        raise GraphtermError(f"{folder}: not a usable pkuseg model ({error})") from error

    def cut(text: str) -> list[str]:
        # pkuseg drops white space, so it is given only what lies between.
        pieces = re.split(r"(\s+)", text)
        return [word for piece in pieces for word in (model.cut(piece) or [piece])]

    return cut
