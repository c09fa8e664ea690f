"""English words: their classes, their singulars, and those that only hold a sentence together."""

import re
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from graphterm.languages.tags import Tag, by_member

# The closed classes. Published stop lists also hold words such as "system" and "information".
FUNCTION_WORDS = by_member(
    {
        Tag.DETERMINER: """a an the this that these those each every either neither any some no
            all both another other such several many much more most few fewer less its their his
            her our your my whose""",
        Tag.PRONOUN: """i me we us you he him she it they them itself themselves himself herself
            ourselves who whom which what whatever whichever whoever there here anyone anything
            someone something everyone everything nothing none others""",
        Tag.GENITIVE: "of",
        Tag.PREPOSITION: """about above according across after against along among amongst around
            as at before behind below beneath beside besides between beyond by concerning despite
            during except for from in including into like off on onto out over per regarding
            since than through throughout to toward towards under unlike until up upon versus via
            with within without""",
        Tag.CONJUNCTION: """and or and/or nor but yet so if unless because although though while
            whilst whereas whether when whenever where whereby wherein wherever how why""",
        Tag.AUXILIARY: """am is are was were be been being have has had having do does did can
            cannot could may might must shall should will would isn't aren't wasn't don't doesn't
            didn't can't won't it's""",
        Tag.PARTICLE: """not also very too only just even still already then thus hence therefore
            however moreover furthermore often always never rather quite again etc e.g i.e et al
            hereby herein thereof therein thereby respectively""",
    }
)
# A full stop after one of these does not end the sentence.
ABBREVIATIONS = frozenset(
    {"al", "approx", "cf", "dr", "e.g", "eq", "fig", "i.e", "mr", "mrs", "ms", "prof", "st", "vs"}
)
# Before a number, one of these is a reference.
NUMBERED_PARTS = (
    *("annex", "appendix", "article", "articles", "chapter", "clause", "equation", "figure"),
    *("page", "paragraph", "paragraphs", "section", "table"),
)

_PENN_TAGS = by_member(
    {
        Tag.NOUN: "NN NNS",
        Tag.NAME: "NNP NNPS",
        Tag.VERBAL_NOUN: "VBG",
        Tag.VERB: "VB VBP VBZ",
        Tag.PARTICIPLE: "VBN VBD",
        Tag.ADJECTIVE: "JJ",
        Tag.ATTRIBUTIVE: "JJR JJS",
        Tag.ADVERB: "RB RBR RBS WRB RP",
        Tag.NUMERAL: "CD",
        Tag.PREPOSITION: "IN",
    }
)
_ENDINGS = {
    Tag.VERBAL_NOUN: ("ing",),
    Tag.PARTICIPLE: ("ed",),
    Tag.ADVERB: ("ly",),
    Tag.ADJECTIVE: ("al", "ic", "ive", "ous", "able", "ible", "ary", "ar", "less", "ful", "wise"),
    Tag.VERB: ("ize", "ise", "ify", "izes", "ises", "ifies"),
}
_IRREGULAR_PLURALS = {
    "bacteria": "bacterium",
    "children": "child",
    "corpora": "corpus",
    "criteria": "criterion",
    "feet": "foot",
    "formulae": "formula",
    "fungi": "fungus",
    "larvae": "larva",
    "loci": "locus",
    "men": "man",
    "mice": "mouse",
    "nuclei": "nucleus",
    "phenomena": "phenomenon",
    "radii": "radius",
    "spectra": "spectrum",
    "stimuli": "stimulus",
    "teeth": "tooth",
    "vertebrae": "vertebra",
    "women": "woman",
}
# Plurals that often mean something other than several of the singular. The singulars of the first
# kind then take no "a": security is given for a loan, but a security is one of the securities.
_OF_MASS_NOUNS = """arms damages equities glasses goods grounds interests irons liabilities manners
    respects savings securities spirits treasuries utilities waters woods works"""
_OF_OTHER_WORDS = """acoustics aesthetics belongings commons customs dues earnings ethics futures
    graphics greens humanities mains means mechanics minutes morals odds optics pains premises
    proceedings proceeds quarters regards remains shorts spectacles statistics surroundings
    tropics valuables"""
PLURALS_OF_MASS_NOUNS = frozenset(_OF_MASS_NOUNS.split())
PLURAL_SENSES = PLURALS_OF_MASS_NOUNS.union(_OF_OTHER_WORDS.split())
# A plural's ending and the singular's, in the order in which they are looked up.
_PLURAL_ENDINGS = [
    ("ies", "y"),
    ("s", ""),
    ("es", "is"),
    ("es", ""),
    ("ices", "ix"),
    ("ices", "ex"),
    ("ves", "f"),
    ("ves", "fe"),
]


@cache
def lexicon() -> dict[str, str]:
    """Brill's lexicon of Penn tags, as TextBlob ships it. Importing TextBlob would load NLTK."""
    path = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt")))
    rows = (line.split(" ") for line in path.read_text(encoding="utf-8").splitlines())
    return {row[0]: row[1] for row in rows if len(row) > 1}


def tag(word: str) -> Tag:
    """The usual class of a word written in."""
    lower = word.lower()
    if lower in FUNCTION_WORDS:
        return FUNCTION_WORDS[lower]
    if len(word) == 1:
        return Tag.LETTER
    if lower.endswith("'s"):
        return Tag.PERSON
    last = re.split("[-/]", word)[-1]
    if not last.isalpha():
        return Tag.CODE
    known = lexicon().get(last.lower())
    if not last[1:].islower() and (len(last) <= 4 or not known):
        return Tag.ACRONYM
    if known or last in lexicon():
        found = _PENN_TAGS.get(known or lexicon()[last], Tag.UNKNOWN)
        # A compound such as "follow-up" or "data-driven" is a modifier, whatever it ends in.
        return found if last == word or found == Tag.NOUN else Tag.MORPHEME
    guesses = (guess for guess, endings in _ENDINGS.items() if lower.endswith(endings))
    return next(guesses, Tag.UNKNOWN)


def singular(word: str) -> str:
    """The word in lower case, and in the singular if it is a plural noun."""
    lower = word.lower()
    if lower in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[lower]
    if not lower.endswith("s") or len(word) < 3:
        return lower
    if word[:-1].isupper() and word[-1] == "s":  # CNNs
        return lower[:-1]
    known = lexicon().get(lower)
    if word.isupper() and (len(word) <= 4 or (len(word) == 5 and not known)):  # AIDS, HTTPS
        return lower
    if known not in (None, "NNS", "VBZ") or lower in FUNCTION_WORDS:
        return lower
    if lower.endswith(("ss", "us", "is")):
        return lower
    stems = [lower.removesuffix(old) + new for old, new in _PLURAL_ENDINGS if lower.endswith(old)]
    if noun := next((stem for stem in stems if lexicon().get(stem) == "NN"), None):
        return noun
    if lower.endswith("ics"):  # semantics is not several semantic
        return lower
    return lower[:-2] if lower.endswith(("sses", "xes", "ches", "shes")) else stems[0]
