"""Brackets and symbols that are part of a word's spelling, as in Ca(OH)2, .NET and A*."""

import re
from collections.abc import Iterator

from graphterm.languages.english import FUNCTION_WORDS

_HAN = "\u3400-\u9fff"
_ALNUM = "A-Za-z0-9"
_DIGIT = "0-9₀-₉"
_GROUP = "[A-Z][A-Za-z0-9₀-₉]{0,11}"  # of atoms: OH, NH4, C2H5
_OXIDATION_STATE = "(?:I{1,3}|IV|VI{0,3}|[Ⅰ-Ⅷ])"
_STEREO = r"(?:\d{0,2}[RSEZ]|[+±-])"
_FUNCTION_WORD = rf"(?i:{'|'.join(map(re.escape, FUNCTION_WORDS))})\b"
_MULTIPLIERS = ("poly", "oligo", "bis", "tris", "tetrakis", "di", "tri", "tetra")
_AFTER_MULTIPLIER = "|".join(rf"(?<=\b(?i:{prefix})\()" for prefix in _MULTIPLIERS)

# Each pattern starts with its symbol and then looks behind, which lets the search skip ahead.
_PATTERNS = [
    # poly(lactic acid), bis(2-ethylhexyl)
    rf"\((?:{_AFTER_MULTIPLIER})(?:[{_ALNUM}α-ω,' -]|\([{_ALNUM}]{{1,9}}\)){{3,45}}\)",
    # iron(III), Cr(VI)
    rf"\((?<=[A-Za-z]\(){_OXIDATION_STATE}\)",
    # Ca(OH)2, (NH4)2SO4
    rf"\((?:(?<=[{_ALNUM}₀-₉)]\()|(?=\w+\)[{_DIGIT}]+[A-Z(])){_GROUP}\)(?=[{_DIGIT}])",
    # (S)-ibuprofen, (2R,3R)-tartrate
    rf"\({_STEREO}(?:,{_STEREO})*\)(?:-(?=[{_ALNUM}])|(?=-[{_HAN}]))",
    # O(n), SU(2), benzo[a]pyrene
    r"\((?<=[A-Z]\()(?<![A-Za-z]{3}\()[\dn]\)",
    r"\[(?<=[a-z]\[)[a-z\d,.-]{1,7}\](?=[a-z]{3})",
    # CuSO4·5H2O
    *(rf"[{symbol}](?<=[{_ALNUM}₀-₉)].)(?=[\d.xn]{{0,4}}H[2₂]O)" for symbol in "·•∙⋅*"),
    # .NET, after a space. After a Chinese word too, if the sentence has another kind of full stop.
    rf"\.(?<![^\s(“、/]\.)(?!{_FUNCTION_WORD})(?=[A-Z]{{2}}|[A-Z][a-z]{{2}}(?![a-z]))",
    rf"\.(?<=[{_HAN},]\.)(?=[A-Z][A-Za-z][^\n.]{{0,200}}。)",
    # A* and RRT*, but no *emphasis*, and no product such as A*B
    rf"\*(?:{'|'.join(rf'(?<=(?<![{_ALNUM}*])[A-Z]{{{n}}}.)' for n in (1, 2, 3))})(?![{_ALNUM}*])",
    # *ST
    rf"\*(?<![{_ALNUM}*)]\*)(?=[A-Z]{{1,3}}(?![{_ALNUM}*:]))",
    # St. John's wort, 3' UTR
    rf"\.(?<=\bSt\.) (?!{_FUNCTION_WORD})(?=[A-Z][a-z])",
    *(
        rf"[{symbol}](?<=(?<![{_ALNUM}'.])[35].)[ -]?(?=(?!{_FUNCTION_WORD})[A-Za-z{_HAN}])"
        for symbol in "'′"
    ),
    # H∞, Cl⁻, 5′-UTR
    *(rf"[{symbol}](?<=[{_ALNUM}α-ω²³⁴₀-₉].)(?:-(?=[{_ALNUM}]))?" for symbol in "∞⁺⁻′"),
]
_NOTATION = [re.compile(pattern) for pattern in _PATTERNS]
_EMPHASIS = re.compile(rf"\*(?<![{_ALNUM}]\*)[^\s*][^\n*,。]{{0,60}}\*(?<! \*)(?![{_ALNUM}])")


def notation(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each stretch that belongs to the letters and digits beside it."""
    emphasis = {at for match in _EMPHASIS.finditer(text) for at in (match.start(), match.end() - 1)}
    for pattern in _NOTATION:
        yield from (
            match.span() for match in pattern.finditer(text) if match.start() not in emphasis
        )
