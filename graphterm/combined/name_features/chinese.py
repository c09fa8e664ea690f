"""Evidence on Chinese names, which have no capitals: how they begin and end, and 《》."""

from graphterm.arrays import Array
from graphterm.combined.name_features.view import Features, WordView, passing, word_list
from graphterm.languages.tags import Tag

# As one word of the dictionary, 财政部 and 清华大学 are names, but 商业银行 and 人民法院 are not.
_SINGULAR_BODIES = word_list("部 署 总局 大学 学院 研究所 协会 学会")
_BODIES = _SINGULAR_BODIES + word_list(
    "公司 集团 银行 交易所 委员会 商会 基金会 联合会 大会 组织 院 局 厅 党"
)
_AREAS = word_list("省 市 县 区 州 港 国 岛 江 河 湖 流域")
_LAWS = word_list("法 法典 条例 办法 细则 公约 条约 协定")
# There is only one of a body or a law that begins so.
_UNIQUE = word_list("中华 中国 全国 国家 国务院 最高 联合国 世界")
# jieba's class of places also holds 城市 and 海关, so the greater places are listed.
_REGIONS = word_list(
    """北京 天津 河北 山西 内蒙古 辽宁 吉林 黑龙江 上海 江苏 浙江 安徽 福建 江西 山东 河南 湖北
    湖南 广东 广西 海南 重庆 四川 贵州 云南 西藏 陕西 甘肃 青海 宁夏 新疆 台湾 香港 澳门
    亚洲 欧洲 非洲 美洲 北美 南美 大洋洲 中国 美国 英国 法国 德国 日本 韩国 朝鲜 俄罗斯 印度
    巴基斯坦 越南 泰国 缅甸 新加坡 马来西亚 菲律宾 印度尼西亚 伊朗 以色列 土耳其 埃及 南非
    意大利 西班牙 荷兰 瑞士 瑞典 波兰 乌克兰 加拿大 墨西哥 巴西 阿根廷 澳大利亚 新西兰"""
)


def chinese_features(view: WordView) -> Features:
    vocabulary, among, tag = view.vocabulary, view.vocabulary.among, view.vocabulary.tag
    opening, head, single = view.opening, view.head, view.size == 1

    def starting(beginnings: tuple[str, ...]) -> Array:
        return passing(vocabulary, vocabulary.is_han, lambda word: word.startswith(beginnings))

    def ending(endings: tuple[str, ...]) -> Array:
        return passing(vocabulary, vocabulary.is_han, lambda word: word.endswith(endings))

    body, law, area = (ending(endings)[head] for endings in (_BODIES, _LAWS, _AREAS))
    closes = among(["》"])[view.after]
    yield "in title marks", view.often(closes & among(["《"])[view.before])
    yield "law, ending a title", law * (view.count(closes) > 0)
    yield "law, cited", law * view.often(closes | starting(("第", "规定"))[view.after])

    unique = starting(_UNIQUE)[opening]
    yield "national", unique
    yield "national body or law", unique & (body | law)
    yield (
        "body in jieba's dictionary",
        single & (ending(_SINGULAR_BODIES) & (tag == Tag.NAME))[head],
    )
    company = among(["有限公司"])[head] & ~single
    yield "limited company", company & ~((view.size == 2) & among(["股份"])[opening])

    is_place = vocabulary.is_han & (tag == Tag.PLACE)
    place = among(_REGIONS) | passing(vocabulary, is_place, _is_city)
    yield "place", place[opening] & single
    yield "place, then area or body", (place | starting(_REGIONS))[opening] & (area | body)
    yield "area in jieba's dictionary", single & area & (is_place & (vocabulary.length > 2))[head]


def _is_city(place: str) -> bool:
    """Whether jieba's dictionary also has it with 市 after it."""
    import rjieba

    return len(place) > 1 and len(rjieba.cut(place + "市", False)) == 1
