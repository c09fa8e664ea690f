"""Files to documents and term lists: one reader a format."""

from graphterm.corpus.document import Document
from graphterm.corpus.files import read_text
from graphterm.corpus.inputs import read_documents
from graphterm.corpus.sources import Sources
from graphterm.corpus.term_lists import read_dictionary, read_examples, read_labels, read_terms
from graphterm.corpus.texts import documents_from_texts

__all__ = [
    "Document",
    "Sources",
    "documents_from_texts",
    "read_dictionary",
    "read_documents",
    "read_examples",
    "read_labels",
    "read_terms",
    "read_text",
]
