"""Text set in the Symbol font, which draws α where the file holds an a."""

import re
import unicodedata
from functools import cache
from pathlib import Path

PRIVATE_CODES = range(0xF000, 0xF100)  # where Windows puts the 256 characters of a symbol font


def from_symbol_font(text: str) -> str:
    """The characters that the font shows for `text`."""
    return text.translate(_characters())


@cache
def _characters() -> dict[int, str]:
    """From Adobe's metrics for the font, which name the glyph of each code."""
    import matplotlib
    from fontTools.agl import toUnicode  # type: ignore[import-untyped, unused-ignore]

    metrics = Path(matplotlib.get_data_path(), "fonts", "pdfcorefonts", "Symbol.afm")
    glyphs = re.findall(r"^C (\d+) ;.*? N (\w+)", metrics.read_text("ascii"), re.MULTILINE)
    # Adobe's names for Δ, Ω and μ stand for the signs of increment, ohm and micro.
    shown = {
        int(code): unicodedata.normalize("NFKC", toUnicode(name)).replace("∆", "Δ")
        for code, name in glyphs
    }
    return shown | {PRIVATE_CODES[code]: character for code, character in shown.items()}
