"""All the units of a corpus, and a word to the user on whatever is in none."""

import numpy as np

from graphterm.bilingual.bitext import Bitext
from graphterm.bilingual.documents import align_documents, split_paragraphs
from graphterm.bilingual.known import KnownPairs
from graphterm.bilingual.memories import mismatched
from graphterm.bilingual.texts import Texts
from graphterm.corpus.problems import notice, printable, some
from graphterm.errors import GraphtermError
from graphterm.languages.tokens import Tokens


def align(
    texts: Texts, zh: Tokens, en: Tokens, known: KnownPairs
) -> tuple[Bitext, list[tuple[str, str]]]:
    """The units of the memories and the documents, and the names of the documents that pair."""
    if not texts.en:
        return Bitext.joined(), []
    given = split_paragraphs(zh, en, _matching(zh, en, texts.units(zh, en)), known)
    free = texts.free(zh), texts.free(en)
    partners, found = align_documents(zh, en, free, given, known)
    single = [
        *(zh.documents[n].name for n in sorted({*free[0]} - {pair.zh for pair in partners})),
        *(en.documents[n].name for n in sorted({*free[1]} - {pair.en for pair in partners})),
    ]
    # The English lines of a Chinese document may be code, and then its glosses are all there is.
    if single and not texts.is_split:
        if not partners and not len(given):
            cause = "do not translate each other, or are too short to tell"
            raise GraphtermError(printable(f"the documents {cause}: {some(single)}"))
        notice(f"no translation found for {some(single)}")
    names = [(zh.documents[pair.zh].name, en.documents[pair.en].name) for pair in partners]
    return Bitext.joined(given, found), names


def _matching(zh: Tokens, en: Tokens, units: Bitext) -> Bitext:
    """A memory's units, without the parts of it in which the two languages have come apart."""
    is_wrong = mismatched(zh, en, units)
    if is_wrong.any():
        parts = np.unique(zh.document[units.zh.first[is_wrong]])
        names = some([zh.documents[part].name for part in parts])
        cause = f"the Chinese and English of these units do not translate each other: {names}"
        if is_wrong.all():
            raise GraphtermError(printable(cause))
        notice(f"left out {is_wrong.sum():,} units, since {cause}")
    return units.where(~is_wrong)
