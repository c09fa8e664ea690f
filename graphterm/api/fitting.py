"""Fitting the default method's weights on a folder of labelled corpora."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path

from graphterm.api.extraction import Inputs, read_study
from graphterm.combined.passages import language_texts
from graphterm.combined.training.corpus import LabelledCorpus
from graphterm.combined.training.trainer import Trainer
from graphterm.corpus import read_terms
from graphterm.corpus.files import read_bytes
from graphterm.corpus.problems import BrokenFileError, naming, shorten
from graphterm.corpus.tables import parse_sheets
from graphterm.errors import GraphtermError, unknown
from graphterm.export.files import check_writable, write_text
from graphterm.methods.combined.probability import candidate_spans
from graphterm.settings import Settings

GOLD, LABELS, PARTLY_MARKED = "gold.txt", "labels.tsv", "partly-marked"
# A name is a whole unit too, which is all that the model is asked.
_IS_WHOLE = {"term": True, "name": True, "other": False}


def fit(
    corpora: Inputs,
    output: str | PathLike[str],
    *,
    partly_marked: Collection[str] = (),
    skip: Collection[str] = (),
) -> None:
    """Fit the model of the default method, and write a file to give to `extract` as `weights=`.

    Parameters
    ----------
    corpora
        A folder with a folder for each corpus, or several. That holds the documents, as `docs/` or
        `docs.jsonl`, and their terms, one a line, as `gold.txt`. In its place, `labels.tsv` may
        give some strings a label each: term, name or other.
    output
        The JSON file to write.
    partly_marked
        The names of the corpora whose lists hold only some of their terms. A file named
        `partly-marked` in a corpus's folder says the same.
    skip
        The names of corpora to leave out.
    """
    check_writable(output)
    roots = [corpora] if isinstance(corpora, str | PathLike) else corpora
    folders = corpus_folders(map(Path, roots))
    for name in (*partly_marked, *skip):
        if name not in folders:
            raise unknown("corpus", name, folders)
    for folder in folders.values():
        if Path(output).resolve().is_relative_to(folder.resolve()):
            raise GraphtermError(f"{output}: write the weights outside the corpus {folder}")
    chosen = [
        read_labelled(folder, is_complete=name not in partly_marked)
        for name, folder in folders.items()
        if name not in skip
    ]
    if not any(corpus.is_reliable for corpus in chosen):
        raise GraphtermError(
            "no corpus has all its terms marked, or strings that are labelled other"
        )
    write_text([Trainer(chosen).fit().to_json()], output)


def corpus_folders(roots: Iterable[Path]) -> dict[str, Path]:
    """The folders that hold a list of terms, in the order of their names."""
    folders: dict[str, Path] = {}
    for root in roots:
        if not root.is_dir():
            raise GraphtermError(f"{root}: no such folder")
        found = {file.parent for name in (GOLD, LABELS) for file in root.glob(f"*/{name}")}
        if not found:
            raise GraphtermError(f"{root}: no folder in it holds a {GOLD} or a {LABELS}")
        for folder in sorted(found):
            if folders.setdefault(folder.name, folder) != folder:
                raise GraphtermError(f"{folder}: {folders[folder.name]} has the same name")
    return dict(sorted(folders.items()))


def documents_in(folder: Path) -> list[Path]:
    documents = sorted([*folder.glob("docs"), *folder.glob("docs.*")])
    if not documents:
        raise GraphtermError(f"{folder}: it holds no docs/ or docs.jsonl")
    return documents


def read_labelled(folder: Path, *, is_complete: bool = True) -> LabelledCorpus:
    """A corpus's text in its main language, as the default method sees it, and its labels."""
    terms, non_terms = read_judged(folder / LABELS) if (folder / LABELS).exists() else ([], [])
    if has_gold := (folder / GOLD).exists():
        terms += read_terms(folder / GOLD)
    study = read_study(documents_in(folder), Settings())
    tokens = language_texts(study.tokens)[0].tokens
    corpus = LabelledCorpus.of(
        tokens,
        candidate_spans(replace(study, tokens=tokens)),
        terms,
        non_terms,
        is_complete=is_complete and has_gold and not (folder / PARTLY_MARKED).exists(),
    )
    if not len(corpus.terms) or not len(corpus.spans.first):
        raise GraphtermError(f"{folder}: none of its terms is a candidate in its documents")
    return corpus


def read_judged(path: Path) -> tuple[list[str], list[str]]:
    """The strings of a table that are labelled as terms or names, and the others."""
    judged: dict[bool, list[str]] = {True: [], False: []}
    with naming(path):
        for row in parse_sheets(read_bytes(path), ".tsv", None).get("", []):
            string, label, *_ = *row, ""
            if label.lower() in _IS_WHOLE:
                judged[_IS_WHOLE[label.lower()]].append(string)
            elif label.lower() != "label":
                raise BrokenFileError(
                    f"the label of {shorten(string)!r} is not term, name or other"
                )
    return judged[True], judged[False]
