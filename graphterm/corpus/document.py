"""A document, and how documents come by names of their own."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from graphterm.corpus.spool import SpooledText

PageStarts = tuple[tuple[int, int], ...]  # rising offsets, each with the number of its page


class PagedText(str):
    """A text that knows where its pages start."""

    pages: PageStarts = ()


@dataclass(frozen=True, slots=True)
class Document:
    """One text of a corpus, under a name that no other has."""

    name: str
    content: str | SpooledText  # slice this for a part of the text
    pages: PageStarts = ()

    @property
    def text(self) -> str:
        """The whole text, which may have to be read back from disk."""
        return self.content[:]

    def cite(self, offset: int) -> str:
        """Where a place in the text is, for a reader who wants to look it up."""
        if not self.pages:
            return self.name
        place = bisect_right(self.pages, offset, key=lambda start: start[0])
        return f"{self.name}, p. {self.pages[place - 1][1]}"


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
            document = replace(document, name=numbered)
        unique.append(document)
    return sorted(unique, key=lambda document: document.name)
