"""Quoting the sentence in which the text defines a candidate."""

import re
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from graphterm.arrays import Array, ranges
from graphterm.candidates.contexts import quoted, whole_sentences
from graphterm.candidates.fingerprints import Polynomials
from graphterm.candidates.table import Candidates, Spans
from graphterm.languages.defining import chinese, english
from graphterm.languages.defining.wordings import Defined, Wording
from graphterm.languages.general import general_frequency
from graphterm.languages.tags import Tag
from graphterm.languages.tokens import Tokens
from graphterm.languages.vocabulary import Vocabulary

_MOST_PARTS = 12  # items of the list that ends a definition, or pieces of a very long sentence
_NUMBER = re.compile(r"第\w{1,12}[条條]\s|[(（]\w{1,4}[)）]\s?")
_NOT_AT_AN_END = (
    *(Tag.ADVERB, Tag.PRONOUN, Tag.DETERMINER, Tag.PREPOSITION, Tag.CONJUNCTION),
    *(Tag.AUXILIARY, Tag.PARTICLE, Tag.GENITIVE, Tag.NUMERAL),
)
_SHORTEST_SENTENCE = 5  # tokens
_EVERYDAY = 3e-5  # a word's share of general language
# A review ranks the same tokens again after every verdict.
_FOUND: WeakKeyDictionary[Tokens, pd.DataFrame] = WeakKeyDictionary()


def defining_sentences(candidates: Candidates, rows: Array) -> pd.DataFrame:
    """The `definition` and `definition_source` of some candidates, or "" if the text has none.

    Of several, the one with the surest wording is quoted, and then the earliest.
    """
    tokens, best = candidates.tokens, _best(candidates)
    best = best[best.index.isin(rows)]
    cue = Spans(best["first"].to_numpy(), best["last"].to_numpy())
    spans = _completed(tokens, cue, best["looks_back"].to_numpy(bool))
    places = zip(tokens.document[cue.first].tolist(), tokens.start[cue.first].tolist(), strict=True)
    columns = {
        "definition": [_without_number(quote) for quote in quoted(tokens, spans)],
        "definition_source": [tokens.documents[number].cite(start) for number, start in places],
    }
    table = pd.DataFrame(columns, best.index, dtype="str")
    return table.reindex(rows, fill_value="").reset_index(drop=True)


def is_defined(candidates: Candidates) -> Array:
    """A mask of the candidates that the text defines outright, which makes them its terms."""
    best = _best(candidates)
    outright = best.index[best["wording"].isin([Wording.STATED, Wording.NAMED])].to_numpy()
    tokens, spans = candidates.tokens, candidates.earliest.where(outright)
    words, place = np.unique(tokens.word[np.stack(spans)], return_inverse=True)
    # Tagging the whole vocabulary would take longer than all the rest.
    tags = Vocabulary(tokens.vocabulary.spellings[words]).tag[place] if len(words) else place
    mask = np.zeros(len(candidates), dtype=bool)
    mask[outright] = ~np.isin(tags, _NOT_AT_AN_END).any(axis=0)
    return mask


def _best(candidates: Candidates) -> pd.DataFrame:
    """The best definition of each candidate that has one, in full or for short."""
    if (found := _FOUND.get(candidates.tokens)) is None:
        found = _FOUND[candidates.tokens] = _defined(candidates.tokens)
    meant = found["fingerprint"].to_numpy().copy()
    if short := candidates.short_forms:
        row = pd.Index(short.fingerprint).get_indexer(pd.Index(meant))
        meant[row >= 0] = short.long_form[row[row >= 0]]
    candidate = candidates.locate(meant)
    best = found.assign(candidate=candidate)[candidate >= 0].drop_duplicates("candidate")
    return best.set_index("candidate")


