import io

import docx
import pytest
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
