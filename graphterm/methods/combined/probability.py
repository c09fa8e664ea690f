"""The first stage: the candidates, and the shipped model's probability for each."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd
from scipy.special import expit

from graphterm.candidates.abbreviations import abbreviations
from graphterm.candidates.given import with_abbreviations
from graphterm.candidates.listed import find
from graphterm.candidates.table import Candidates, Spans
from graphterm.candidates.wide import Places, why_not_wide, wide_spans
from graphterm.combined.joining import CorpusTerms
from graphterm.combined.languages import LanguageTerms
from graphterm.combined.passages import LanguageText, language_texts
from graphterm.combined.probability import Model, estimate
from graphterm.methods.memory import Memory
from graphterm.methods.study import Study


def probability_stage(study: Study, model: Model) -> tuple[list[LanguageTerms], CorpusTerms]:
    """The candidates of each language, and the rows that they make together."""
    settings, lists, memory = study.settings, study.lists, study.memory
    weights = settings.weights and settings.weights.read_bytes()
    inputs = weights, settings.min_characters, lists.delimiters, lists.candidates
    languages = memory.reuse("languages", inputs, lambda: _languages(study, model))

    named = [*lists.accept, *lists.known, *(lists.candidates or ())]
    lacking = study.lacking(named, *(one.candidates for one in languages))
    added = memory.reuse("added", (languages, lacking), partial(_added, study, lacking, languages))
    long_forms = _long_forms(study, languages)

    def join() -> CorpusTerms:
        terms = CorpusTerms.of(languages, added, long_forms)
        return terms if lists.candidates is not None else terms.with_implied()

    changes = set(added.fingerprint.tolist()), long_forms.to_dict()
    return languages, memory.reuse("terms", (languages, changes), join)


def candidate_spans(study: Study) -> Spans:
    """Every span that the model is to judge, unless the user gives the candidates."""
    places = Places.of(study.tokens, study.lists.delimiters)
    return wide_spans(study.tokens, places, min_characters=study.settings.min_characters)


def why_absent(study: Study, span: Spans) -> tuple[str, str]:
    """The step at which the string of a span dropped out, and why."""
    places = Places.of(study.tokens, study.lists.delimiters)
    cause = why_not_wide(study.tokens, places, span, min_characters=study.settings.min_characters)
    if cause:
        return "candidates", f"is no candidate: {cause}"
    return "boundaries", "a term is very unlikely to start and end where it does"


def _languages(study: Study, model: Model) -> list[LanguageTerms]:
    languages = [_language(study, text, model) for text in language_texts(study.tokens)]
    study.memory.remember(np.concatenate([one.candidates.fingerprint for one in languages]))
    return languages


def _language(study: Study, text: LanguageText, model: Model) -> LanguageTerms:
    tokens, given = text.tokens, study.lists.candidates
    if given is None:
        spans = partial(candidate_spans, replace(study, tokens=tokens, memory=Memory()))
        estimated = estimate(tokens, spans, model, jobs=study.settings.jobs)
        candidates, log_odds = estimated.candidates, estimated.contributions.to_numpy().sum(axis=1)
        belief = estimated.chance * expit(log_odds)[candidates.candidate]
        short, long = abbreviations(candidates, belief)
    else:
        candidates, short, long = with_abbreviations(tokens, find(tokens, given).spans)
        estimated = estimate(
            tokens, candidates.spans, model, keep=lambda every: every.frequency > 0
        )
    long_forms = pd.Series(candidates.fingerprint[long], candidates.fingerprint[short])
    return LanguageTerms(text, estimated.candidates, estimated.contributions, long_forms)


def _added(study: Study, strings: list[str], languages: list[LanguageTerms]) -> Candidates:
    """The user's terms that the text has, but that the model did not take for candidates."""
    found = Candidates.of(study.tokens, find(study.tokens, strings).spans)
    return found.subset(
        np.all([one.candidates.locate(found.fingerprint) < 0 for one in languages], 0)
    )


def _long_forms(study: Study, languages: list[LanguageTerms]) -> pd.Series:
    """The abbreviations that share a row with their long forms, unless the user parts them."""
    pairs = pd.concat([one.long_forms for one in languages])
    pairs = pairs[~pairs.index.duplicated() & ~pairs.isin(pairs.index)]
    forms = np.stack([pairs.index.to_numpy(), pairs.to_numpy()])
    accepted, rejected, known = (
        np.isin(forms, one.fingerprints) for one in (study.accepted, study.rejected, study.known)
    )
    hidden = (rejected | known) & ~accepted
    # Rejecting a row's term rejects the row, but rejecting its abbreviation rejects only that.
    apart = (accepted & hidden[::-1]).any(axis=0) | (rejected[0] & ~hidden[1])
    return pairs[~apart & ~np.isin(forms[0], study.parted.fingerprints)]
