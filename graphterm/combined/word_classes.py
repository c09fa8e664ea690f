"""Coarse classes, for describing the words around a word or a candidate."""

import numpy as np

from graphterm.languages.tags import Tag

CLASSES = {
    "noun": "NOUN PERSON PLACE NAME IDIOM SHORT_FORM UNKNOWN ACRONYM LETTER CODE MORPHEME AFFIX",
    "verbal noun": "VERBAL_NOUN",
    "verb": "VERB PARTICIPLE",
    "adjective": "ADJECTIVE ATTRIBUTIVE",
    "adverb": "ADVERB AUXILIARY PARTICLE",
    "determiner": "DETERMINER PRONOUN",
    "preposition": "PREPOSITION LOCATIVE",
    "conjunction": "CONJUNCTION LIST_COMMA",
    "genitive": "GENITIVE",
    "number": "NUMBER NUMERAL MEASURE TIME",
    "bracket": "OPENING CLOSING QUOTE JOINER SYMBOL",
    "pause": "COMMA COLON STOP LINE_END",
}
_CLASS_OF = {Tag[tag]: n for n, tags in enumerate(CLASSES.values()) for tag in tags.split()}
CLASS_OF_TAG = np.array([_CLASS_OF[tag] for tag in Tag])
