"""Tokenising a corpus: batches, perhaps in parallel, then a merge."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np

from graphterm.arrays import Array, intern, runs
from graphterm.corpus import Document
from graphterm.corpus.problems import notice, printable, some
from graphterm.errors import GraphtermError
from graphterm.languages.batches import Batch, tokenise_batch
from graphterm.languages.characters import BARRIER, Letter
from graphterm.languages.copies import once_for_all_copies
from graphterm.languages.detect import ForeignText, foreign_text
from graphterm.languages.lookalikes import special_keys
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
_QUOTED = 24  # characters, to show where a passage that is left out starts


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
        (partial(tokenise_batch, batch, cutter) for batch in texts),
        seconds=sum(map(len, contents)) / _CHARACTERS_A_SECOND[settings.segmenter],
        threads=settings.segmenter == "jieba",
    )
    batches = progress(results, "Segmenting", len(texts))
    tokens = _table(list(documents), _merged(list(batches)), settings)
    if not settings.language and (foreign := foreign_text(tokens)):
        if not cutter.edges:  # with those, the corpus is being cut a second time
            _report(tokens, foreign)
        kept = list(compress(documents, ~foreign.is_document))
        tokens = _table(kept, _without(tokens, foreign), settings)
    return once_for_all_copies(partial(_corrected, cutter=cutter, jobs=settings.jobs), tokens)


def _corrected(tokens: Tokens, cutter: WordCutter, jobs: int | None) -> Tokens:
    """The words' edges and variants, as the whole corpus shows them."""
    tokens = recut(tokens, cutter, jobs=jobs)
    return replace(tokens, vocabulary=tokens.vocabulary.with_keys(special_keys(tokens)))


def _cutter(settings: Settings, dictionary: list[str], edges: list[str]) -> WordCutter:
    model = settings.pkuseg_model if settings.segmenter == "pkuseg" else None
    if settings.segmenter == "pkuseg" and not settings.scheduler:
        from graphterm.languages.pkuseg_model import model_folder

        model = model_folder(model)  # fetched once, and not by each process

    def patterns(strings: list[str]) -> tuple[str, ...]:
        return tuple(sorted({string.lower() for string in strings if string}))

    segmenter = Segmenter(settings.segmenter, patterns(dictionary), model)
    return WordCutter(segmenter, whole=segmenter.dictionary, edges=patterns(edges))


def _report(tokens: Tokens, foreign: ForeignText) -> None:
    at = np.flatnonzero(foreign.is_token & (tokens.vocabulary.script >= Letter.LOWER)[tokens.word])
    bounds = np.searchsorted(at, tokens.document_starts)
    whole, parts = [], []
    for number, language in foreign.languages.items():
        document, words = tokens.documents[number], at[bounds[number] : bounds[number + 1]]
        if foreign.is_document[number]:
            whole.append(f"{document.name} ({language})")
        else:
            start = int(tokens.start[words[0]])
            opening = " ".join(document.content[start : start + _QUOTED].split())
            count = f"{len(words):,} word{'s' * (len(words) > 1)}"
            parts.append(f"{count} of {document.name} ({language}, from “{opening}…”)")
    cause = "only Chinese and English are supported (--language overrules detection)"
    if foreign.is_document.all():
        raise GraphtermError(printable(f"{some(whole)}: {cause}"))
    for named in filter(None, (whole, parts)):
        notice(f"left out {some(named)}: {cause}")


def _merged(batches: list[Batch]) -> Batch:
    def joined(column: str) -> Array:
        return np.concatenate([getattr(batch, column) for batch in batches])

    numbers, spellings = intern(joined("spellings"))
    tables = np.split(numbers, np.cumsum([len(batch.spellings) for batch in batches]))
    word = np.concatenate([table[b.word] for table, b in zip(tables, batches, strict=False)])
    return Batch(spellings, word, *map(joined, ("start", "end", "spaced", "sizes")))


def _without(tokens: Tokens, foreign: ForeignText) -> Batch:
    """The other tokens. A break stands for each gap, so that its two sides do not run together."""
    spellings = np.append(tokens.vocabulary.spellings, ["\n", BARRIER])
    word, end, keep = tokens.word.copy(), tokens.end.copy(), ~foreign.is_token
    first, last = runs(foreign.is_token)
    ends_sentence = np.isin(last + 1, tokens.sentence_starts)
    gaps = first[(needed := spellings[word[first - 1]] != "\n")]
    word[gaps] = len(spellings) - 1 - ends_sentence[needed]
    end[gaps], keep[gaps] = tokens.start[gaps], True
    numbers, distinct = intern(spellings)
    word, used = intern(numbers[word[keep]])
    sizes = np.add.reduceat(keep, tokens.document_starts[:-1], dtype=np.int64)[~foreign.is_document]
    return Batch(distinct[used], word, tokens.start[keep], end[keep], tokens.spaced[keep], sizes)


def _table(documents: list[Document], merged: Batch, settings: Settings) -> Tokens:
    vocabulary, word = Vocabulary(merged.spellings), merged.word
    document_starts = np.append(0, np.cumsum(merged.sizes))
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
        start=merged.start,
        end=merged.end,
        spaced=merged.spaced,
        document_starts=document_starts,
        sentence_starts=sentences,
        section_starts=sections,
        language=settings.language,
    )
