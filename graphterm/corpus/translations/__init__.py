"""Translation memories: TMX, XLIFF, PO, and tables with a column for each language."""

from collections.abc import Iterable

from graphterm.corpus.encodings import decode
from graphterm.corpus.files import StrPath, read_bytes, suffix_of
from graphterm.corpus.json_records import JSON_SUFFIXES
from graphterm.corpus.problems import naming, notice
from graphterm.corpus.prose import join_blocks
from graphterm.corpus.tables import TABLE_SUFFIXES
from graphterm.corpus.translations.columns import table_units
from graphterm.corpus.translations.units import Unit, chinese_and_english

_GETTEXT = (".po", ".pot")
MEMORY_SUFFIXES = (".tmx", ".xlf", ".xliff", ".sdlxliff", ".mqxliff", *_GETTEXT)


def read_units(path: StrPath, encoding: str | None = None) -> list[tuple[str, str]] | None:
    """The translated units of a file, in its order and with any repeats.

    Units that lack either language are counted in a warning.

    Parameters
    ----------
    path
        Any file, which may be gzipped.
    encoding
        Overrules the detected encoding.

    Returns
    -------
    list of (str, str) or None
        Each unit's Chinese and English, whichever was the source. None if the file is neither a
        translation memory nor a table with a column for each language.
    """
    suffix = suffix_of(path)
    if suffix not in (*MEMORY_SUFFIXES, *TABLE_SUFFIXES, *JSON_SUFFIXES):
        return None
    with naming(path):
        if suffix in MEMORY_SUFFIXES:
            units = _memory_units(decode(read_bytes(path), encoding), suffix)
        else:
            units = table_units(read_bytes(path), suffix, encoding, file=str(path))
        both = [chinese_and_english(unit) for unit in units if any(text for _, text in unit)]
    pairs = [pair for pair in both if all(pair)]
    if not pairs and suffix not in MEMORY_SUFFIXES:
        return None
    if not both:
        notice(f"{path}: holds no units")
    elif len(pairs) < len(both):
        notice(
            f"{path}: skipped {len(both) - len(pairs):,} of {len(both):,} units: "
            "untranslated, fuzzy, or not in both Chinese and English"
        )
    return pairs


def memory_texts(
    data: bytes, suffix: str, *, encoding: str | None, file: str
) -> list[tuple[str, str]]:
    """A memory's Chinese and its English as two texts, with the untranslated units too."""
    units = _memory_units(decode(data, encoding), suffix)
    both = [chinese_and_english(unit) for unit in units if any(text for _, text in unit)]
    if neither := both.count(("", "")):
        notice(f"{file}: skipped {neither:,} of {len(both):,} units with no Chinese or English")
    texts = zip(("zh", "en"), map(join_blocks, zip(*both, strict=True)), strict=False)
    return [(language, text) for language, text in texts if text]


def _memory_units(text: str, suffix: str) -> Iterable[Unit]:
    if suffix in _GETTEXT:
        from graphterm.corpus.translations.po import po_units

        return po_units(text)
    from graphterm.corpus.translations.tmx_xliff import xml_units

    return xml_units(text)
