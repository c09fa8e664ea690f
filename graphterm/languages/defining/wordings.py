"""What the two languages' definitions have in common."""

from enum import IntEnum
from typing import NamedTuple


class Wording(IntEnum):
    """How a sentence defines, from the surest way to the least sure."""

    STATED = 0  # X是指…, "X" means…
    CLASSIFIED = 1  # X是一种…, X is a…
    NAMED = 2  # …称为X, … is called X
    DESCRIBED = 3  # X occurs when…; X, which is a…


class Defined(NamedTuple):
    """A string that a sentence defines, which may be no term."""

    string: str
    place: int  # in the text
    wording: Wording
    looks_back: bool = False  # as in "This is called X", which needs the sentence before
