"""A document, and how documents come by names of their own."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from graphterm.corpus.spool import SpooledText


@dataclass(frozen=True, slots=True)
class Document:
    """One text of a corpus, under a name that no other has."""

    name: str
    content: str | SpooledText  # slice this for a part of the text

    @property
    def text(self) -> str:
        """The whole text, which may have to be read back from disk."""
        return self.content[:]


def in_name_order(documents: Sequence[Document]) -> list[Document]:
    """Sort by name, after calling the repeats of a name `name (2)`, `name (3)` and so on."""
    given = {document.name for document in documents}
    seen: Counter[str] = Counter()
    unique = []
    for document in documents:
        name = document.name
        seen[name] += 1
        if seen[name] > 1:
            while (numbered := f"{name} ({seen[name]})") in given:
                seen[name] += 1
            document = Document(numbered, document.content)
        unique.append(document)
    return sorted(unique, key=lambda document: document.name)
