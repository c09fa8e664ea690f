"""Terms and entries from a TBX termbase, in the 2008 or the 2019 dialects."""

import re
from collections.abc import Iterator

from lxml import etree

from graphterm.corpus.problems import BrokenFileError, parsing

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_LANGUAGES = ("{*}langSet", "{*}langSec")
_STATUS_FIELDS = ("administrativeStatus", "normativeAuthorization", "usageStatus")
_STATUSES = {
    **dict.fromkeys(("preferred", "admitted", "standardized"), "accepted"),
    **dict.fromkeys(("deprecated", "superseded", "notRecommended", "obsolete"), "rejected"),
}
_FIGURES = re.compile(r"(?:[^;:]+: [-+.e\d]+(?:; |$))+")
_COLUMNS = {"context": "example"}


def parse_tbx(text: str) -> list[list[str]]:
    """A row for each term: the term, and its variants with `|` between them.

    Only graphterm's own files have variants, which are spellings of one row of a ranking.
    """
    rows = []
    for language in _root(text).iter(*_LANGUAGES):
        terms = [_one_line(term) for term in language.iter("{*}term")]
        if terms and _is_own(text):
            rows.append([terms[0], "|".join(terms[1:])])
        else:
            rows += [[term] for term in terms]
    return rows


def parse_entries(text: str) -> list[dict[str, str]]:
    """The rows of a termbase: one for each concept, and one for each term that it deprecates.

    `term` is in the file's main language, if the concept has it. The terms of the other languages
    are its `translation`, and every other field is a column under its TBX name.
    """
    root, rows = _root(text), []
    main = root.get(_LANGUAGE, "")[:2].lower()
    for entry in root.iter("{*}termEntry", "{*}conceptEntry"):
        languages = [part for part in entry.iter(*_LANGUAGES) if _terms(part)]
        if not _is_own(text):
            languages.sort(key=lambda language: language.get(_LANGUAGE, "")[:2].lower() != main)
        if not languages:
            continue
        (term, status), *synonyms = _terms(languages[0])
        translations = [t for other in languages[1:] for t, s in _terms(other) if s != "rejected"]
        row = {
            "term": term,
            "status": status,
            "translation": "|".join(translations),
            "variants": "|".join(t for t, s in synonyms if s != "rejected"),
        }
        for name, value in _fields(entry, is_own=_is_own(text)):
            row[name] = f"{row[name]}\n{value}" if row.get(name) else value
        rows.append({name: cell for name, cell in row.items() if cell})
        rows += [{"term": t, "status": s} for t, s in synonyms if s == "rejected"]
    return rows


def _root(text: str) -> etree._Element:
    with parsing("a TBX file"):
        parser = etree.XMLParser(encoding="utf-8", resolve_entities=False)
        root = etree.fromstring(text.lstrip().encode(), parser)
    if etree.QName(root).localname not in ("martif", "tbx"):
        raise BrokenFileError("not a TBX file: it starts with neither <martif> nor <tbx>")
    return root


def _is_own(text: str) -> bool:
    return "Terms extracted by graphterm" in text[:1000]


def _terms(language: etree._Element) -> list[tuple[str, str]]:
    """A language's terms and their statuses, the deprecated ones last."""
    terms = []
    for term in language.iter("{*}term"):
        said = [_one_line(f) for f in term.itersiblings("{*}*") if _name(f) in _STATUS_FIELDS]
        statuses = (s for word, s in _STATUSES.items() if any(v.startswith(word) for v in said))
        terms.append((_one_line(term), next(statuses, "")))
    return sorted((pair for pair in terms if pair[0]), key=lambda pair: pair[1] == "rejected")


def _fields(entry: etree._Element, *, is_own: bool) -> Iterator[tuple[str, str]]:
    """All that an entry says besides its terms, their types and their statuses."""
    for field in entry.iter("{*}*"):
        name, value = _name(field), str(field.xpath("string()")).strip()
        is_field = field.get("type") or (field.text or "").strip()
        if not (is_field and value) or name in ("term", "termType", *_STATUS_FIELDS):
            continue
        if name == "source" and "definition" in map(
            _name, field.itersiblings("{*}*", preceding=True)
        ):
            yield "definition_source", value
        elif is_own and name == "note" and field.getparent() is entry:
            # graphterm's figures share a note, and each of the user's columns has its own.
            for pair in value.split("; ") if _FIGURES.fullmatch(value) else [value]:
                column, _, cell = pair.partition(": ")
                yield column, cell
        else:
            yield _COLUMNS.get(name, name), value


def _name(field: etree._Element) -> str:
    """A field's name: its `type`, or its tag in the style that has a tag for each field."""
    return str(field.get("type") or etree.QName(field).localname)


def _one_line(element: etree._Element) -> str:
    return " ".join(str(element.xpath("string()")).split())