def _defined(tokens: Tokens) -> pd.DataFrame:
    """A row for every string that a sentence defines, the best first."""
    forms = tokens.vocabulary.forms
    tables = []
    for language, is_in_it in ((chinese, tokens.is_chinese), (english, ~tokens.is_chinese)):
        if not is_in_it.any():
            continue
        is_cue = np.fromiter(map(bool, map(language.CUES.search, forms)), bool, len(forms))
        has_cue = np.logical_or.reduceat(is_cue[tokens.word], tokens.sentence_starts[:-1])
        numbers = np.flatnonzero(has_cue & is_in_it)
        first, end = tokens.sentence_starts[numbers], tokens.sentence_starts[numbers + 1]
        text, line_ends = _as_lines(tokens, first, end)
        table = pd.DataFrame(language.defined_in(text), columns=Defined._fields)
        line = np.searchsorted(line_ends, table["place"].to_numpy(int), side="right")
        tables.append(table.assign(first=first[line], last=end[line] - 1))
    found = pd.concat(tables).sort_values(["wording", "looks_back", "first"], ignore_index=True)
    # In "the job, a goal that…", nobody is explaining what a job is.
    unsure = found.loc[found["wording"] == Wording.DESCRIBED, "string"]
    unsure = unsure[~unsure.map(lambda string: " " in string).astype(bool)]
    everyday = general_frequency(unsure.tolist(), np.zeros(len(unsure), bool)) > _EVERYDAY
    found = found.drop(unsure.index[everyday])
    found = found[
        ~found["looks_back"].to_numpy(bool) | _has_antecedent(tokens, found["first"].to_numpy())
    ]
    keys = list(map(tokens.vocabulary.key, found["string"]))
    return found.assign(fingerprint=Polynomials.of(keys).value)


def _has_antecedent(tokens: Tokens, first: Array) -> Array:
    """Whether a real sentence, and no number or heading, comes before each of these."""
    previous = tokens.sentence_starts[(tokens.sentence[first] - 1).clip(0)]
    return (first - previous >= _SHORTEST_SENTENCE) & ~np.isin(first, tokens.document_starts)


def _as_lines(tokens: Tokens, first: Array, end: Array) -> tuple[str, Array]:
    """The cleaned text of some sentences, a line for each, and where each line ends."""
    rows, last = ranges(first, end - first), np.cumsum(end - first) - 1
    words = np.array(tokens.vocabulary.forms, dtype=object)
    words[words == "\n"] = ""
    pieces, spaced = words[tokens.word[rows]], tokens.spaced[rows]
    spaced[last + 1 - (end - first)] = False
    pieces[spaced] = " " + pieces[spaced]
    pieces[last] += "\n"
    lengths = tokens.vocabulary.length * (words != "")
    line_ends = np.cumsum(lengths[tokens.word[rows]] + spaced)[last] + np.arange(1, len(last) + 1)
    return "".join(pieces.tolist()), line_ends


def _completed(tokens: Tokens, sentences: Spans, looks_back: Array) -> Spans:
    """The sentences with any that they refer back to, and any list that they introduce."""
    vocabulary = tokens.vocabulary
    first, last = whole_sentences(tokens, sentences)
    reach = np.minimum(first, sentences.first - looks_back)
    first = whole_sentences(tokens, Spans(reach, reach)).first
    document_last = tokens.document_starts[tokens.document[last] + 1] - 1
    pauses, in_list = vocabulary.among(":;"), np.zeros(len(last), dtype=bool)
    latin = vocabulary.among(["i.e", "e.g"])
    for _ in range(_MOST_PARTS):
        ends_line = vocabulary.punctuation[tokens.word[last]] == Tag.LINE_END
        mark = tokens.word[last - ends_line]
        in_list |= vocabulary.punctuation[mark] == Tag.COLON
        is_cut = ~ends_line & ~np.isin(
            vocabulary.punctuation[mark], (Tag.STOP, Tag.CLOSING, Tag.QUOTE)
        )
        # The stop of a list's "1.", or of "(i.e.", ends no sentence.
        before_mark = tokens.word[last - ends_line - 1]
        is_cut |= ~ends_line & ((in_list & vocabulary.is_number[before_mark]) | latin[before_mark])
        goes_on = (is_cut | (in_list & pauses[mark])) & (last < document_last)
        last[goes_on] = tokens.sentence_starts[tokens.sentence[last[goes_on]] + 2] - 1
    return Spans(first, last)


def _without_number(sentence: str) -> str:
    number = _NUMBER.match(sentence)
    return sentence[number.end() :] if number else sentence
