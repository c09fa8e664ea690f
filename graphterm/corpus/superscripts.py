"""Whether raised text is a citation or footnote mark, or a part of the word, as in m² and Ca²⁺.

A reader wraps what its format raises with `raised`, and passes each finished paragraph to
`without_note_marks`.
"""

import re

# Unicode keeps these two code points for a program's own use.
_UP, _DOWN = "\ufdd0", "\ufdd1"
_ADJACENT = re.compile(f"{_DOWN}([ ,，、–-]{{0,2}}){_UP}(?=[\\d\\[,，、–-])|{_DOWN}{_UP}")
_RAISED = re.compile(f"{_UP}([^{_UP}{_DOWN}]*){_DOWN}")
_CONTEXT = 12  # characters on either side that a decision looks at

_ALWAYS_A_MARK = re.compile(
    r"[\[［【〔].*[\]］】〕]|[†‡§¶①-⑳, ]+|TM|SM|(?:[Nn]ote|[Rr]efs?\.?|注|註) ?\d+"
)
_NUMBERS = re.compile(r"[(（]?\d{1,3}[a-z]?(?:[-–—−~,，、;() ]{1,3}\d{1,3}[a-z]?)*+[)）,]?")
_LETTERS_OR_STARS = re.compile(r"[a-z](?:, ?[a-z])*|[ivx]{2,4}|[*∗#†‡, \d]*[*∗#†‡][, \d]*")

_LAST_WORD = re.compile(r"([A-Za-zµ\u0370-\u03ff\d]+|米)\)?$")
_TAKES_A_POWER = re.compile(
    r"[kcdmnµμuh]m|ft|in|yd|mi|米|(?:inch|mile|meter|metre)e?s?|sec|min|Hz|rad|deg|mol|kg"
    r"|sp|mc|sin|cos|tan|chi|[A-Z]"
)
_NUMBER_OR_VARIABLE = re.compile(r"\d+|[a-z\u0370-\u03ff]")
_ELEMENT = re.compile(r"[A-Z][a-z]?(?![a-z])")

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SUPERSCRIPTS = str.maketrans("0123456789", RAISED_DIGITS)


def raised(text: str) -> str:
    """Wrap text that is set above the line, for `without_note_marks` to decide on."""
    return f"{_UP}{text}{_DOWN}"


def without_note_marks(text: str) -> str:
    """Drop the raised text that is a mark, and write powers as superscripts.

    Examples
    --------
    >>> without_note_marks(f"The boiler{raised('3,4')} covers 9 m{raised('2')}.")
    'The boiler covers 9 m².'
    """
    if _UP not in text:
        return text
    text = _ADJACENT.sub(r"\1", text)

    def settled(match: re.Match[str]) -> str:
        start, end = match.span()
        before, after = text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
        inside = match[1].strip()
        if is_note_mark(before, inside, after):
            parts_words = before[-1:].strip() and after[:1].isascii() and after[:1].isalnum()
            return " " if parts_words or match[1].endswith(" ") else ""
        return as_superscript(match[1])

    return _RAISED.sub(settled, text).replace(_UP, "").replace(_DOWN, "")


def as_superscript(text: str) -> str:
    """A power in Unicode's raised digits, so that 10⁶ is not read as 106."""
    return text.translate(_SUPERSCRIPTS) if text.strip().isdigit() else text


def is_note_mark(before: str, text: str, after: str) -> bool:
    """Whether raised text points to a reference or a note, and so is no part of a word.

    Parameters
    ----------
    before, after
        The text on the line on either side. A dozen characters are enough.
    text
        The raised text.
    """
    if _ALWAYS_A_MARK.fullmatch(text):
        return True
    last_word = _LAST_WORD.search(before[-_CONTEXT:])
    base = last_word[1] if last_word else ""
    if _NUMBERS.fullmatch(text):
        is_isotope = not base and not before.endswith((".", "。")) and _ELEMENT.match(after)
        is_power = _NUMBER_OR_VARIABLE.fullmatch(base) or (
            text in ("1", "2", "3", "4") and _TAKES_A_POWER.fullmatch(base.lstrip("0123456789"))
        )
        return not ((is_isotope or is_power) and text.removesuffix("m").isdigit())
    # After a symbol, a letter or a star names another symbol, as in A* and Wᵀ.
    return bool(_LETTERS_OR_STARS.fullmatch(text)) and not 0 < len(base) < 3
