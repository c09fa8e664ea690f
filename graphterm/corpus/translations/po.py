"""The units of a gettext catalogue."""

import re
from collections.abc import Iterator

import polib

from graphterm.corpus.language_names import language_of
from graphterm.corpus.problems import parsing
from graphterm.corpus.translations.units import Unit, plain

_NOT_LINE_ENDS = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")  # but polib would split at them
_SHORTCUT = re.compile(r" ?[(（]([_&~])\w[)）]")  # 文件(_F), for _File


def po_units(text: str) -> Iterator[Unit]:
    """Obsolete entries are passed over, and a fuzzy one is only its source."""
    with parsing("a PO file"):
        # The line break keeps polib from taking a short text for a file's name.
        catalogue = polib.pofile(_NOT_LINE_ENDS.sub(" ", text) + "\n", encoding="utf-8")
    languages = [
        language_of(catalogue.metadata.get(field, ""))
        for field in ("X-Source-Language", "Language")
    ]
    for entry in catalogue:
        if entry.obsolete:
            continue
        # The first form stands for all: Chinese has no other, and English only adds a plural.
        source, target = entry.msgid, entry.msgstr or entry.msgstr_plural.get(0, "")
        if shortcut := _SHORTCUT.search(target):
            source, target = source.replace(shortcut[1], "", 1), target.replace(shortcut[0], "")
        texts = [source, "" if entry.fuzzy else target]
        yield list(zip(languages, map(plain, texts), strict=True))
