"""From documents to a study, segmenting no more often than the settings require."""

import sys
import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module

from graphterm.corpus import Document
from graphterm.errors import GraphtermError, GraphtermWarning
from graphterm.forking import can_fork, forked
from graphterm.languages.tokenise import tokenise
from graphterm.languages.tokens import Tokens
from graphterm.methods.lists import UserLists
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
# The default method imports this, and with it scikit-learn, for all but a very short text.
_LEARNER = "graphterm.ftl.classifier"
# Beyond that range, segmenting has use for the other core itself.
_CHARACTERS_TO_OVERLAP = range(3000, 3_000_000)


def analyse(
    documents: Sequence[Document],
    settings: Settings,
    lists: UserLists,
    progress: Progress = silent,
    *,
    to_rank: bool = False,
) -> Study:
    """With `to_rank`, the settings' method is about to run, and is made ready meanwhile."""
    if settings.pkuseg_model and settings.segmenter != "pkuseg":
        message = f"{settings.pkuseg_model}: the pkuseg model is unused without --segmenter pkuseg"
        warnings.warn(message, GraphtermWarning, stacklevel=2)
    cut = partial(tokenise, documents, settings, dictionary=lists.dictionary, progress=progress)
    overlap = to_rank and _has_to_import(documents, settings)
    tokens = _while_importing(cut, documents) if overlap else cut()
    return _with_listed_terms(Study(tokens, settings, lists, progress))


def _has_to_import(documents: Sequence[Document], settings: Settings) -> bool:
    """Whether the method will wait for `_LEARNER`, which another core could spare it."""
    return (
        settings.method == "combined"
        and _LEARNER not in sys.modules
        and sum(len(document.content) for document in documents) in _CHARACTERS_TO_OVERLAP
        and (settings.segmenter, settings.scheduler) == ("jieba", None)
        and settings.jobs != 1
        and can_fork()
    )


def _while_importing(cut: Callable[[], Tokens], documents: Sequence[Document]) -> Tokens:
    def described() -> tuple[Tokens, set[str]]:
        tokens = cut()
        # These are cached, so the word lists that they need are never loaded in the original.
        _ = tokens.vocabulary.lemma, tokens.vocabulary.tag, tokens.vocabulary.general_frequency
        return replace(tokens, documents=[]), {document.name for document in tokens.documents}

    tokens, kept = forked(described, meanwhile=partial(import_module, _LEARNER))
    return replace(tokens, documents=[one for one in documents if one.name in kept])


def reanalyse(study: Study, settings: Settings) -> Study:
    """The same corpus under other settings."""
    changed = {key for key, value in vars(settings).items() if value != vars(study.settings)[key]}
    if fixed := sorted(changed.intersection(_READING)):
        raise GraphtermError(f"{fixed[0]} decides how files are read: call extract to change it")
    lists = UserLists.read(settings)
    # The lists themselves are compared, since a file may have been edited under the same name.
    before = study.lists
    same_terms = (lists.accept, lists.candidates) == (before.accept, before.candidates)
    stale_cuts = lists.dictionary != before.dictionary or (study.is_recut and not same_terms)
    if stale_cuts or changed.intersection(_SEGMENTING):
        return analyse(study.tokens.documents, settings, lists, study.progress)
    return _with_listed_terms(replace(study, settings=settings, lists=lists))


def _with_listed_terms(study: Study) -> Study:
    """Segment again if a string that must be listed occurs only across the segmenter's cuts."""
    if not study.is_recut and (edges := study.accepted.miscut + study.given.miscut):
        tokens = tokenise(
            study.tokens.documents,
            study.settings,
            dictionary=study.lists.dictionary,
            edges=edges,
            progress=study.progress,
        )
        study = replace(study, tokens=tokens, is_recut=True)
    study.check_lists()
    return study
