"""The baselines that do not learn: those of Yang et al. (2010), C-value and weirdness."""

from graphterm.candidates.listed import find
from graphterm.candidates.noun_phrases import noun_phrases
from graphterm.candidates.table import Candidates
from graphterm.errors import GraphtermError
from graphterm.methods.ranking import Ranking
from graphterm.methods.relevance import relevance
from graphterm.methods.study import Study
from graphterm.termhood import measures
from graphterm.termhood import relevance as formulas


def tf_idf(study: Study) -> Ranking:
    """TF-IDF over n-grams."""
    return study.ranking(study.ngrams, formulas.tf_idf(study.ngrams))


def te_del(study: Study) -> Ranking:
    """The 2009 method, with the delimiters that the user has learned."""
    return relevance(study, ["cc", "cs", "cd"])


def te_kno(study: Study) -> Ranking:
    """The share of the words around a candidate that a domain lexicon holds."""
    lexicon = find(study.tokens, study.lists.lexicon or [])
    if not len(lexicon.fingerprints):
        source = study.settings.source_of("lexicon")
        raise GraphtermError(f"{source}: none of its terms occurs in the text")
    share = measures.known_context(study.chunks, lexicon.spans, study.delimiters)
    return study.ranking(study.chunks, share)


def c_value(study: Study) -> Ranking:
    candidates = _noun_phrases(study)
    return study.ranking(candidates, measures.c_value(candidates))


def weirdness(study: Study) -> Ranking:
    candidates = _noun_phrases(study)
    return study.ranking(candidates, measures.weirdness(candidates))


def _noun_phrases(study: Study) -> Candidates:
    spans = noun_phrases(
        study.tokens,
        study.delimiters,
        max_words=study.settings.max_ngram_words,
        min_characters=study.settings.min_characters,
    )
    return study.candidates(spans)
