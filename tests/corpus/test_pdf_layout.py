"""Raised text, line pitch, columns and unreadable pages."""

import io
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfgen.canvas import Canvas

from graphterm import GraphtermError, GraphtermWarning
from graphterm.corpus.pdf import pdf_text

registerFont(UnicodeCIDFont("STSong-Light"))
pytestmark = pytest.mark.filterwarnings("error::graphterm.GraphtermWarning")

ENGLISH = (
    "A kiln dries the green timber slowly, so that the boards neither split nor warp. Fans move "
    "warm air through the stack, and vents let the moisture out. The operator weighs sample "
    "boards every day, and lowers the humidity as they lose water. When the moisture content "
    "reaches its target, steam relieves the drying stress, and the charge is left to cool in "
    "the shed before it goes on to the planer and the grading table."
)
CHINESE = (
    "木材干燥窑缓慢地排出湿材中的水分，使板材不致开裂或翘曲。风机推动热空气穿过材堆，排气口放出湿气。"
    "操作人员每天称量检验板，并随着含水率的下降调低相对湿度。含水率达到目标以后，再用蒸汽消除干燥应力，"
    "然后把材堆移到棚内冷却，最后送去刨光和分等，合格的板材按照树种和厚度分别堆放在仓库里。"
)
BOTH = pytest.mark.parametrize("prose", [ENGLISH, CHINESE], ids=["en", "zh"])


def pdf(*pages):
    """Each page is a list of functions that draw on it."""
    packed = io.BytesIO()
    canvas = Canvas(packed)
    for page in pages:
        for draw in page:
            draw(canvas)
        canvas.showPage()
    canvas.save()
    return packed.getvalue()


def paragraphs(*pages):
    return pdf_text(pdf(*pages), file="a.pdf").split("\n\n")


def words(text, x=60, y=700, *, size=10, mode=0):
    """In `text`, ^…^ is raised and _…_ is lowered."""

    def draw(canvas):
        line, font = canvas.beginText(x, y), "Courier" if text.isascii() else "STSong-Light"
        line.setTextRenderMode(mode)
        for up, piece in enumerate(text.split("^")):
            for down, part in enumerate(piece.split("_")):
                rise = 0.35 * (up % 2) - 0.2 * (down % 2)
                line.setFont(font, size * (0.65 if rise else 1))
                line.setRise(size * rise)
                line.textOut(part)
        canvas.drawText(line)

    return draw


def wrapped(prose, ems):
    if prose.isascii():
        return textwrap.wrap(prose, int(ems / 0.6))
    return [prose[at : at + ems] for at in range(0, len(prose), ems)]


def passage(prose, *, ems=30, top=700, pitch=13, x=60, **options):
    lines = wrapped(prose, ems)
    return [words(line, x, top - pitch * row, **options) for row, line in enumerate(lines)]


def table(rows, *, top=760, size=10):
    return [
        words(f"{row * 37 + column},250.00", 60 + 110 * column, top - 1.1 * size * row, size=size)
        for row in range(rows)
        for column in range(5)
    ]


def picture(shade=0, box=(0, 0, 595, 842)):
    return lambda canvas: canvas.drawImage(ImageReader(Image.new("L", (8, 8), shade)), *box)


