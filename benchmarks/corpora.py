"""The labelled corpora that the quality benchmarks read, and how a ranking is scored on them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fit_boundaries import Marked

from graphterm.api.extraction import read_study
from graphterm.combined.boundaries import Gaps
from graphterm.corpus import read_terms
from graphterm.methods.study import Study
from graphterm.settings import Settings

# Their gold lists hold only the main concepts or the authors' keywords, so a string that is not
# listed may well be a term. They are scored, but nothing is fitted on them.
PARTLY_MARKED = ("zh-it-d2l", "zh-science-csl", "zh-law-civil", "zh-law-economic")


@dataclass(frozen=True, eq=False)
class Corpus:
    """A folder that holds `gold.txt`, and `docs` or `docs.jsonl`. Its name starts zh or en."""

    folder: Path
    is_complete: bool

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def language(self) -> str:
        return self.name[:2]

    @property
    def documents(self) -> Path:
        return next(self.folder.glob("docs*"))

    @cached_property
    def study(self) -> Study:
        return read_study(self.documents, Settings())

    @cached_property
    def marked(self) -> Marked:
        return Marked(Gaps(self.study.tokens), read_terms(self.folder / "gold.txt"))


def labelled_corpora(root: Path, partly_marked: tuple[str, ...] = PARTLY_MARKED) -> list[Corpus]:
    folders = sorted(gold.parent for gold in root.glob("*/gold.txt"))
    if not folders:
        raise SystemExit(f"{root}: no folder in it holds a gold.txt")
    return [Corpus(folder, folder.name not in partly_marked) for folder in folders]
