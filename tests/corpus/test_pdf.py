import io

import pytest
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from graphterm import GraphtermError, GraphtermWarning

CHINESE, LATIN = "STSong-Light", "Courier"
registerFont(UnicodeCIDFont(CHINESE))
SCAN = "a picture in place of a page"
PARAGRAPHS = [
    "风电机组由风轮、机舱和塔筒组成，叶片装在轮毂上，齿轮箱提高主轴的转速，再带动发电机发电。",
    "风速超过额定风速以后，变桨系统转动叶片，减小攻角，使功率保持不变，偏航系统则让机舱对准风向，"
    "直到风速达到切出风速为止。",
]


def typeset(pages, *, font=CHINESE, header=None, **options):
    """A PDF whose pages are lists of columns, each a list of lines."""
    packed = io.BytesIO()
    canvas = Canvas(packed, **options)
    for number, page in enumerate(pages, 1):
        canvas.setFont(font, 10)
        if header:
            canvas.drawString(60, 810, f"{header} {number}")
            canvas.drawString(290, 30, f"- {number} -")
        if page == SCAN:
            canvas.drawImage(ImageReader(Image.new("L", (8, 8))), 0, 100, 590, 600)
        else:
            for column, lines in enumerate(page):
                for row, line in enumerate(lines):
                    canvas.drawString(60 + 260 * column, 760 - 14 * row, line)
        canvas.showPage()
    canvas.save()
    return packed.getvalue()


LINES = [text[at : at + 18] for text in PARAGRAPHS for at in range(0, len(text), 18)]


def test_paragraphs_cross_pages_without_headers_or_page_numbers(blocks):
    pages = [[["风电机组", *LINES[:5]]], [LINES[5:]]]
    assert blocks("a.pdf", typeset(pages, header="风能学报")) == ["风电机组", *PARAGRAPHS]


def test_two_columns(blocks):
    assert blocks("a.pdf", typeset([[LINES[:5], LINES[5:]]])) == PARAGRAPHS


def test_hyphens_at_the_ends_of_lines(blocks):
    lines = [
        "Acids build up during the fermen-",
        "tation of a dough, even a gluten-",
        "free one, and gluten-free loaves",
        "need them most.",
    ]
    assert blocks("a.pdf", typeset([[lines]], font=LATIN)) == [
        "Acids build up during the fermentation of a dough, even a gluten-free one, "
        "and gluten-free loaves need them most."
    ]


def test_a_compound_keeps_its_hyphen_though_it_occurs_once(blocks):
    lines = ["The whole store is built to be fault-", "tolerant in every part."]
    assert blocks("a.pdf", typeset([[lines]], font=LATIN)) == ["".join(lines)]


def test_entries_of_a_table_of_contents_stay_apart(blocks):
    lines = ["Mixing ................... 12", "Proofing ................. 15"]
    assert blocks("a.pdf", typeset([[lines]], font=LATIN)) == lines


def test_scanned_pages_are_named(blocks):
    with pytest.warns(GraphtermWarning, match="scanned pages, which need OCR: 2"):
        assert blocks("a.pdf", typeset([[LINES], SCAN])) == PARAGRAPHS


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (typeset([SCAN, SCAN], header="风能学报"), "a scanned PDF"),
        (typeset([[LINES]], encrypt="open sesame"), "an encrypted PDF"),
        (b"%PDF-1.7 and no more", "damaged"),
    ],
    ids=["scanned", "encrypted", "damaged"],
)
def test_a_pdf_with_no_text_to_give(read, data, cause):
    with pytest.raises(GraphtermError, match=rf"a\.pdf.*{cause}"):
        read("a.pdf", data)
