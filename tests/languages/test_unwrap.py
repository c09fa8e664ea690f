import re
import textwrap
from itertools import cycle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graphterm.languages.unwrap import soft_breaks

CHINESE = [
    "第一章 总则",
    "第一条 为了规范光伏电站的运行维护，保障逆变器、汇流箱和升压变压器等设备安全，提高发电量，"
    "减少故障停机时间，结合本地区电网的实际情况以及2020年以来的运行经验，制定本办法。",
    "运行记录",
    "值班人员应当每天记录下列数据：",
    "（一）各光伏组串的电流和电压，以及最大功率点跟踪（MPPT）是否正常，发现明显偏低的应当当天查明原因；",
    "（二）水平面总辐照度。",
    "第二条 储能系统的电池管理系统发出告警以后，值班人员应当先降低充放电功率，再核对电芯的电压、"
    "温度和荷电状态，确认没有热失控的迹象，并经站长同意，方可恢复运行。",
]
ENGLISH = [
    "Proofing",
    "A shaped loaf rests in a basket until the yeast has filled it with carbon dioxide and the "
    "gluten has relaxed, which takes about two hours in a warm kitchen or a whole night in the "
    "refrigerator, where acids build up faster than gas does.",
    "Baking",
    "Steam keeps the surface soft during the first minutes in the oven, so that the loaf can "
    "expand before the crust sets, and afterwards the dry heat browns the sugars that the enzymes "
    "released from the starch during fermentation.",
]


def unwrap(text):
    for start, end, replacement in reversed(soft_breaks(text)):
        text = text[:start] + replacement + text[end:]
    return text


def cut(paragraph, width, encoding):
    lines = [""]
    for character in paragraph:
        if len((lines[-1] + character).encode(encoding)) > width:
            lines.append("")
        lines[-1] += character
    return lines


WRAPPERS = {
    "characters": lambda text, width: cut(text, 2 * width, "utf-16-le"),
    "columns": lambda text, width: cut(text, width, "gbk"),
    "bytes": lambda text, width: cut(text, width, "utf-8"),
    "textwrap": textwrap.wrap,
}


def wrapped(paragraphs, wrap, width, *, newline="\n", between="\n"):
    return between.join(newline.join(wrap(paragraph, width)) for paragraph in paragraphs)


@pytest.mark.parametrize("between", ["\n", "\n\n"])
@pytest.mark.parametrize("width", [20, 33, 40, 72])
@pytest.mark.parametrize("wrapper", WRAPPERS)
@pytest.mark.parametrize("paragraphs", [CHINESE, ENGLISH], ids=["zh", "en"])
def test_wrapping_is_undone(paragraphs, wrapper, width, between):
    text = wrapped(paragraphs, WRAPPERS[wrapper], width, between=between)
    # textwrap may put an article's number on a line of its own, which parts no term.
    assert re.sub("(?<=条)\n", " ", unwrap(text)) == between.join(paragraphs)


@pytest.mark.parametrize("newline", ["\r\n", "\r", "  \n", "\n    ", " \r\n\t"])
@pytest.mark.parametrize("paragraphs", [CHINESE, ENGLISH], ids=["zh", "en"])
def test_line_ends_and_indentation(paragraphs, newline):
    text = wrapped(paragraphs, textwrap.wrap, 44, newline=newline)
    assert re.sub(r"(?<=条)\s+", " ", unwrap(text)) == "\n".join(paragraphs)


def test_ragged_lines():
    widths = cycle([30, 26, 29, 25, 28])

    def ragged(text, _):
        while text:
            width = next(widths)
            yield text[:width]
            text = text[width:]

    assert unwrap(wrapped(CHINESE, ragged, None)) == "\n".join(CHINESE)


@pytest.mark.parametrize(
    ("text", "whole"),
    [
        ("组件产生直流电，再由逆\n变器变成交流电。", "组件产生直流电，再由逆变器变成交流电。"),
        ("The dough rises in a\nround basket.", "The dough rises in a round basket."),
        ("Acids build up during fermen\ntation.", "Acids build up during fermentation."),
    ],
)
def test_two_lines(text, whole):
    assert unwrap(text) == whole


@pytest.mark.parametrize(
    ("broken", "whole", "elsewhere"),
    [
        ("fermen-\ntation", "fermentation", ""),
        ("fermen\u00ad\ntation", "fermentation", ""),
        ("amylo-\npectin", "amylopectin", ""),
        ("pre-\nferment", "pre-ferment", "A pre-ferment helps."),
        ("stone-\nmilled", "stonemilled", "Use stonemilled rye."),
        ("gluten-\nfree", "gluten-free", ""),
        ("day-\nto-day", "day-to-day", ""),
        ("non-\nEuropean", "non-European", ""),
        ("omega-\n3", "omega-3", ""),
        ("two-\nand three-day", "two- and three-day", ""),
    ],
)
def test_hyphen_at_the_end_of_a_line(broken, whole, elsewhere):
    sentence = "Bakers have always had much to say about {} methods.\n" + elsewhere
    assert unwrap(sentence.format(broken)) == sentence.format(whole)


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(CHINESE),
        "\n".join(ENGLISH),
        "分布式光伏发电系统的设计与安装\n本文介绍设计。",
        "Notes on Baking with Whole Grain Flour\nBran absorbs water.",
        "最大功率点跟踪\n电池管理系统\n永磁同步发电机\n双馈异步发电机\n磷酸铁锂电池\n静止无功发生器\n",
        "lactic acid bacteria\nbulk fermentation time\nwhole wheat flour\nhigh hydration dough\n",
        "一号逆变器，运行正常，东区\n二号逆变器，运行正常，西区\n三号逆变器，停机检修，南区\n四号机",
        "| 一号逆变器 | 正常，无告警 |\n| 二号逆变器 | 正常，无告警 |\n| 合计 | 两台。 |",
        "一号逆变器\t正常，无告警\n二号逆变器\t正常，无告警\n三号逆变器\t正常，无告警\n共三台。",
        "- mix the flour, salt and water\n- fold the dough, then rest it\n- bake it until brown.",
        "1. 检查组件，清除表面积灰\n2. 检查支架，拧紧所有螺栓\n3. 检查电缆，更换旧的接头\n4. 完。",
        "春风吹过山坡上的风机，\n叶片慢慢转过一个下午，\n电流沿着铁塔走向远方，\n点亮一盏灯。",
    ],
)
def test_lines_that_were_written_apart_stay_apart(text):
    assert soft_breaks(text) == []


PIECES = [*"\n\n\r -\u00ad\t\u3000。，.“…(1é\ud800\f", "光伏组件和逆变器", "the dough ", "fermen"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=80).map("".join), st.integers(6, 40))
def test_spans_are_ordered_and_hold_one_line_break_and_no_words(text, width):
    text = "\n".join(text[i : i + width] for i in range(0, len(text), width))
    reached = 0
    for start, end, replacement in soft_breaks(text):
        assert reached <= start < end <= len(text)
        assert re.fullmatch(r"[-\u00ad]?[^\S\r\n]*(\r\n?|\n)[^\S\r\n]*", text[start:end])
        assert replacement in ("", " ")
        reached = end