def outlines(canvas):
    for letter in range(200):
        x, y = 60 + 7 * (letter % 50), 600 - 14 * (letter // 50)
        path = canvas.beginPath()
        path.ellipse(x, y, 6, 8)
        path.ellipse(x + 1, y + 1, 4, 6)
        canvas.drawPath(path, stroke=0, fill=1)


@pytest.mark.parametrize(
    ("typeset", "read"),
    [
        ("A dry kiln^12^ needs vents^3,4^, and fans.^5-7^", "A dry kiln needs vents, and fans."),
        ("The planer^a^ and the saw^*^ are loud.", "The planer and the saw are loud."),
        ("^1^Sample boards are weighed.", "Sample boards are weighed."),
        ("干燥窑^[12]^的风机^3^很大。", "干燥窑的风机很大。"),
        ("It has 40 m^2^ of floor.", "It has 40 m² of floor."),
        ("Both Ca^2+^ and CO_2_ stay whole.", "Both Ca2+ and CO2 stay whole."),
        ("The SO_4_^2-^ ion stays whole.", "The SO42- ion stays whole."),
        ("Vitamin B12 is level.", "Vitamin B12 is level."),
    ],
)
def test_raised_text(typeset, read):
    assert paragraphs([words(typeset)]) == [read]


def test_a_mark_ends_a_line_inside_a_term():
    lines = ["The boards are dried in a kiln, and the heat^14^", "exchanger keeps the air warm."]
    assert paragraphs([words(lines[0]), words(lines[1], y=687)]) == [
        "The boards are dried in a kiln, and the heat exchanger keeps the air warm."
    ]


@BOTH
@pytest.mark.parametrize("pitch", [16, 20, 28])
@pytest.mark.parametrize("size", [7, 10])
def test_loose_prose_among_tight_tables(prose, pitch, size):
    between = [*table(9, size=size), *passage(prose, top=640, pitch=pitch)]
    between += table(9, top=640 - pitch * len(wrapped(prose, 30)) - 10, size=size)
    assert prose in paragraphs(table(55, size=size), between, table(50, size=size))


@BOTH
def test_a_gap_still_ends_a_paragraph_of_loose_prose(prose):
    page = [*passage(prose, pitch=20), *passage(prose, top=400, pitch=20)]
    assert paragraphs(table(55), page)[-2:] == [prose, prose]


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    prose=st.sampled_from([ENGLISH, CHINESE]),
    count=st.integers(2, 3),
    ems=st.integers(12, 15),
    gutter=st.integers(10, 30),
    offset=st.sampled_from([0, 2, 6]),
)
def test_columns_drawn_row_by_row(prose, count, ems, gutter, offset):
    lines = wrapped(prose, ems)
    depth = -(-len(lines) // count)
    placed = [(place % depth, place // depth, line) for place, line in enumerate(lines)]
    by_row = [
        words(line, 40 + column * (10 * ems + gutter), 700 - 14 * row - offset * column)
        for row, column, line in sorted(placed)
    ]
    title = "How green timber is dried in a kiln"
    heading, *body = paragraphs([words(title, 40, 740, size=16), *by_row])
    assert (heading, (" " if prose.isascii() else "").join(body)) == (title, prose)
    assert all(part.endswith((".", "。")) for part in body)  # a column may end with a sentence


def test_a_table_of_phrases_is_read_by_row():
    rows = [
        ("relative humidity of air", "share of the most vapour"),
        ("fibre saturation point", "state with no free water"),
        ("equilibrium moisture", "level that the wood seeks"),
        ("wet bulb depression", "gap between two readings"),
    ]
    page = [
        words(cell, 60 + 220 * column, 700 - 20 * row)
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
    ]
    assert paragraphs(page) == [cell for cells in rows for cell in cells]


def test_a_footnote_under_the_left_column_cuts_no_sentence():
    lines = wrapped(ENGLISH, 20)
    note = "Oak takes longest."
    page = [words(line, 60, 700 - 13 * row) for row, line in enumerate(lines[:7])]
    page += [words(note, 60, 80, size=8)]
    page += [words(line, 300, 700 - 13 * row) for row, line in enumerate(lines[7:])]
    assert paragraphs(page) == [ENGLISH, note]


def test_a_level_watermark_is_left_out():
    mark = words("DRAFT COPY", 150, 400, size=40)
    parts = [" ".join(wrapped(ENGLISH, 30)[at : at + 3]) for at in range(0, 12, 3)]
    assert " ".join(paragraphs(*[[*passage(part), mark] for part in parts if part])) == ENGLISH


STRIPS = [picture(strip, (0, 84 * strip, 595, 84)) for strip in range(10)]


@pytest.mark.parametrize(
    ("unreadable", "message"),
    [
        ([[picture(), words("RECEIVED", y=400)]], "scanned pages.*: 2$"),
        ([[*STRIPS, words("机密文件", y=400)]], "scanned pages.*: 2$"),
        (
            [[picture(n), words(f"Exhibit KILN-00{n}", y=300 + 9 * n)] for n in range(7)],
            "scanned pages.*: 2-8$",
        ),
        ([[picture(), *passage(ENGLISH[:200])]] * 2, "scanned pages.*: 2, 3$"),
        ([[outlines], [outlines, words("3", 290, 30)]], "outlines.*: 2, 3$"),
        ([[outlines, words("PROOF")]] * 2, "outlines.*: 2, 3$"),
    ],
    ids=["stamp", "strips", "numbered stamps", "long notice", "outlines", "stamped outlines"],
)
def test_unreadable_pages_are_named_and_their_stamps_left_out(read, unreadable, message):
    with pytest.warns(GraphtermWarning, match=rf"a\.pdf: .*no readable text on .*{message}"):
        assert paragraphs(passage(CHINESE), *unreadable) == [CHINESE]
    with pytest.raises(GraphtermError, match=r"a\.pdf.*no readable text on pages? 1.*run OCR"):
        read("a.pdf", pdf(*unreadable))


def test_a_page_whose_font_hides_its_characters_is_named():
    def glyphs(canvas):
        canvas.setFont("Courier", 10)
        canvas.addLiteral("BT 60 700 Td <%s> Tj ET" % ("0103040506070e0f" * 4))

    with pytest.warns(GraphtermWarning, match="fonts hide their characters.*: 2$"):
        assert paragraphs(passage(ENGLISH), [glyphs]) == [ENGLISH]


@pytest.mark.parametrize(
    "pages",
    [
        [[picture(), words("The kiln is hot.", mode=3)]],
        [[picture(box=(40, 200, 520, 600)), words("Figure 2. The kiln is hot.", y=180)]],
        [[picture(), words("The kiln is hot.")], [picture(), words("Fans move the air.")]],
        [[words("The kiln is hot."), picture(box=(40, 40, 60, 60))], []],
    ],
    ids=["OCR", "figure", "slides", "logo and blank page"],
)
def test_little_text_beside_a_picture_is_read_with_no_message(pages):
    assert "The kiln is hot." in " ".join(paragraphs(*pages))


def test_slides_keep_a_title_that_they_share():
    slides = [[picture(), words("Dry kilns", y=500), words(n, y=400)] for n in ("Fans", "Vents")]
    assert paragraphs(*slides) == ["Dry kilns", "Fans", "Dry kilns", "Vents"]


def test_a_scan_under_a_long_notice_is_named():
    with pytest.warns(GraphtermWarning, match="scanned pages.*: 1$"):
        assert paragraphs([picture(), *passage(ENGLISH)]) == [ENGLISH]
