"""What the readers of formatted documents share: how lines and blocks become text."""

import re
from collections.abc import Iterable

# Stands for inline code or a formula. Were it just dropped, its neighbours would form a term.
OMITTED = "\ufffc"
_OMITTED_AS_SHOWN = "[…]"

CHINESE = re.compile("[\u2e80-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff]")
ENDS_SENTENCE = re.compile(r"[。！？；：.!?;:][”’」』）)\"']{0,2}$")

_FORMULA = re.compile(
    r"""\$\$ (?P<display> (?:[^$`\n] | \n(?![ \t]*\n)){1,5000}+ ) \$\$
    | \\begin\{(?P<name>equation|align|gather|eqnarray)\*?\} [^`]{0,2000}? \\end\{(?P=name)\*?\}
    | (?<![\\$]) \$ (?P<dollars> [^$`\n]{1,500}+ ) \$ (?!\d)
    | \\\( (?P<round> (?:[^`\n\\] | \\[^()\n]){1,500}+ ) \\\)
    | \\\[ (?P<square> (?:[^`\\] | \\[^][]){1,2000}+ ) \\\]""",
    re.VERBOSE,
)
_TEX = re.compile(r"\\[a-zA-Z]{2}|[\^_]\{|\b[a-zA-Z]\s?[\^_=]")
_TWO_WORDS = re.compile("[a-z]{2} [a-z]{3}")


def gap_between(before: str, after: str) -> str:
    """What a line break inside a paragraph stands for: a space, except next to Chinese."""
    edges = before[-2:].rstrip("“”‘’…—")[-1:] + after[:2].lstrip("“”‘’…—")[:1]
    return "" if CHINESE.search(edges) else " "


def join_blocks(blocks: Iterable[str]) -> str:
    """An empty line after each block, so that no two are later taken for one wrapped line."""
    kept = (block.strip() for block in blocks if block.replace(OMITTED, "").strip())
    return "\n\n".join(kept).replace(OMITTED, _OMITTED_AS_SHOWN)


def without_formulas(text: str) -> str:
    """Replace TeX formulas, but not what lies between two prices or in escaped brackets."""
    if "$" not in text and "\\" not in text:
        return text
    return _FORMULA.sub(lambda match: OMITTED if _is_formula(match) else match[0], text)


def _is_formula(match: re.Match[str]) -> bool:
    if match["display"] or match["name"] or _TEX.search(match[0]):
        return True
    inside = match["dollars"] or match["round"]
    if not inside or CHINESE.search(inside) or _TWO_WORDS.search(inside):
        return False
    return bool(match["round"]) or inside == inside.strip()
