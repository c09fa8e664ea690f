"""The word classes that both languages are described in."""

from enum import IntEnum, auto


class Tag(IntEnum):
    """A word's usual class, from a dictionary: evidence about a word, never a filter."""

    NOUN = 0
    PERSON = auto()
    PLACE = auto()
    NAME = auto()
    VERBAL_NOUN = auto()
    VERB = auto()
    PARTICIPLE = auto()
    ADJECTIVE = auto()
    ATTRIBUTIVE = auto()
    ADVERB = auto()
    IDIOM = auto()
    SHORT_FORM = auto()
    MORPHEME = auto()
    AFFIX = auto()
    LOCATIVE = auto()
    TIME = auto()
    NUMERAL = auto()
    MEASURE = auto()
    PRONOUN = auto()
    DETERMINER = auto()
    PREPOSITION = auto()
    CONJUNCTION = auto()
    AUXILIARY = auto()
    PARTICLE = auto()
    GENITIVE = auto()
    UNKNOWN = auto()
    ACRONYM = auto()
    LETTER = auto()
    CODE = auto()
    NUMBER = auto()
    JOINER = auto()
    COMMA = auto()
    LIST_COMMA = auto()
    OPENING = auto()
    CLOSING = auto()
    QUOTE = auto()
    COLON = auto()
    STOP = auto()
    LINE_END = auto()
    SYMBOL = auto()


def by_member(classes: dict[Tag, str]) -> dict[str, Tag]:
    """Turn "a class: its members, parted by spaces" into a look-up by member."""
    return {member: tag for tag, members in classes.items() for member in members.split()}


PUNCTUATION = by_member(
    {
        Tag.JOINER: "- / + · ・ • ‧",
        Tag.COMMA: ", ;",
        Tag.LIST_COMMA: "、",
        Tag.OPENING: "( [ { 【 〔 〖",
        Tag.CLOSING: ") ] } 】 〕 〗",
        Tag.QUOTE: "\" ' ‘ “ ” 「 」 『 』 《 》 〈 〉",
        Tag.COLON: ":",
        Tag.STOP: "。 . ! ? …",
    }
) | {"\n": Tag.LINE_END}
