"""From documents to a study, segmenting no more often than the settings require."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

from graphterm.corpus import Document, Sources
from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.languages.tokenise import tokenise
from graphterm.languages.tokens import Tokens
from graphterm.methods.lists import UserLists
from graphterm.methods.memory import Memory
from graphterm.methods.study import Study
from graphterm.progress import Progress, silent
from graphterm.settings import Settings

_READING = ("encoding", "text_column", "skip_broken")
_SEGMENTING = (
    "language",
    "segmenter",
    "pkuseg_model",
    "max_sentence_tokens",
    "section_sentences",
)


def analyse(
    documents: Sequence[Document],
    settings: Settings,
    lists: UserLists,
    progress: Progress = silent,
    sources: Sources | None = None,
) -> Study:
    """Segment the documents, and find the terms of the user's lists in them."""
    if settings.pkuseg_model and settings.segmenter != "pkuseg":
        message = f"{settings.pkuseg_model}: the pkuseg model is unused without --segmenter pkuseg"
        warnings.warn(message, GraphtermWarning, stacklevel=2)
    tokens = tokenise(documents, settings, dictionary=lists.dictionary, progress=progress)
    return _with_listed_terms(
        Study(_parted(tokens, lists), settings, lists, progress, sources=sources or Sources())
    )


def reanalyse(study: Study, settings: Settings) -> Study:
    """The same corpus under other settings."""
    changed = {key for key, value in vars(settings).items() if value != vars(study.settings)[key]}
    if fixed := sorted(changed.intersection(_READING)):
        raise GraphtermError(f"{fixed[0]} decides how files are read: call extract to change it")
    lists = UserLists.read(settings)
    sources = study.sources.with_lists(settings.files)
    # The lists themselves are compared, since a file may have been edited under the same name.
    before = study.lists
    still_listed = {*lists.accept, *(lists.candidates or ())}.issuperset(study.edges)
    stale_cuts = lists.dictionary != before.dictionary or not still_listed
    stale_keys = lists.parting_keys != before.parting_keys
    if stale_cuts or stale_keys or changed.intersection(_SEGMENTING):
        return analyse(study.tokens.documents, settings, lists, study.progress, sources)
    return _with_listed_terms(replace(study, settings=settings, lists=lists, sources=sources))


def _parted(tokens: Tokens, lists: UserLists) -> Tokens:
    """The tokens, with keys of their own for the words that the user says are no variants."""
    if not lists.parting_keys:
        return tokens
    keys = {**tokens.vocabulary.special_keys, **lists.parting_keys}
    return replace(tokens, vocabulary=tokens.vocabulary.with_keys(keys))


def _with_listed_terms(study: Study) -> Study:
    """Segment again if a string that must be listed occurs only across the segmenter's cuts."""
    edges = study.edges.union(study.accepted.miscut, study.given.miscut)
    if edges != study.edges:
        tokens = tokenise(
            study.tokens.documents,
            study.settings,
            dictionary=study.lists.dictionary,
            edges=edges,
            progress=study.progress,
        )
        study = replace(study, tokens=_parted(tokens, study.lists), edges=edges, memory=Memory())
    study.check_lists()
    return study
