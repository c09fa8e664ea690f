"""Whether the letters on either side of a line break are one English word or two."""

import re

_WORD = re.compile(r"[A-Za-zÀ-ɏ]+")
_COMPOUND = re.compile(r"[a-zà-ɏ]+(?:-[a-zà-ɏ]+)*")


class Words:
    """How likely a spelling is, going by the document and by general English."""

    def __init__(self, text: str) -> None:
        from wordfreq import get_frequency_dict  # slow to load, and only English needs it

        self._general = get_frequency_dict("en")
        self._own = set(_COMPOUND.findall(text.lower()))

    def _chance(self, word: str) -> float:
        return self._general.get(word) or 10 ** -max(8, 2 + min(len(word), 100))

    def odds_of_one_word(self, left: str, right: str) -> float:
        whole = self._chance(left + right)
        if left + right in self._own:
            whole = max(whole, 1e-5)
        return whole / (self._chance(left) * self._chance(right))

    def is_divided(self, before: str, after: str) -> bool:
        """Whether a hyphen that ends a line between these texts is only there to divide a word."""
        parts = halves(before, after)
        if not parts or len(parts[0]) < 2 or after[0].isupper() != before[-1].isupper():
            return False
        in_compound = "-" in before.split()[-1] + after.split(maxsplit=1)[0][:-1]
        return not self._has_hyphen(*parts, in_compound=in_compound)

    def _has_hyphen(self, left: str, right: str, *, in_compound: bool) -> bool:
        if f"{left}-{right}" in self._own:
            return True
        if left + right in self._own or self._general.get(left + right, 0) > 1e-7:
            return False
        two_words = min(self._chance(left), self._chance(right)) > 1e-6
        return two_words and (in_compound or len(right) > 2)


def halves(before: str, after: str) -> tuple[str, str] | None:
    """The letters on either side of a break, if there are letters on both."""
    left, right = _WORD.match(before[::-1]), _WORD.match(after)
    return (left[0][::-1].lower(), right[0].lower()) if left and right else None
