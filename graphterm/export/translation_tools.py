"""Concepts in the layouts that MultiTerm, memoQ and OmegaT import."""

from collections.abc import Iterator, Sequence

import pandas as pd

from graphterm.export.cells import Columns, one_line
from graphterm.export.concepts import UNDETERMINED, Concept, Names, concepts, is_pairs
from graphterm.languages.vocabulary import list_forms, plain_forms, variant_key

_Column = tuple[str, Sequence[str]]  # a heading, which others may share, and the cells


def multiterm_sheet(columns: Columns) -> pd.DataFrame:
    """The entry's fields, and then each language's terms and its fields."""
    entries = concepts(columns)
    own = dict.fromkeys(name for concept in entries for name in concept.fields)
    sheet: list[_Column] = [
        ("Status", [concept.status for concept in entries]),
        ("Note", [concept.note for concept in entries]),
        *((name, [concept.fields.get(name, "") for concept in entries]) for name in own),
    ]
    titles = {"zh": "Chinese", "en": "English", UNDETERMINED: "Translation"}
    for language, names in _by_language(entries).items():
        title = titles[language]
        preferred, *synonyms = _term_columns(names)
        sheet += [
            (title, preferred),
            (f"{title} definition", [one.definition for one in names]),
            (f"{title} definition source", [one.source for one in names]),
            (f"{title} context", [one.example for one in names]),
            *((title, terms) for terms in synonyms),
        ]
    return _table(sheet)


def memoq_sheet(columns: Columns) -> pd.DataFrame:
    """The headings of memoQ's own exports. Its fields are fixed, so the user's join the note."""
    entries = [concept for concept in concepts(columns) if concept.status != "rejected"]
    sheet: list[_Column] = [("Entry_Note", ["\n".join(_notes(concept)) for concept in entries])]
    for language, names in _by_language(entries).items():
        title = _memoq_language(language, names)
        preferred, *synonyms = _term_columns(names)
        sheet += [
            (f"{title}_Def", list(map(_cited_definition, names))),
            (title, preferred),
            ("Term_Example", [one.example for one in names]),
            *((title, terms) for terms in synonyms),
        ]
    return _table(sheet)


def omegat_glossary(columns: Columns) -> Iterator[str]:
    """A source term, a target term and a comment on each line.

    OmegaT looks up the first column only, so pairs are written in both directions.
    """
    for concept in concepts(columns):
        if concept.status == "rejected" or not concept.names:
            continue
        said = [*map(_cited_definition, concept.names), *_notes(concept)]
        comment = one_line(" | ".join(filter(None, said))) or concept.names[0].example
        sources, targets = [*map(_distinct, concept.names), [""]][:2]
        lines = [(source, target) for source in sources for target in targets]
        if is_pairs(columns):
            lines += [(target, source) for source, target in lines if target]
        for source, target in lines:
            # A line that starts with # is a comment, and OmegaT trims the space that prevents it.
            yield f"{' ' * source.startswith('#')}{source}\t{target}\t{comment}\n"


def _notes(concept: Concept) -> list[str]:
    return list(filter(None, [concept.note, *concept.remarks]))


def _cited_definition(names: Names) -> str:
    return f"{names.definition} ({names.source})" if names.source else names.definition


def _by_language(entries: list[Concept]) -> dict[str, list[Names]]:
    """For each language, every concept's names in it, which may be none."""
    named = [{names.language: names for names in concept.names} for concept in entries]
    languages = dict.fromkeys(language for names in named for language in names)
    return {code: [names.get(code, Names(code, [])) for names in named] for code in languages}


def _distinct(names: Names) -> list[str]:
    """The terms without their mere spellings, such as plurals, which these tools match anyway."""
    texts = [term.text for term in names.terms]
    if len(texts) < 2:
        return texts
    keys = list(map(variant_key, list_forms(texts)))
    return [text for place, text in enumerate(texts) if keys[place] not in keys[:place]]


def _term_columns(names: list[Names]) -> list[list[str]]:
    """The preferred terms, and a column for each further synonym."""
    rows = list(map(_distinct, names))
    width = max(map(len, rows))
    return [[row[place] if place < len(row) else "" for row in rows] for place in range(width)]


def _memoq_language(language: str, names: list[Names]) -> str:
    if language != "zh":
        return "English" if language == "en" else "Translation"
    terms = [one.terms[0].text for one in names if one.terms]
    traditional = sum(term != form for term, form in zip(terms, plain_forms(terms), strict=True))
    # About half of the terms of a Traditional text have a character that shows it.
    return "Chinese_Taiwan" if 4 * traditional > len(terms) else "Chinese_PRC"


def _table(sheet: list[_Column]) -> pd.DataFrame:
    table = pd.DataFrame({place: cells for place, (_, cells) in enumerate(sheet)}, dtype="str")
    return table.set_axis([heading for heading, _ in sheet], axis="columns")
