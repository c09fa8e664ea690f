"""When two strings count as the same term in a list."""

import unicodedata


def comparable(term: str) -> str:
    """`term` after NFKC, case folding and removal of white space."""
    return "".join(unicodedata.normalize("NFKC", term).casefold().split())
