"""How English defines a term.

A pattern finds the wording alone. The term is the noun phrase before it or after it.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import takewhile

from graphterm.languages.defining.wordings import Defined, Wording
from graphterm.languages.english import FUNCTION_WORDS, tag
from graphterm.languages.tags import Tag

_TELLS_THAT = "states|holds|says|suggests|argues|asserts|posits|proposes|maintains"
CUES = re.compile(
    r"^(?:is|are|means?|refers?|denotes?|defined?|defines|called|call|known|termed|named|referred"
    rf"|occurs?|happens?|results|arises|{_TELLS_THAT}|consists?|describes|involves?|measures"
    r"|which|whereby|a|an|the|:|—)$"
)

_REACH = 200  # characters before a wording in which to look for its term
_NOUNS = (Tag.NOUN, Tag.NAME, Tag.UNKNOWN, Tag.ACRONYM, Tag.CODE)
_VERBS = (Tag.VERB, Tag.PARTICIPLE, Tag.ADVERB)
_INTRODUCE = (Tag.PREPOSITION, Tag.CONJUNCTION)
_WORD = r"[\w'’/+.-]++"
_PHRASE = re.compile(rf"(?:(?:the|an?) )?[“\"‘]? ?({_WORD}(?: {_WORD}){{0,6}})")
_QUOTED = re.compile(r"[“\"‘'] ?([^“”\"]{1,80}?),? ?[”\"’'],?$")
_BRACKETS = re.compile(r" ?\([^()]{1,80}\)$")
# As ", or hyperopia,", ", on the other hand," and ", first made in 1975,".
_ASIDE = re.compile(
    r" ?, (?:(?:or|also|sometimes|often|on|in|by|for|which|like|unlike|such as|(?:\w+ )?\w+ed)"
    r" [^,]{1,80}|however|then|therefore),$"
)
_OTHER_NAME = re.compile(
    r" ?(?:[,(] ?(?:or|(?:also|sometimes|often) (?:called|known as|referred to as)) (?:the |an? )?"
    r"([^,()]{1,60}?)[,).]|\(([A-Z]\w?[A-Z]\w{0,8})\))"
)
_ENDS_LIST = re.compile(r", (?:\S+ )?[^\s,]+,$")
_CLAUSE_START = re.compile(
    r"(?:^(?:\(?\w{1,3}[.)] )?|[;:(] ?|, (?:and |but |while |whereas )?| (?:while|whereas) "
    r"|\b(?:note|recall|remember) that )"
    r"(?:the (?:term|word|concept of) |the |an? )?",
    re.IGNORECASE,
)
# "This effect is called…", whose meaning is in the sentence before.
_LOOKS_BACK = re.compile(
    r"(?:(?:^|, (?:and )?)(?:this|these|those|such|that|it|they)(?: [\w-]+){0,4}"
    r" (?:is|are|was|were|became|came to be)(?: \w+)?|^(?:We)?)$",
    re.IGNORECASE,
)
# "What is known as X" uses a name without explaining it.
_ONLY_MENTIONS = re.compile(r"\bwhat(?: \w+){0,4}$")
_GOES_ON = re.compile(r" ?[”\"’] [a-z]+| (?:and|v)\b(?! (?:is|are|it|they|has|have|can|the) )")
_IN_LIST = re.compile(r"[^.;]*?, (?:and|or) (?:an?|the) ")
# What praises a thing, or gives its part in something else, does not say what it is.
_NO_REMARK = (
    r"(?!(?:(?:an?|the|one) )?(?:\w+ )?(?:important|very|most|more|less|only|same|good|great|best"
    r"|key|major|main|common|examples?|first|second|next|last|reason|problem|essential|critical"
    r"|few|serious|significant|big|\w+[^r]est|little|bit|lot|popular|useful|exception|subject"
    r"|third|alternative|(?:pre)?dominant|following|not|also|still)\b)"
)
_LONG_ENOUGH = r"(?=(?:\S+ ){3})"
_RELATIVE = (
    r"(?:\w+ly )?(?:that|which|who|where|whose|of|in|to|with|for|between|made|\w+(?:ed|ing)) "
)
# "a kind of…", or a bare noun as in "Enzymes are proteins that…"
_KIND = (
    rf"(?:\w+ly |then |thus )?{_NO_REMARK}(?:(?:an?|the|any|those|when|what|how|someone"
    rf"|one (?:that|in|who|where)) |(?P<genus>(?:[\w-]+ ){{1,4}}?){_RELATIVE}){_LONG_ENOUGH}"
)
_MEANS = (
    r"(?:shall mean|means(?! that| of| to| for| by| are| is| it| they| we| you)"
    r"|(?:\w+ly )?refers? to|denotes"
    r"|(?:is|are|can be|may be) (?:\w+ )?(?:defined (?:as|to)|thought of as|described as))\b"
)
_DESCRIBES = (
    rf"(?:(?:occurs?|happens?|results|arises) when|(?:{_TELLS_THAT}) that|consists? of|describes"
    r"|measures (?:the|how)|involves|(?:is|are) (?:characterized by|made up of|composed of))\b"
)


def _subjects(before: str, after: str) -> list[str]:
    """The words from the start of the clause, and any other name that they are given."""
    names = []
    for aside in (_BRACKETS, _ASIDE, _BRACKETS):
        if found := aside.search(before):
            before = before[: found.start()]
            names += _other_name(found[0])
    if quoted := _QUOTED.search(before):
        return [quoted[1], *names]
    *_, start = _CLAUSE_START.finditer(before)
    subject = before[start.end() :]
    if start[0].startswith(",") and _ENDS_LIST.search(before, 0, start.start() + 1):
        return []
    names = [] if " and " in subject else names
    return [subject, *names] if subject and not _is_function_word(subject.split()[0]) else []


def _phrase_before(before: str, after: str) -> list[str]:
    """The noun phrase that a comma, a dash or a bracket goes on to explain."""
    words = re.split(r"[,;:(—“”\"]", _BRACKETS.sub("", before))[-1].split()
    phrase = list(takewhile(lambda word: not _is_function_word(word), reversed(words)))[::-1]
    outside = [word.lower() for word in words[: len(words) - len(phrase)]]
    opens_sentence = before.lower().split()[:1] == outside[:1]
    if outside and opens_sentence and FUNCTION_WORDS.get(outside[0]) in _INTRODUCE:
        return []  # "In the wild, a…"
    if _IN_LIST.match(after) or outside[-1:] in (["and"], ["or"]):
        return []
    if "of" in outside[-2:]:  # what is explained may be the whole of "the cost of energy"
        return []
    verbs = [place for place, word in enumerate(phrase[:-1]) if _tag(word) == Tag.VERB]
    if verbs and outside[-1:] not in (["a"], ["an"], ["the"]):
        phrase = phrase[verbs[-1] + 1 :]
    return [" ".join(phrase)] if phrase and _tag(phrase[-1]) not in _VERBS else []


def _phrase_after(before: str, after: str) -> list[str]:
    """The words up to a verb after a noun, or up to a function word other than "of"."""
    if not (phrase := _PHRASE.match(after)) or _ONLY_MENTIONS.search(before):
        return []
    words = phrase[1].rstrip(".’'").split()
    for end, word in enumerate(words):
        is_verb = end and _tag(words[end - 1]) in _NOUNS and _tag(word) in _VERBS
        if is_verb or (_is_function_word(word) and "of" not in words[max(end - 1, 0) : end + 1]):
            rest = " ".join(["", *words[end:], ""])
            return [] if _GOES_ON.match(rest) else [" ".join(words[:end])]
    if words[-1:] == ["v"] or _GOES_ON.match(after, phrase.end()):  # the name is longer than this
        return []
    return [" ".join(words), *_other_name(after[phrase.end() :])]


def _other_name(text: str) -> list[str]:
    name = _OTHER_NAME.match(text)
    return [name[1] or name[2]] if name else []


_GENUS = rf"(?P<genus>(?:[\w-]+ ){{1,4}}?)(?!called|known|termed){_RELATIVE}"
_NAMES = "called|known as|termed|referred to as|said to be|be named|we call(?: this| it)?"
_PATTERNS: list[tuple[Wording, str, Callable[[str, str], list[str]]]] = [
    (Wording.STATED, rf" {_MEANS}", _subjects),
    (Wording.STATED, rf" defines? (?=(?:{_WORD} ){{1,6}}as )", _phrase_after),
    (Wording.CLASSIFIED, rf" (?:is|are) {_KIND}", _subjects),
    (Wording.NAMED, rf" (?<!so )(?<!also )(?:{_NAMES}) ", _phrase_after),
    (Wording.DESCRIBED, rf" {_DESCRIBES}", _subjects),
    (Wording.DESCRIBED, rf", which (?:{_MEANS}|{_DESCRIBES}|(?:is|are) {_KIND})", _phrase_before),
    (Wording.DESCRIBED, rf", (?:in which(?! case)|whereby) {_LONG_ENOUGH}", _phrase_before),
    (
        Wording.DESCRIBED,
        rf", (?:or the |that is, (?:an?|the) |{_NO_REMARK}an? ){_GENUS}",
        _phrase_before,
    ),
    (
        Wording.DESCRIBED,
        rf"(?: ?— ?| \(|: )(?:that is, )?{_NO_REMARK}(?:an?|the) {_GENUS}",
        _phrase_before,
    ),
]


def defined_in(text: str) -> Iterator[Defined]:
    """What the sentences of a cleaned text define.

    >>> [found.string for found in defined_in('In this Act, "hub" means the centre.')]
    ['hub']
    """
    for wording, pattern, terms_of in _PATTERNS:
        for match in re.finditer(pattern, text):
            if not _is_noun_phrase(match.groupdict().get("genus")):
                continue
            before = text[max(match.start() - _REACH, 0) : match.start()].rpartition("\n")[2]
            for string in terms_of(before, text[match.end() : match.end() + _REACH]):
                looks_back = wording == Wording.NAMED and bool(_LOOKS_BACK.search(before))
                yield Defined(string, match.start(), wording, looks_back)


def _is_noun_phrase(genus: str | None) -> bool:
    """As "proteins" in "are proteins that", but not "made" in "are made of"."""
    words = genus.split() if genus else []
    return not words or (_tag(words[-1]) in _NOUNS and not any(map(_is_function_word, words)))


def _is_function_word(word: str) -> bool:
    return word.lower() in FUNCTION_WORDS


_tag = lru_cache(maxsize=1 << 16)(tag)
