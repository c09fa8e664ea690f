"""Documents from strings that are already in Python."""

from collections.abc import Iterable, Mapping
from typing import Any

from graphterm.corpus.document import Document, in_name_order
from graphterm.corpus.problems import notice, printable, shorten, some
from graphterm.errors import GraphtermError


def documents_from_texts(texts: str | Iterable[str] | Mapping[Any, str]) -> list[Document]:
    """Documents named by key (a mapping), by index (a Series) or by position from 0.

    A lone string is one document. Missing and blank values are skipped with a warning.
    """
    documents, missing = [], []
    for key, text in _keyed(texts):
        if isinstance(text, str) and text.strip():
            documents.append(Document(str(key), str(text)))
        elif isinstance(text, str) or _is_missing(text):
            missing.append(shorten(str(key)))
        else:
            raise GraphtermError(
                printable(f"texts: item {key} is of type {type(text).__name__}, not a string")
            )
    if not documents:
        raise GraphtermError("texts: there is no text")
    if missing:
        notice(f"texts: skipped missing or blank items: {some(missing)}")
    return in_name_order(documents)


def _keyed(texts: object) -> Iterable[tuple[object, object]]:
    if isinstance(texts, str):
        return [(0, texts)]
    if hasattr(texts, "columns"):  # iterating over a DataFrame would give its headings
        raise GraphtermError("texts: pass one column of the table, such as frame['text']")
    if hasattr(texts, "items"):
        return texts.items()
    if isinstance(texts, bytes) or not isinstance(texts, Iterable):
        raise GraphtermError(f"texts: expected strings, not {type(texts).__name__}")
    if isinstance(texts, set | frozenset):  # whose order changes from run to run
        return enumerate(sorted(texts, key=str))
    return enumerate(texts)


def _is_missing(value: object) -> bool:
    import pandas as pd

    return bool(pd.api.types.is_scalar(value) and pd.isna(value))
