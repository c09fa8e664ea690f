"""The glossary as the table that a translator reads."""

import re
from typing import Any

import numpy as np
import pandas as pd

from graphterm.arrays import Array
from graphterm.bilingual.bitext import Side
from graphterm.bilingual.glossary import Glossary
from graphterm.bilingual.known import keys_of
from graphterm.bilingual.words import STEM
from graphterm.candidates.contexts import quoted, whole_sentences
from graphterm.candidates.defining_sentences import defining_sentences
from graphterm.candidates.table import Spans
from graphterm.corpus.problems import some
from graphterm.languages.tokens import Tokens

_GOOD_LENGTH = range(12, 50)  # tokens in the English of an example
_TOO_LONG = 100  # of a longer unit, only the sentence with the term is quoted
_MAX_OTHERS = 5
_WORDS = re.compile(r"[^\W_]+")


def pair_table(glossary: Glossary) -> pd.DataFrame:
    """A row for each listed pair, best first; then the user's terms that found no partner."""
    rows = glossary.listed.set_index("zh")
    terms = glossary.terms.loc[pd.unique(np.append(rows.index, glossary.checks["zh"]))]
    in_glosses = glossary.glosses["key"].value_counts().reindex(keys_of(rows["text"]), fill_value=0)
    columns: dict[str, Any] = {
        "zh": terms["term"],
        "en": rows["text"],
        "confidence": rows["confidence"],
        "score": rows["score"],
        "zh_frequency": terms["frequency"],
        "en_frequency": np.maximum(rows["en_frequency"], in_glosses.to_numpy()),
        "other_en": _other_renderings(glossary.edges, rows),
        "other_zh": _synonyms(terms["term"][rows.index], rows["text"]),
        **_examples(glossary, rows),
        "evidence": rows["evidence"],
        "zh_variants": terms["variants"],
        "en_variants": (rows["abbreviation"] + "|" + rows["variants"]).map(_without_repeats),
        **_definitions("zh", glossary.zh, terms.index, terms.index.to_numpy()),
        **_definitions("en", glossary.en, rows.index, rows["en_candidate"].to_numpy()),
    }
    if glossary.known.zh.terms:
        columns |= _departures(glossary)
    table = pd.DataFrame({name: column.reindex(terms.index) for name, column in columns.items()})
    counts = [name for name in columns if name.endswith(("frequency", "departures"))]
    strings = table.columns.difference([*counts, "confidence", "score"])
    table[counts] = table[counts].fillna(0).astype(int)
    table[strings] = table[strings].astype("str").fillna("")
    return table.reset_index(drop=True)


def _without_repeats(spellings: str) -> str:
    return "|".join(dict.fromkeys(filter(None, spellings.split("|"))))


def _other_renderings(edges: pd.DataFrame, rows: pd.DataFrame) -> pd.Series:
    """The other English of each term, with its number of uses: "bias term (3)|offset (1)".

    A part of the main rendering, or the same with a word more, is a slip of the aligner, and
    another form of the same word is no other rendering.
    """
    edges = edges[edges["zh"].isin(rows.index)].sort_values("clear", ascending=False, kind="stable")
    # Where there is a translation, what only stands in brackets is no part of it.
    edges = edges[(edges["evidence"] != "gloss") | (edges["zh"].map(rows["evidence"]) == "gloss")]
    others: dict[int, list[str]] = {}
    main = dict(zip(rows.index, rows["text"].map(_words), strict=True))
    for zh, text, uses in zip(edges["zh"], edges["text"], edges["clear"], strict=True):
        if not (words := _words(text)) <= main[zh] and not words > main[zh]:
            others.setdefault(zh, []).append(f"{text} ({max(uses, 1)})")
    return pd.Series({zh: "|".join(texts[:_MAX_OTHERS]) for zh, texts in others.items()})


def _words(text: str) -> set[str]:
    return {word.removesuffix("s")[:STEM] for word in _WORDS.findall(text.lower())}


def _synonyms(zh: pd.Series, en: pd.Series) -> pd.Series:
    """The other listed Chinese terms that have the same English, unless one holds the other."""
    groups: dict[str, list[str]] = {}
    for term, text in zip(zh, en, strict=True):
        groups.setdefault(text, []).append(term)
    others = [
        "|".join(
            [other for other in groups[text] if other not in term and term not in other][
                :_MAX_OTHERS
            ]
        )
        for term, text in zip(zh, en, strict=True)
    ]
    return pd.Series(others, zh.index)


