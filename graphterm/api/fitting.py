"""Fitting the default method's weights on a folder of labelled corpora."""

from collections.abc import Collection
from os import PathLike
from pathlib import Path

from graphterm.api.extraction import read_study
from graphterm.combined.training.candidates import fit_model
from graphterm.combined.training.corpus import LabelledCorpus
from graphterm.corpus import read_terms
from graphterm.errors import GraphtermError, unknown
from graphterm.export.files import check_writable, write_text
from graphterm.methods.combined import candidate_spans
from graphterm.settings import Settings

GOLD, PARTLY_MARKED = "gold.txt", "partly-marked"


def fit(
    corpora: str | PathLike[str],
    output: str | PathLike[str],
    *,
    partly_marked: Collection[str] = (),
    skip: Collection[str] = (),
) -> None:
    """Fit the model of the default method, and write a file to give to `extract` as `weights=`.

    Parameters
    ----------
    corpora
        A folder with a folder for each corpus. That holds the documents, as `docs/` or
        `docs.jsonl`, and their terms, one a line, as `gold.txt`.
    output
        The JSON file to write.
    partly_marked
        The names of the corpora whose lists hold only some of their terms. A file named
        `partly-marked` in a corpus's folder says the same.
    skip
        The names of corpora to leave out.
    """
    check_writable(output)
    folders = corpus_folders(Path(corpora))
    for name in (*partly_marked, *skip):
        if name not in folders:
            raise unknown("corpus", name, folders)
    chosen = [
        read_labelled(folder, is_complete=name not in partly_marked)
        for name, folder in folders.items()
        if name not in skip
    ]
    complete = tuple(corpus for corpus in chosen if corpus.is_complete)
    if not complete:
        raise GraphtermError(f"{corpora}: at least one corpus must have all its terms marked")
    write_text([fit_model(complete).to_json()], output)


def corpus_folders(root: Path) -> dict[str, Path]:
    """The folders that hold a list of terms, by name."""
    if not root.is_dir():
        raise GraphtermError(f"{root}: no such folder")
    folders = sorted(gold.parent for gold in root.glob(f"*/{GOLD}"))
    if not folders:
        raise GraphtermError(f"{root}: no folder in it holds a {GOLD}")
    return {folder.name: folder for folder in folders}


def documents_in(folder: Path) -> list[Path]:
    documents = sorted([*folder.glob("docs"), *folder.glob("docs.*")])
    if not documents:
        raise GraphtermError(f"{folder}: it holds no docs/ or docs.jsonl")
    return documents


def read_labelled(folder: Path, *, is_complete: bool = True) -> LabelledCorpus:
    study = read_study(documents_in(folder), Settings())
    is_complete &= not (folder / PARTLY_MARKED).exists()
    gold = read_terms(folder / GOLD)
    corpus = LabelledCorpus(study.tokens, candidate_spans(study), gold, is_complete)
    if not len(corpus.terms.fingerprints):
        raise GraphtermError(f"{folder / GOLD}: none of its terms occurs in the documents")
    return corpus
