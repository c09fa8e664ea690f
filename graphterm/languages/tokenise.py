"""Tokenising a corpus: batches, perhaps in parallel, then a merge."""

import warnings
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from graphterm.arrays import Array, intern
from graphterm.corpus import Document
from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.languages.batches import Batch, tokenise_batch
from graphterm.languages.recut import recut
from graphterm.languages.segmenters import Segmenter
from graphterm.languages.sentences import sentence_starts
from graphterm.languages.tokens import Tokens
from graphterm.languages.vocabulary import Vocabulary, list_forms
from graphterm.languages.words import WordCutter
from graphterm.parallel import in_batches
from graphterm.progress import Progress, silent
from graphterm.settings import Settings

BATCH_CHARACTERS = {"jieba": 200_000, "pkuseg": 50_000}
# Roughly. pkuseg is far slower than this, but each process first spends seconds on its model.
_CHARACTERS_A_SECOND = {"jieba": 4e6, "pkuseg": 1e5}


def tokenise(
    documents: Sequence[Document],
    settings: Settings,
    *,
    dictionary: Iterable[str] = (),
    edges: Iterable[str] = (),
    progress: Progress = silent,
) -> Tokens:
    """Normalise and segment the documents, and split them into sentences.

    Words of the `dictionary` are kept whole. The strings in `edges` get a word boundary at both
    ends wherever they occur.
    """
    contents = [document.content for document in documents]
    texts = list(in_batches(contents, BATCH_CHARACTERS[settings.segmenter], size=len))
    cutter = _cutter(settings, list_forms(dictionary), list_forms(edges))
    results = settings.workers.run(
        (partial(tokenise_batch, some, cutter, detect=not settings.language) for some in texts),
        seconds=sum(map(len, contents)) / _CHARACTERS_A_SECOND[settings.segmenter],
        threads=settings.segmenter == "jieba",
    )
    batches = list(progress(results, "Segmenting", len(texts)))

    if unsupported := _unsupported(batches):
        _report(documents, unsupported)
        kept = [one for number, one in enumerate(documents) if number not in unsupported]
        return tokenise(kept, settings, dictionary=dictionary, edges=edges, progress=progress)
    return recut(_merge(list(documents), batches, settings), cutter)


def _cutter(settings: Settings, dictionary: list[str], edges: list[str]) -> WordCutter:
    model = settings.pkuseg_model if settings.segmenter == "pkuseg" else None
    if settings.segmenter == "pkuseg" and not settings.scheduler:
        from graphterm.languages.pkuseg_model import model_folder

        model = model_folder(model)  # fetched once, and not by each process

    def patterns(strings: list[str]) -> tuple[str, ...]:
        return tuple(sorted({string.lower() for string in strings if string}))

    segmenter = Segmenter(settings.segmenter, patterns(dictionary), model)
    return WordCutter(segmenter, whole=segmenter.dictionary, edges=patterns(edges))


def _unsupported(batches: list[Batch]) -> dict[int, str]:
    offsets = np.cumsum([0] + [len(batch.sizes) for batch in batches]).tolist()
    return {
        offset + number: language
        for offset, batch in zip(offsets, batches, strict=False)
        for number, language in batch.unsupported.items()
    }


def _report(documents: Sequence[Document], unsupported: dict[int, str]) -> None:
    named = [f"{documents[number].name} ({language})" for number, language in unsupported.items()]
    listed = ", ".join(named[:10]) + (f" and {len(named) - 10} more" if len(named) > 10 else "")
    message = f"{listed}: only Chinese and English are supported (--language overrules detection)"
    if len(unsupported) == len(documents):
        raise GraphtermError(message)
    warnings.warn(f"left out {message}", GraphtermWarning, stacklevel=2)


def _merge(documents: list[Document], batches: list[Batch], settings: Settings) -> Tokens:
    def joined(column: str) -> Array:
        return np.concatenate([getattr(batch, column) for batch in batches])

    numbers, spellings = intern(joined("spellings"))
    tables = np.split(numbers, np.cumsum([len(batch.spellings) for batch in batches]))
    word = np.concatenate([table[b.word] for table, b in zip(tables, batches, strict=False)])
    vocabulary = Vocabulary(spellings)
    document_starts = np.append(0, np.cumsum(joined("sizes")))
    sentences = sentence_starts(
        vocabulary, word, document_starts, max_tokens=settings.max_sentence_tokens
    )
    sections = document_starts
    if len(documents) == 1:
        # A lone document has no document frequencies, so its sections stand in.
        count = max((len(sentences) - 1) // settings.section_sentences, 1)
        sections = sentences[np.arange(count + 1) * (len(sentences) - 1) // count]
    return Tokens(
        documents=documents,
        vocabulary=vocabulary,
        word=word,
        start=joined("start"),
        end=joined("end"),
        spaced=joined("spaced"),
        document_starts=document_starts,
        sentence_starts=sentences,
        section_starts=sections,
        language=settings.language,
    )
