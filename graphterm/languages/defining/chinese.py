"""How Chinese defines a term."""

import re
from collections.abc import Iterator

from graphterm.languages.defining.wordings import Defined, Wording

CUES = re.compile("[是谓叫]|^[泛特意系]?指的?$|称[为之作]|[所统]称|^称$|定义|含义")

_TERM = r"[“「\"]?(?P<term>[^\n,。;:()“”「」\"]{1,30}?)[”」\"]?"
_OTHER_NAMES = r"(?:\([^\n()]{1,80}\))?(?:,?(?:[又也亦简俗或]被?称|[又也]叫)[^\n,。;]{1,40}?)?"
_SENTENCE_START = r"^(?:第\w{1,12}条\W|\(\w{1,4}\) ?|\w{1,3}、|[\d.]{1,8}\)? ?|[-*•] ?)?"
_OPENING = rf"(?:{_SENTENCE_START}|[;:])(?:[^\n,。;]{{0,10}}[中上说言之],)?"
_SO_CALLED = "(?:所称[的之]?|所谓的?|所说的|所指的?)"
_MEANS = (
    r"[,:]?(?:通常|一般|主要|则|就|即)?"
    r"(?:是指|系指|指的是|[泛特意]指|指(?![定导出挥标令示引向数责派控纹针南明使])"
    r"|(?:可以?)?被?定义为|的(?:定义|含义)[是为])"
)
# What praises a thing, or gives its part in something else, does not say what it is.
_REMARK = (
    r"[^\n,。;]*(?:重要|关键|核心|主要|最|很|非常|之一|前提|必[须然要]|不可|问题|原因|目[的标]|根本"
    r"|例子|因为|为了|重大|第一|当前|目前|热点|趋势|有[力效]|的(?:基础|保[障证]|途径|需要|要求|体现)|的[,。])"
)
# 一种…, or a long modifier and its noun, which end the sentence or its first clause.
_KIND = (
    r"一[种类门组个][^\n]{12}|[^\n,。;]{8,}的(?P<genus>[^\n,。;的]{2,10})[,:]"
    r"|[^\n。;]{8,}的(?P<last_genus>[^\n,。;的]{1,10})(?:[。:]|$)"
)
# X是…的装置 classifies X, but X是…的桥梁 only likens it to something.
_CATEGORIES = re.compile(
    "(?:人|者|人员|组织|机构|机关|单位|行为|活动|过程|现象|状态|关系|制度|权利|义务|能力|方法|方式|技术"
    "|理论|学科|科学|模型|算法|函数|系统|装置|设备|设施|机器|仪器|工具|部件|器件|软件|程序|文件|凭证"
    "|信息|数据|物质|材料|化合物|器官|疾病|区域|集合|总和|总称|统称|指标|参数|量|值)$"
)
_PATTERNS = {
    Wording.STATED: [
        # Looking ahead for the verb saves trying every clause that comes after it.
        rf"(?:{_SENTENCE_START}|[,;:])(?=[^\n。;]{{2,150}}[指义])"
        rf"(?:而|其中)?{_TERM}{_OTHER_NAMES}{_MEANS}",
        rf"{_SO_CALLED}{_TERM}{_OTHER_NAMES}"
        rf"(?:{_MEANS}|,?(?:就?是|包括)|,[为即])",
    ],
    Wording.CLASSIFIED: [
        rf"{_OPENING}(?=[^\n。;]{{2,150}}是){_TERM}{_OTHER_NAMES}"
        rf",?就?是(?!{_REMARK}|否|\d+[,。]|由[^\n,。;]{{0,20}}提出)(?={_KIND})"
    ],
    # 又称 and 简称 give another name, and no meaning.
    Wording.NAMED: [
        r"(?=[称叫统])(?<![也又或亦简名职下誉])(?<![也又或亦][被可])(?<![也又]可以)"
        rf"(?:称之?为|称作|叫[做作]|统称为?){_TERM}"
        r"(?=(?:\([^\n()]*\))?(?:[,。;或]|$)|\([^\n()]*\()"
    ],
}
# A demonstrative early in the sentence, or nothing at all before the verb.
_LOOKS_BACK = re.compile(
    r"(?:[^\n,]{0,12},)?(?:[^\n,]{0,6}(?:[这它此该]|上述)|\w{0,4}称[之其])|[称叫]"
)


def defined_in(text: str) -> Iterator[Defined]:
    """What the sentences of a cleaned text define.

    >>> [found.string for found in defined_in("(一)草场,是指放牧的土地。")]
    ['草场']
    """
    for wording, patterns in _PATTERNS.items():
        for pattern in patterns:
            for match in re.finditer(pattern, text, re.MULTILINE):
                if re.search(_SO_CALLED, match["term"]):  # another pattern finds what follows it
                    continue
                if wording == Wording.CLASSIFIED and not _classifies(match):
                    continue
                start = text.rfind("\n", 0, match.start()) + 1
                looks_back = _LOOKS_BACK.match(text, start, match.end())
                is_named = wording == Wording.NAMED
                yield Defined(match["term"], match.start(), wording, is_named and bool(looks_back))


def _classifies(match: re.Match[str]) -> bool:
    """Whether the noun after 是 is a category, or the term's own head: 借款合同是…的合同."""
    genus = match["genus"] or match["last_genus"]
    return not genus or genus[-1] == match["term"][-1] or bool(_CATEGORIES.search(genus))
