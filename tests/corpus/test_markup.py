import io

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from graphterm import GraphtermError


def test_markdown(blocks):
    source = """\
---
title: front matter
---
# 风轮

叶片装在**轮毂**上，见[说明书](https://example.org/manual)[^1]，
合称风轮。

```python
import blade_model
```

- 调用`pitch()`变桨
- 功率$P = k v^3$随风速增大

| 部件 | 材料 |
| --- | --- |
| 塔筒 | 钢 |

    缩进的中文段落也是正文，不是代码。

It costs $5 or $6, and <script> is a tag.
"""
    assert blocks("a.md", source) == [
        "风轮",
        "叶片装在轮毂上，见说明书，合称风轮。",
        "调用[…]变桨",
        "功率[…]随风速增大",
        *["部件", "材料", "塔筒", "钢"],
        "缩进的中文段落也是正文，不是代码。",
        "It costs $5 or $6, and […] is a tag.",
    ]


def test_html(blocks):
    page = """<!doctype html><html><head><meta charset="gbk"><title>站名</title>
        <style>p { color: red }</style><script>var views = 1</script></head><body>
        <nav><a href="/">首页</a></nav><h1>风轮</h1><!-- 注释 -->
        <p>叶片装在<b>轮</b>毂
           上。<p>The yaw
           drive &amp; brake.
        <pre><code>x = blade(1)</code></pre><ul><li>塔筒<li>机舱</ul>
        <table><tr><td>主轴<td>齿轮箱</table>
        <footer>版权所有 某某公司</footer></body></html><p>结束标签之后的正文。"""
    assert blocks("a.html", page.encode("gbk")) == [
        *["风轮", "叶片装在轮毂上。", "The yaw drive & brake.", "塔筒", "机舱", "主轴", "齿轮箱"],
        "结束标签之后的正文。",
    ]


def test_a_navigation_tag_left_open_does_not_hide_the_text(blocks):
    assert blocks("a.htm", '<nav><a href="/">首页</a><p>叶片会结冰。</p>') == ["叶片会结冰。"]


def test_docx(blocks):
    document, packed = docx.Document(), io.BytesIO()
    document.sections[0].header.paragraphs[0].text = "页眉"
    document.add_heading("风轮")
    paragraph = document.add_paragraph("叶片装在轮")
    paragraph.add_run("毂上").bold = True
    paragraph.add_run("隐藏文字").font.hidden = True
    for change in (
        "<w:del {}><w:r><w:delText>删去的</w:delText></w:r></w:del>",
        "<w:ins {}><w:r><w:t>，合称风轮。</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(parse_xml(change.format(nsdecls("w"))))
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "部件"
    table.cell(1, 0).text = "塔筒"
    table.cell(1, 1).add_table(1, 1).cell(0, 0).text = "法兰"
    document.add_paragraph("完。")
    document.save(packed)
    expected = ["风轮", "叶片装在轮毂上，合称风轮。", "部件", "塔筒", "法兰", "完。"]
    assert blocks("a.docx", packed.getvalue()) == expected
    with pytest.raises(GraphtermError, match=r"b\.docx: damaged"):
        blocks("b.docx", packed.getvalue()[:-200])


@pytest.mark.parametrize(
    "tag", ["select", "button type='submit'", "svg", "code", "title", "div", "T"]
)
@pytest.mark.parametrize(
    "line", ["Use a {} here. Blades ice up.", "{} is a tag. Blades ice up.", "Blades ice up in {}"]
)
def test_a_mentioned_tag_hides_nothing(blocks, line, tag):
    later = f"```html\n<{tag}>x</{tag.split()[0]}>\n```"
    source = f"{line.format(f'<{tag}>')}\n\nTowers sway.\n\n{later}"
    assert blocks("a.md", source) == [line.format("[…]"), "Towers sway."]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<script>\nlet a\n\nlet b\n</script>\n\nTowers sway.", ["Towers sway."]),
        ("<details>\n<summary>Ice</summary>\n\nIt falls.\n\n</details>", ["Ice", "It falls."]),
        ("<!-- opens a comment.\n\nIt falls.", ["[…] opens a comment.", "It falls."]),
        ("A <b>hub</b><sup>3</sup> of 2 m<sup>2</sup><br>or more", ["A hub of 2 m²\nor more"]),
        ('Write "$&" in place of "$n".', ['Write "$&" in place of "$n".']),
        (
            "Open <svg> first. Blades ice up. End with </svg>",
            ["Open […] first. Blades ice up. End with"],
        ),
        ("<?php opens code.\n\nIt falls.", ["[…]php opens code.", "It falls."]),
        ("!!! note\n\n    Set `max_rpm` first.\n\nThen go.", ["Set […] first.", "Then go."]),
    ],
)
def test_markup_inside_markdown(blocks, source, expected):
    assert blocks("a.md", source) == expected


