"""Finding installed fonts that between them have every character of a figure."""

from collections.abc import Iterator
from contextlib import suppress

from matplotlib import font_manager, rcParams

from graphterm.errors import GraphtermError

# Tried before all others, because a Japanese font draws many Chinese characters differently.
_CHINESE = (
    *("Noto Sans CJK SC", "Noto Sans SC", "Source Han Sans SC", "PingFang SC", "Hiragino Sans GB"),
    *("Microsoft YaHei", "SimHei", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "Noto Sans CJK JP"),
)


def families_for(text: str, font: str | None = None) -> tuple[list[str], set[str]]:
    """The families to write `text` in, and its characters that no font has."""
    lacking = set(text)
    families: list[str] = []
    for family in _families(font):
        wanted = font_manager.FontProperties(family=[family])
        has = font_manager.get_font(font_manager.findfont(wanted)).get_char_index
        covered = {character for character in lacking if has(ord(character))}
        if covered or not families:
            families.append(family)
        if not (lacking := lacking - covered):
            break
    return families, lacking


def _families(font: str | None) -> Iterator[str]:
    """Likeliest first. The later, slower steps are reached only if characters are still lacking."""
    if font is not None:
        yield _family_of(font)
    yield from rcParams["font.family"]
    yield from (family for family in _CHINESE if family in _known())
    # matplotlib lists the system's fonts once, and never notices one that is installed later.
    listed = {entry.fname for entry in font_manager.fontManager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - listed):
        with suppress(OSError, RuntimeError):  # bitmap fonts and damaged files
            font_manager.fontManager.addfont(path)
    yield from sorted(_known(), key=lambda family: ((*_CHINESE, family).index(family), family))


def _known() -> set[str]:
    """The upright families of ordinary weight, but for those that draw every character as a box."""
    return {
        entry.name
        for entry in font_manager.fontManager.ttflist
        if entry.style == "normal"
        and entry.weight in ("normal", 400, 500)
        and "lastresort" not in entry.name.lower().replace(" ", "")
    }


def _family_of(font: str) -> str:
    if font in font_manager.get_font_names():
        return font
    try:
        font_manager.fontManager.addfont(font)
    except (OSError, RuntimeError):
        raise GraphtermError(f"{font}: neither an installed font nor a font file") from None
    return font_manager.get_font(font).family_name
