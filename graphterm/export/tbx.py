"""Concepts as TBX-Basic (ISO 30042:2008), the version that most translators' tools read."""

import html
import warnings
from collections.abc import Iterator

from graphterm.errors import GraphtermWarning
from graphterm.export.cells import Columns
from graphterm.export.concepts import Concept, Names, concepts

_START = """\
<?xml version="1.0" encoding="UTF-8"?>
<martif type="TBX-Basic" xml:lang="{language}">
<martifHeader>
<fileDesc><sourceDesc><p>Terms extracted by graphterm</p></sourceDesc></fileDesc>
<encodingDesc><p type="XCSURI">TBXBasicXCSV02.xcs</p></encodingDesc>
</martifHeader>
<text><body>
"""
# The status of a language's first term, and of its others.
_STATUSES = {
    "accepted": ("preferredTerm-admn-sts", "admittedTerm-admn-sts"),
    "rejected": ("deprecatedTerm-admn-sts", "deprecatedTerm-admn-sts"),
    "": ("", ""),
}


def tbx(columns: Columns) -> Iterator[str]:
    """An entry for each concept. TBX-Basic has no fields of a user's own, so those are notes."""
    entries = [concept for concept in concepts(columns) if concept.names]
    if not entries:
        message = "there are no terms, and some tools refuse a TBX file with no entry"
        warnings.warn(message, GraphtermWarning, stacklevel=2)
    yield _START.format(language=entries[0].names[0].language if entries else "en")
    for number, concept in enumerate(entries, 1):
        figures = "; ".join(f"{name}: {value}" for name, value in concept.figures.items())
        notes = "".join(_element("note", note) for note in (figures, *concept.remarks))
        languages = "".join(_language(concept, names) for names in concept.names)
        yield f'<termEntry id="t{number}">{notes}{languages}</termEntry>\n'
    yield "</body></text>\n</martif>\n"


def _language(concept: Concept, names: Names) -> str:
    definition = _element("descrip", names.definition, "definition")
    if definition and names.source:
        definition = (
            f"<descripGrp>{definition}{_element('admin', names.source, 'source')}</descripGrp>"
        )
    terms = []
    for place, term in enumerate(names.terms):
        parts = [
            _element("term", term.text) or "<term/>",
            _element("termNote", term.type, "termType"),
            _element("termNote", _STATUSES[concept.status][place > 0], "administrativeStatus"),
        ]
        if not place:
            parts.append(_element("descrip", names.example, "context"))
            parts.append(_element("note", concept.note if names is concept.names[0] else ""))
        terms.append(f"<tig>{''.join(parts)}</tig>")
    return f'<langSet xml:lang="{names.language}">{definition}{"".join(terms)}</langSet>'


def _element(tag: str, text: str, type: str = "") -> str:
    """The element, or nothing if it would be empty."""
    attribute = f' type="{type}"' if type else ""
    return f"<{tag}{attribute}>{html.escape(text, quote=False)}</{tag}>" if text else ""
