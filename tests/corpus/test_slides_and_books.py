import io
import zipfile

import pptx
import pytest
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI

from graphterm.corpus import limits
from graphterm.errors import GraphtermError

PLACE = (0, 0, 100, 100)


def saved(deck):
    packed = io.BytesIO()
    deck.save(packed)
    return packed.getvalue()


def test_slides_are_read_in_their_order_with_tables_groups_and_notes(blocks):
    deck = pptx.Presentation()
    last, first = (deck.slides.add_slide(deck.slide_layouts[5]) for _ in range(2))
    order = deck.element.sldIdLst
    order.append(order[0])
    last.shapes.title.text = "Thanks"
    first.shapes.title.text = "偏航系统\vYaw system"
    inner = first.shapes.add_group_shape().shapes.add_group_shape()
    paragraph = inner.shapes.add_textbox(*PLACE).text_frame.paragraphs[0]
    for text, baseline in (("gear", 0), ("box", 0), ("12", 30000), (" of 9 m", 0), ("2", 30000)):
        run = paragraph.add_run()
        run.text = text
        run.font._element.set("baseline", str(baseline))
    table = first.shapes.add_table(1, 2, *PLACE).table
    table.cell(0, 0).text, table.cell(0, 1).text = "风轮", "rotor"
    first.notes_slide.notes_text_frame.text = "Mention the brake."
    assert blocks("a.pptx", saved(deck)) == [
        *(
            "偏航系统\nYaw system",
            "gearbox of 9 m²",
            "风轮",
            "rotor",
            "Mention the brake.",
            "Thanks",
        )
    ]


def test_smartart_is_read_and_a_footer_is_not(blocks):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(deck.slide_layouts[5])
    slide.shapes.title.text = "Confidential"
    slide.shapes.title.element.ph.set("type", "ftr")
    data = b"""<dataModel xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">
        <pt><t><a:p><a:r><a:t>Pitch control</a:t></a:r></a:p></t></pt></dataModel>"""
    name = PackURI("/ppt/diagrams/data1.xml")
    part = Part(name, CONTENT_TYPE.DML_DIAGRAM_DATA, slide.part.package, data)
    slide.part.relate_to(part, RELATIONSHIP_TYPE.DIAGRAM_DATA)
    assert blocks("a.pptx", saved(deck)) == ["Pitch control"]


def book(*, encrypted="OPS/font.otf", without=""):
    page = '<?xml version="1.0"?><html><head><title/></head><body><p>{}</p></body></html>'
    parts = {
        "META-INF/container.xml": """<container><rootfiles>
            <rootfile full-path="OPS/book.opf"/></rootfiles></container>""",
        "META-INF/encryption.xml": f'<encryption><CipherReference URI="{encrypted}"/></encryption>',
        "OPS/book.opf": """<package xmlns="http://www.idpf.org/2007/opf"><manifest>
            <item id="a" href="../a.xhtml" media-type="application/xhtml+xml"/>
            <item id="z" href="text/%E4%B8%80%201.xhtml" media-type="application/xhtml+xml"/>
            <item id="n" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
            </manifest><spine><itemref idref="n"/><itemref idref="z"/><itemref idref="a"/></spine>
            </package>""",
        "a.xhtml": page.format("The rotor turns."),
        "OPS/nav.xhtml": page.format("Contents"),
        "OPS/text/一 1.xhtml": page.format('<a id="start"/>风轮转动。').encode("utf-16"),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in sorted(parts.keys() - {without}):
            archive.writestr(name, parts[name])
    return packed.getvalue()


def test_a_book_is_read_in_the_order_of_its_spine(blocks):
    assert blocks("a.epub", book()) == ["风轮转动。", "The rotor turns."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.epub", book(encrypted="a.xhtml"), r"encrypted \(DRM\)"),
        ("a.epub", book(without="a.xhtml"), "damaged, or not an EPUB file .*a.xhtml"),
        ("a.pptx", book(), "damaged, or not a PPTX file"),
        ("a.pptx", b"\xd0\xcf\x11\xe0 and so on", "encrypted, or in an old Office format"),
    ],
    ids=["drm", "page missing", "misnamed", "password"],
)
def test_what_cannot_be_read_is_named(read, name, content, cause):
    with pytest.raises(GraphtermError, match=f"{name}.*{cause}"):
        read(name, content)


def test_a_deck_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORD_TAGS", 100)
    with pytest.raises(GraphtermError, match="limit of 100 XML tags"):
        read("a.pptx", saved(pptx.Presentation()))