LINKS = "".join(f"<li><a href='/{name}'>{name}</a></li>" for name in ("Home", "News", "About"))


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        (
            "<div id=copyright><h2>Moral rights</h2><p>Copyright lasts for decades.</div>",
            ["Moral rights", "Copyright lasts for decades."],
        ),
        (
            "<div class=copyright><p>版权所有人可以许可他人使用。</div>",
            ["版权所有人可以许可他人使用。"],
        ),
        (
            "<section id=navigation><h2>Dead reckoning</h2><ul><li>log line</ul></section>",
            ["Dead reckoning", "log line"],
        ),
        (
            "<div class=has-sidebar><dl><dt><a href=#h>Hub height</a><dd>In metres</dl></div>",
            ["Hub height", "In metres"],
        ),
        (
            f"<div class=nav-open><ul class=menu>{LINKS}</ul><p>Blades ice up in winter.</p>"
            "<ul><li><a href=/ice>Rime ice</a></ul></div>",
            ["Blades ice up in winter.", "Rime ice"],
        ),
        ("<section id=copyright><ul><li>moral rights</ul></section>", ["moral rights"]),
        ("<div class=with-menu><ul><li><a href=a>Rime ice</a></ul></div>", ["Rime ice"]),
        ("<p><a href=a>hub</a>, <a href=b>mast</a>, <a href=c>vane</a>", ["hub, mast, vane"]),
        (
            "<h2><button>Why ice?</button></h2><p>Press <button>Go</button> now",
            ["Why ice?", "Press […] now"],
        ),
        (
            "<p>A <font face=Symbol>b</font>-phase<span style='vertical-align:super'>7</span> of "
            "<span style='font-family:\"Symbol\"'>D</span>T<sup><a href=#n>[2]</a></sup>",
            ["A β-phase of ΔT"],
        ),
    ],
    ids=range(10),
)
def test_content_stays_whatever_its_wrapper_is_called(blocks, page, expected):
    assert blocks("a.html", page) == expected


@pytest.mark.parametrize(
    "furniture",
    [
        f"<nav><h2>Menu</h2><ul>{LINKS}</ul></nav>",
        f"<div class=left-sidebar><ul>{LINKS}</ul></div>",
        "<div class=toc><dl><dt><a href=#a>Ice</a><dt><a href=#b>Snow</a></dl></div>",
        "<div id=footer><p>Copyright 2020 Acme. All rights reserved.<p>Tel 555 0100</div>",
        "<div class=breadcrumb>You are here: <a href=/>Home</a> &gt; Ice</div>",
    ],
    ids=range(5),
)
def test_menus_and_footers_go(blocks, furniture):
    assert blocks("a.html", f"{furniture}<p>Blades ice up.") == ["Blades ice up."]


def test_raised_text_and_symbols_in_word(blocks):
    document, packed = docx.Document(), io.BytesIO()
    document.styles.add_style("Raised", WD_STYLE_TYPE.CHARACTER).font.superscript = True
    document.styles.add_style("Cited", WD_STYLE_TYPE.CHARACTER).base_style = document.styles[
        "Raised"
    ]
    paragraph = document.add_paragraph("A trap")
    for text in "3,4":
        paragraph.add_run(text, "Cited")
    paragraph.add_run(" of 2 m")
    paragraph.add_run("2").font.superscript = True
    paragraph = document.add_paragraph()
    paragraph.add_run("g \uf06d D W \uf0b1 ").font.name = "Symbol"
    for font, code in (
        ("Symbol", "F061"),
        ("Symbol", "0062"),
        ("Arial", "03B4"),
        ("Wingdings", "F061"),
    ):
        symbol = f'<w:r {nsdecls("w")}><w:sym w:font="{font}" w:char="{code}"/></w:r>'
        paragraph._p.append(parse_xml(symbol))
    document.save(packed)
    assert blocks("a.docx", packed.getvalue()) == ["A trap of 2 m²", "γ μ Δ Ω ± αβδ[…]"]