def _examples(glossary: Glossary, rows: pd.DataFrame) -> dict[str, pd.Series]:
    """A unit in which the pair is plain to see, or else the sentence with its gloss."""
    zh = glossary.zh.tokens
    glosses = glossary.glosses.merge(pd.DataFrame({"zh": rows.index, "key": keys_of(rows["text"])}))
    glosses = glosses.drop_duplicates("zh")
    at = glosses["zh_first"].to_numpy()
    by_gloss = pd.Series(quoted(zh, whole_sentences(zh, Spans(at, at))), glosses["zh"], dtype="str")
    if not glossary.en or not glossary.renderings:
        return {"zh_example": by_gloss, "en_example": by_gloss[:0]}

    en, units = glossary.en.tokens, glossary.units
    links = glossary.renderings.links.merge(rows["en"].reset_index())
    size = (units.en.last - units.en.first + 1)[links["unit"]]
    is_good = (size >= _GOOD_LENGTH.start) & (size < _GOOD_LENGTH.stop)
    links["merit"] = links["strength"].round(1) * np.where(is_good, 2, 1)
    links = links.sort_values("merit", ascending=False, kind="stable").drop_duplicates("zh")
    chosen = units.where(links["unit"].to_numpy())
    zh_example = pd.Series(_quotes(zh, chosen.zh, links["zh_first"]), links["zh"], dtype="str")
    en_example = pd.Series(_quotes(en, chosen.en, links["en_first"]), links["zh"], dtype="str")
    kept = _quoted_checks(glossary, glossary.checks["is_kept"])
    return {
        "zh_example": zh_example.combine_first(kept[0]).combine_first(by_gloss),
        "en_example": en_example.combine_first(kept[1]),
    }


def _quotes(tokens: Tokens, units: Spans, term: pd.Series) -> list[str]:
    is_long = units.last - units.first > _TOO_LONG
    shown = Spans(*(np.where(is_long, term.to_numpy(), end) for end in units))
    return quoted(tokens, whole_sentences(tokens, shown))


def _definitions(
    language: str, side: Side | None, index: pd.Index, numbers: Array
) -> dict[str, pd.Series]:
    found = pd.DataFrame({"definition": "", "definition_source": ""}, index)
    if side:
        found = defining_sentences(side.candidates, numbers).set_axis(index)
    return {f"{language}_{name}": found[name] for name in found}


def _departures(glossary: Glossary) -> dict[str, pd.Series]:
    """The user's English, how many units have none of it, their documents, and the first."""
    checks = glossary.checks
    approved = checks.drop_duplicates(["zh", "text"]).groupby("zh")["text"].agg("|".join)
    zh, en = _quoted_checks(glossary, checks["departs"])
    departing, tokens = checks[checks["departs"]], glossary.zh.tokens
    names = [tokens.documents[number].name for number in tokens.document[departing["first"]]]
    documents = departing.assign(name=names).drop_duplicates(["zh", "name"]).groupby("zh")["name"]
    return {
        "termbase_en": approved,
        "departures": departing.groupby("zh")["unit"].nunique(),
        "departs_in": documents.agg(lambda names: some(list(names))),
        "zh_departure": zh,
        "en_departure": en,
    }


def _quoted_checks(glossary: Glossary, which: pd.Series) -> list[pd.Series]:
    """The two languages of the first such unit of each term."""
    first = glossary.checks[which].sort_values("unit", kind="stable").drop_duplicates("zh")
    return [pd.Series(texts, first["zh"], dtype="str") for texts in glossary.quote(first["unit"])]


def departure_table(glossary: Glossary) -> pd.DataFrame:
    """A row for every unit that uses one of the user's terms without an approved translation."""
    checks = glossary.checks[glossary.checks["departs"]]
    approved = checks.drop_duplicates(["zh", "unit", "text"]).groupby(["unit", "zh"])["text"]
    found = approved.agg("|".join).reset_index()
    tokens, (zh, en) = glossary.zh.tokens, glossary.quote(found["unit"])
    documents = tokens.document[glossary.bitext.zh.first[found["unit"]]]
    columns = {
        "zh": glossary.terms["term"].loc[found["zh"]].to_numpy(),
        "termbase_en": found["text"],
        "document": [tokens.documents[number].name for number in documents],
        "zh_text": zh,
        "en_text": en,
    }
    return pd.DataFrame(columns, dtype="str")
