"""PDFs that expand without bound, and PDFium beside threads and forks."""

import os
import subprocess
import sys
import zlib

import pytest

from graphterm import GraphtermError
from graphterm.corpus.pdf import process

SENTENCE = "The rotor turns the main shaft."
SHOW = b"BT /F 10 Tf 60 700 Td (%b) Tj ET\n" % SENTENCE.encode()
FONT = b"/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"


def stream(content, *, layers=1, entries=b""):
    for _ in range(layers):
        content = zlib.compress(content, 1)
    head = b"<</Length %d/Filter[%b]%b>>" % (len(content), b"/FlateDecode" * layers, entries)
    return head + b"stream\n" + content + b"\nendstream"


def pdf(*streams, pages=1, contents=b"4 0 R"):
    """Every page shows object 4, the first of `streams`, which may draw object 5 as /X."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count %d/Kids[%b]>>" % (pages, b"3 0 R " * pages),
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents %b"
        b"/Resources<<%b/XObject<</X 5 0 R>>>>>>" % (contents, FONT),
        *streams,
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % pair for pair in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF"


def form(content, *, draws):
    resources = b"/Resources<<%b/XObject<</X %d 0 R>>>>" % (FONT, draws)
    return stream(content, entries=b"/Subtype/Form/BBox[0 0 595 842]" + resources)


def fanning_out(levels, times):
    forms = [form(b"/X Do " * times, draws=6 + level) for level in range(levels)]
    return pdf(stream(b"/X Do"), *forms, form(SHOW * 200, draws=5))


@pytest.fixture
def tight_limits(monkeypatch):
    monkeypatch.setattr(process, "MAX_MEMORY", 100_000_000)
    monkeypatch.setattr(process, "MAX_SECONDS", 0.5)
    monkeypatch.setattr(process, "SECONDS_PER_BYTE", 1e-6)


@pytest.mark.parametrize(
    "make",
    [
        lambda: pdf(stream(SHOW * 1_000_000, layers=2)),
        lambda: pdf(stream(SHOW * 1000), contents=b"[%b]" % (b"4 0 R " * 2000)),
        lambda: fanning_out(levels=8, times=10),
        lambda: pdf(stream(SHOW * 1000), pages=20_000),
    ],
    ids=["nested filters", "a repeated stream", "forms that fan out", "a repeated page"],
)
def test_a_pdf_that_expands_is_refused_and_the_next_is_read(blocks, tight_limits, make):
    with pytest.raises(GraphtermError, match=r"a\.pdf: expands past the limit"):
        blocks("a.pdf", make())
    assert blocks("b.pdf", pdf(stream(SHOW, layers=2))) == [SENTENCE]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits a process's memory")
def test_memory_is_limited(blocks, monkeypatch):
    data = pdf(stream(SHOW + b" " * 60_000_000, layers=2))
    assert blocks("a.pdf", data) == [SENTENCE]
    monkeypatch.setattr(process, "MAX_MEMORY", 50_000_000)
    with pytest.raises(GraphtermError, match=r"limit of 50 MB of memory.* at page 1"):
        blocks("a.pdf", data)


def test_text_is_limited_by_the_size_of_the_file(blocks, monkeypatch):
    page = b"BT /F 10 Tf 12 TL 60 800 Td %b ET" % (b"(%b)'" % SENTENCE.encode() * 50)
    monkeypatch.setattr(process, "FREE_CHARACTERS", 0)
    assert " ".join(blocks("a.pdf", pdf(stream(page)))) == " ".join([SENTENCE] * 50)
    with pytest.raises(GraphtermError, match="limit of 20 characters for each byte"):
        blocks("a.pdf", pdf(stream(page), pages=100))


def test_pages_are_limited(blocks):
    with pytest.raises(GraphtermError, match="more than the limit of 50,000 pages"):
        blocks("a.pdf", pdf(stream(SHOW), pages=50_001))


def test_a_form_that_draws_itself_is_read_once(blocks):
    assert blocks("a.pdf", pdf(stream(b"/X Do"), form(SHOW + b"/X Do", draws=5))) == [SENTENCE]


def test_an_interrupted_file_leaves_no_pages_for_the_next(blocks):
    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        process.PDFIUM.read(pdf(stream(SHOW.replace(b"rotor", b"motor")), pages=3), interrupt)
    assert blocks("a.pdf", pdf(stream(SHOW))) == [SENTENCE]


PROGRAM = """
import gc, multiprocessing, sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from graphterm.corpus import read_documents

def text(path):
    gc.collect(0)
    return read_documents([path])[0].text

paths = sys.argv[2:]
alone = [text(path) for path in paths]
assert len(set(alone)) == len(paths)
if sys.argv[1] == "threads":
    pool = ThreadPoolExecutor(4)
else:
    pool = ProcessPoolExecutor(2, multiprocessing.get_context("fork"))
with pool:
    assert list(pool.map(text, paths * 25)) == alone * 25
assert text(paths[0]) == alone[0]
assert "pypdfium2" not in sys.modules  # so none of its finalisers can run in any thread
"""


@pytest.mark.parametrize("way", ["threads", *["forks"] * hasattr(os, "fork")])
def test_reading_at_the_same_time(save, way):
    paths = [
        save(f"{word}.pdf", pdf(stream(SHOW.replace(b"rotor", word.encode())), pages=5))
        for word in ("rotor", "motor", "crank", "wheel")
    ]
    command = [sys.executable, "-W", "error::ResourceWarning", "-c", PROGRAM, way, *paths]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    assert (ended.returncode, ended.stderr) == (0, "")
