"""The labelled corpora that the quality benchmarks read, and how a ranking is scored on them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from fit_boundaries import Marked
from speed_texts import documents_of

from graphterm.api.extraction import read_study
from graphterm.arrays import Array
from graphterm.candidates.spellings import spellings
from graphterm.combined.boundaries import Gaps
from graphterm.corpus import read_terms
from graphterm.evaluation.comparison import with_variants
from graphterm.evaluation.metrics import score
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study
from graphterm.settings import Settings

# A few hundred entries of a lexicon: these corpora are for reading, not for scoring.
UNSCORED = ("zh-law-civil", "zh-law-economic")
# Their gold lists hold only the main concepts or the authors' keywords, so a string that is not
# listed may well be a term. They are scored, but nothing is fitted on them.
PARTLY_MARKED = ("zh-it-d2l", "zh-science-csl", *UNSCORED)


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

    @cached_property
    def study(self) -> Study:
        return read_study(documents_of(self.folder.parent, self.name), Settings())

    @cached_property
    def marked(self) -> Marked:
        return Marked(Gaps(self.study.tokens), read_terms(self.folder / "gold.txt"))

    def figures(self, ranking: Ranking, rows: Array) -> dict[str, float]:
        return score(entries(ranking, rows), self.marked.gold)


def entries(ranking: Ranking, rows: Array) -> list[str]:
    """Some candidates as a list is scored: each variant is an entry, right after its term."""
    return list(with_variants(spellings(ranking.candidates).iloc[rows]))


def training(corpora: list[Corpus], *, without: Corpus | None = None) -> tuple[Corpus, ...]:
    return tuple(corpus for corpus in corpora if corpus.is_complete and corpus is not without)


def labelled_corpora(root: Path, partly_marked: tuple[str, ...] = PARTLY_MARKED) -> list[Corpus]:
    folders = sorted(gold.parent for gold in root.glob("*/gold.txt"))
    if not folders:
        raise SystemExit(f"{root}: no folder in it holds a gold.txt")
    for folder in folders:
        if not (folder.name.startswith(("zh", "en")) and any(folder.glob("docs*"))):
            raise SystemExit(f"{folder}: its name must start with zh or en, and it must hold docs")
    return [Corpus(folder, folder.name not in partly_marked) for folder in folders]
