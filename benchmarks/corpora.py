"""The labelled corpora that the quality benchmarks read, and how a ranking is scored on them."""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from graphterm.api.extraction import read_study
from graphterm.api.fitting import GOLD, corpus_folders, documents_in, read_labelled
from graphterm.arrays import Array
from graphterm.candidates.spellings import spellings
from graphterm.combined.training.corpus import LabelledCorpus
from graphterm.combined.training.trainer import Trainer
from graphterm.corpus import read_terms
from graphterm.evaluation.comparison import with_variants
from graphterm.evaluation.metrics import score
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study
from graphterm.settings import Settings

# A few hundred entries of a lexicon: these corpora are for reading, not for scoring.
UNSCORED = ("zh-law-civil", "zh-law-economic")
# Their gold lists hold only the main concepts or the authors' keywords. Nothing is fitted on them.
UNFITTED = ("zh-it-d2l", "zh-science-csl", *UNSCORED)
# Those in which nearly every term is marked. In the others, an unlisted string may well be one.
COMPLETE = (
    *("zh-it-scicn", "zh-med-cmeee", "zh-education-eduner", "zh-building-art"),
    *("zh-military-ccks2020", "en-acter-corruption", "en-acter-wind", "en-acl-rd-tec"),
    *("en-patents-tfh", "en-science-scienceie"),
)


@dataclass(frozen=True, eq=False)
class Corpus:
    """A folder that holds `gold.txt` or `labels.tsv`, and `docs` or `docs.jsonl`."""

    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def is_complete(self) -> bool:
        return self.name in COMPLETE

    @cached_property
    def study(self) -> Study:
        return read_study(documents_in(self.folder), Settings())

    @cached_property
    def gold(self) -> list[str]:
        return read_terms(self.folder / GOLD)

    @cached_property
    def labelled(self) -> LabelledCorpus:
        return read_labelled(self.folder, is_complete=self.is_complete)

    def figures(self, ranking: Ranking, rows: Array) -> dict[str, float]:
        return score(entries(ranking, rows), self.gold)


def entries(ranking: Ranking, rows: Array) -> list[str]:
    """Some candidates as a list is scored: each variant is an entry, right after its term."""
    return list(with_variants(spellings(ranking.candidates).iloc[rows]))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """The arguments that `held_out` reads."""
    add = parser.add_argument
    add("corpora", type=Path, help="a folder of folders with docs and gold.txt")
    add("--labels", type=Path, help="the folder that the scripts in labels/ built, to fit on too")
    add("--models", type=Path, help="keep the models here, and reuse them even if the code changed")
    add("--only", nargs="+", metavar="NAME", help="the corpora to score (default: all)")


def corpora_of(arguments: argparse.Namespace) -> list[Corpus]:
    roots = filter(None, [arguments.corpora, arguments.labels])
    return [Corpus(folder) for folder in corpus_folders(roots).values()]


def trainer_of(corpora: list[Corpus]) -> Trainer:
    return Trainer([corpus.labelled for corpus in corpora if corpus.name not in UNFITTED])


def held_out(arguments: argparse.Namespace) -> Iterator[tuple[Corpus, Path]]:
    """Each corpus to score, and a file of weights that were fitted without its fold."""
    corpora = corpora_of(arguments)
    trainer = cache(lambda: trainer_of(corpora))
    fitted = cache(lambda fold: trainer().fit(without_fold=fold).to_json())
    with tempfile.TemporaryDirectory() as scratch:
        models = arguments.models or Path(scratch)
        models.mkdir(exist_ok=True)
        for corpus in corpora:
            is_scored = (corpus.folder / GOLD).exists() and corpus.name not in UNSCORED
            if not is_scored or corpus.name not in (arguments.only or [corpus.name]):
                continue
            weights = models / f"without-{corpus.name}.json"
            if not weights.exists():
                weights.write_text(fitted(trainer().fold.get(corpus.labelled)), encoding="utf-8")
            yield corpus, weights
