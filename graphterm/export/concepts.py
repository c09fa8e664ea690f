"""A table of terms or of pairs as translators' tools see it: concepts, named in each language."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from graphterm.export.cells import Columns, records
from graphterm.languages.characters import has_han
from graphterm.languages.short_forms import character_match, is_acronym
from graphterm.languages.vocabulary import list_forms, variant_key

UNDETERMINED = "und"  # the code for a translation that is neither Chinese nor of a Chinese term
_DESCRIPTIONS = ("variants", "definition", "definition_source", "example")


class Term(NamedTuple):
    text: str
    type: str = ""  # as in TBX: fullForm, abbreviation or variant


@dataclass
class Names:
    """A concept's terms in one language, the preferred one first, and what is said of it there."""

    language: str
    terms: list[Term]
    definition: str = ""
    source: str = ""
    example: str = ""


@dataclass
class Concept:
    """`figures` are the table's numbers, and `fields` its text that has no other place here."""

    names: list[Names]
    status: str = ""  # accepted, rejected or none
    note: str = ""
    figures: dict[str, float] = field(default_factory=dict)
    fields: dict[str, str] = field(default_factory=dict)

    @property
    def remarks(self) -> list[str]:
        """The fields as `name: text`, for the formats that have no place for a user's own."""
        return [f"{name}: {text}" for name, text in self.fields.items()]


def is_pairs(columns: Columns) -> bool:
    return "term" not in columns and "zh" in columns and "en" in columns


def concepts(columns: Columns) -> list[Concept]:
    """A concept for each row, but one for a term and the row of its translation."""
    names_of = _names_of_pair if is_pairs(columns) else _names_of_term
    found = []
    for record in records(columns):
        names = names_of(record)
        status = record.pop("status") if record.get("status") in ("accepted", "rejected") else ""
        note = str(record.pop("note", "") or "")
        if record.get("kind") == "term":  # only a name is worth a remark
            del record["kind"]
        figures = {k: v for k, v in record.items() if isinstance(v, int | float)}
        fields = {k: v for k, v in record.items() if isinstance(v, str) and v}
        found.append(Concept(names, status, note, figures, fields))
    return found if is_pairs(columns) else _joined(found)


def _names_of_term(record: dict[str, Any]) -> list[Names]:
    """Take from the record what names its concept."""
    term, said = record.pop("term"), [record.pop(name, "") or "" for name in _DESCRIPTIONS]
    language = record.pop("language") if record.get("language") in ("zh", "en") else ""
    language = language or ("zh" if has_han(term) else "en")
    names = [Names(language, _typed([term], said[0]), *said[1:])]
    if translations := _split(record.pop("translation", "") or ""):
        is_chinese = any(map(has_han, translations))
        other = {("en", True): "zh", ("zh", False): "en"}.get((language, is_chinese), UNDETERMINED)
        names.append(Names(other, _typed(translations, "")))
    return names


def _names_of_pair(record: dict[str, Any]) -> list[Names]:
    shared = [record.pop(name, "") or "" for name in ("definition", "definition_source")]
    names = []
    for language in ("zh", "en"):
        said = [
            record.pop(f"{language}_{name}", "") or record.pop(f"{name}_{language}", "") or ""
            for name in _DESCRIPTIONS
        ]
        if term := record.pop(language):
            names.append(Names(language, _typed([term], said[0]), *said[1:]))
    if names and shared[0]:
        own = names[0 if has_han(shared[0]) else -1]
        own.definition, own.source = shared
    return names


def _typed(synonyms: list[str], variants: str) -> list[Term]:
    first, *others = dict.fromkeys([*synonyms, *_split(variants)])
    terms = [
        Term(
            text,
            "abbreviation" if _abbreviates(text, first) else "variant" * (text not in synonyms),
        )
        for text in others
    ]
    return [Term(first, "fullForm" * any(term.type == "abbreviation" for term in terms)), *terms]


def _abbreviates(short: str, long: str) -> bool:
    short, long = list_forms([short, long])
    if len(variant_key(short)) >= len(variant_key(long)) and not has_han(long):
        return False
    if has_han(short):
        return character_match(variant_key(short), variant_key(long))
    return is_acronym(short)


def _split(cell: str) -> list[str]:
    return list(filter(None, map(str.strip, cell.replace("\n", "|").split("|"))))


def _joined(found: Iterable[Concept]) -> list[Concept]:
    """In a bilingual corpus a translation has a row too, whose definition belongs in the entry."""
    found = list(found)
    by_term = {(c.names[0].language, c.names[0].terms[0].text.casefold()): c for c in found}
    taken: set[int] = set()
    for concept in found:
        if len(concept.names) < 2 or id(concept) in taken:
            continue
        own, translation = concept.names
        other = by_term.get((translation.language, translation.terms[0].text.casefold()))
        if other is None or id(other) in taken or not _adds_nothing_of_the_user(other, concept):
            continue
        taken.add(id(other))
        known = {term.text for term in other.names[0].terms}
        other.names[0].terms += [term for term in translation.terms[1:] if term.text not in known]
        concept.names = [own, other.names[0]]
    return [concept for concept in found if id(concept) not in taken]


def _adds_nothing_of_the_user(other: Concept, concept: Concept) -> bool:
    back = {term.text for names in other.names[1:] for term in names.terms}
    return (
        back <= {term.text for term in concept.names[0].terms}
        and other.status in ("", concept.status)
        and other.note in ("", concept.note)
        and other.fields.items() <= concept.fields.items()
    )
