"""Chinese words: their classes, and which of them only hold a sentence together."""

import re
from functools import cache

from graphterm.languages.tags import Tag, by_member

# Words that all but never stand inside a term. A general stop list is far wider: it also holds
# words such as 非, 多 and 自, which often do.
FUNCTION_WORDS = by_member(
    {
        Tag.GENITIVE: "的",
        Tag.CONJUNCTION: """和 与 及 或 或者 以及 及其 并 并且 而 而且 且 但 但是 如果 因为 所以
            因此 由于 从而 然后 虽然 则""",
        Tag.PREPOSITION: "在 对于 关于 把 让 为了 通过 根据 按照 依照 由 如 例如",
        Tag.AUXILIARY: "是 为 可以 能够 应当 应该 必须 不得 需要 将 不是",
        Tag.PARTICLE: "了 着 也 都 就 还 又 很 已 已经 吗 呢 吧 啊",
        Tag.PRONOUN: """我们 你们 他们 它们 我 你 他 她 它 其 其中 这 那 这些 那些 这个 这种 这样
            该 此 什么""",
        Tag.DETERMINER: """每 每个 每一 每种 各 各个 各种 各类 各级 本级 多个 多种 个 一个 一种
            一些 某 某些 某个 某种 任何 上述 前述 下列 有关""",
    }
)
# Characters that are grammar when they are words of their own, and are also parts of many terms.
LOCATIVES = "中上下内里时后前"
LINKING_CHARACTERS = "对从向以于因用使被应宜可能会要需均有无不未较更所之等即若当经"
# Sets of opposites and of ordinals, whose members may share the rest of a word: 上下肢, 甲、乙类.
CONTRASTS = (
    *("上中下", "左右", "前中后", "内外", "东西南北", "高中低", "大中小", "长中短", "深浅", "远近"),
    *("轻中重", "粗细", "强弱", "快慢", "急慢", "动静", "正负", "正反", "阴阳", "进出", "入出"),
    *("收发", "买卖", "升降", "增减", "纵横", "冷热", "干湿", "软硬", "交直", "有无", "公私"),
    *("进排", "雌雄", "良恶", "单双多", "主副", "甲乙丙丁戊", "一二三四五"),
)
_JIEBA_TAGS = by_member(
    {
        Tag.NOUN: "n",
        Tag.PERSON: "nr nrfg nrt",
        Tag.PLACE: "ns",
        Tag.NAME: "nt nz",
        Tag.VERBAL_NOUN: "vn an",
        Tag.VERB: "v vd vi vq",
        Tag.ADJECTIVE: "a ad z",
        Tag.ATTRIBUTIVE: "b",
        Tag.ADVERB: "d df dg",
        Tag.IDIOM: "i l",
        Tag.SHORT_FORM: "j",
        Tag.MORPHEME: "g ng vg ag zg mg rg tg",
        Tag.AFFIX: "h k",
        Tag.LOCATIVE: "f s",
        Tag.TIME: "t",
        Tag.NUMERAL: "m mq",
        Tag.MEASURE: "q",
        Tag.PRONOUN: "r rr rz",
        Tag.PREPOSITION: "p",
        Tag.CONJUNCTION: "c",
        Tag.PARTICLE: "u ud ug uj ul uv uz y e o",
    }
)
DIGITS = "〇零一二两三四五六七八九十百千万亿"
NUMERAL = re.compile(f"第?[{DIGITS}]+")
# The parts and kinds of documents, by which a text refers to itself.
DOCUMENT_PARTS = tuple("条款项章节编篇卷页段文书法")
NUMBERED_PARTS = ("图", "表", "式", "如图", "见图", "如表", "见表", "附录", "附件", "附表", "附图")
FOR_SHORT = ("简称", "简称为", "下称", "缩写为")


def tags(words: list[str]) -> list[Tag]:
    """The usual class of each Simplified word, by jieba's dictionary."""
    import rjieba

    def tag(word: str) -> Tag:
        if word in FUNCTION_WORDS:
            return FUNCTION_WORDS[word]
        if NUMERAL.fullmatch(word):
            return Tag.NUMERAL
        pieces = rjieba.tag(word, False)
        # The segmenter joins some pronouns to the next character, as in 它用. 他克莫司 is a drug.
        if len(word) == 2 and FUNCTION_WORDS.get(pieces[0][0]) == Tag.PRONOUN:
            return Tag.PRONOUN
        if len(pieces) > 1 and len(pieces[-1][0]) == 1:
            return Tag.UNKNOWN
        return _JIEBA_TAGS.get(pieces[-1][1], Tag.UNKNOWN)

    return list(map(tag, words))


def is_word(string: str) -> bool:
    """Whether jieba's dictionary has the Simplified string."""
    import rjieba

    return bool(rjieba.has_word(string))


@cache
def stop_words() -> frozenset[str]:
    """A general-purpose stop list, as the papers use for delimiters."""
    import stopwordsiso

    # The list also holds the digits, which are parts of terms such as 2型糖尿病.
    return frozenset(word for word in stopwordsiso.stopwords("zh") if not word.isdecimal())
