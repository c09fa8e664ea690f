"""The labelled corpora that the quality benchmarks read, and how a ranking is scored on them."""

import argparse
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from graphterm.api.extraction import read_study
from graphterm.api.fitting import corpus_folders, documents_in, read_labelled
from graphterm.arrays import Array
from graphterm.candidates.spellings import spellings
from graphterm.combined.training.candidates import fit_model
from graphterm.combined.training.corpus import LabelledCorpus
from graphterm.corpus import read_terms
from graphterm.evaluation.comparison import with_variants
from graphterm.evaluation.metrics import score
from graphterm.methods.ranking import Ranking
from graphterm.methods.study import Study
from graphterm.settings import Settings

# A few hundred entries of a lexicon: these corpora are for reading, not for scoring.
UNSCORED = ("zh-law-civil", "zh-law-economic")
# Those in which every term is marked. In the others, a string that is not listed may well be one.
COMPLETE = ("zh-it-scicn", "zh-med-cmeee", "en-acter-corruption", "en-acter-wind", "en-acl-rd-tec")


@dataclass(frozen=True, eq=False)
class Corpus:
    """A folder that holds `gold.txt`, and `docs` or `docs.jsonl`."""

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
        return read_terms(self.folder / "gold.txt")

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
    add("--models", type=Path, help="keep the models here, and reuse them even if the code changed")
    add("--only", nargs="+", metavar="NAME", help="the corpora to score (default: all)")


def held_out(arguments: argparse.Namespace) -> Iterator[tuple[Corpus, Path]]:
    """Each corpus to score, and a file of weights that were fitted without it."""
    corpora = [Corpus(folder) for folder in corpus_folders(arguments.corpora).values()]
    with tempfile.TemporaryDirectory() as scratch:
        models = arguments.models or Path(scratch)
        models.mkdir(exist_ok=True)
        for corpus in corpora:
            if corpus.name in UNSCORED or corpus.name not in (arguments.only or [corpus.name]):
                continue
            weights = models / f"without-{corpus.name}.json"
            if not weights.exists():
                others = [other for other in corpora if other.is_complete and other is not corpus]
                model = fit_model(tuple(other.labelled for other in others))
                weights.write_text(model.to_json(), encoding="utf-8")
            yield corpus, weights
