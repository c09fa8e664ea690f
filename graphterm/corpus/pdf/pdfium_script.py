"""The only code that calls PDFium. `process.py` runs it as a script, in a process of its own.

It imports nothing of graphterm, so as to start quickly. It reads pickled requests from standard
input, and answers each with pickled `(kind, value)` pairs: the "count" of pages, each "page",
and "end"; or, at any point, "locked" or "damaged".
"""

import math
import os
import pickle
import re
import sys
import threading
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from ctypes import c_double, c_int, c_ushort, create_string_buffer
from typing import Any, NoReturn

import pypdfium2 as pdfium
import pypdfium2.raw as raw

_Run = tuple[str, float, float, float, float, float, str]  # the fields of `lines.Line`

_WORD = re.compile(r"[^\s\x02]+\x02?|\x02")
_TOKEN = re.compile(r"[A-Za-z]+|\d+|[\u3000-\u9fff，；：（）]+|.")
_SHIFT = 1.0  # points; a smaller step up or down is rounding
_SPACES = frozenset(" \u3000\u2002\u2003\xa0")
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
_QUARTER_TURNS = ((1, 0), (0, 1), (-1, 0), (0, -1))  # cosine and sine
_SPARSE = 600  # characters; a page with more is not searched for pictures of text
_LETTER_SEGMENTS = 10  # a filled path with fewer is a box or an arrow
_SAMPLE = 20  # characters of a page that are checked for a known meaning


class _Watchdog(threading.Thread):
    """Ends the process at a time on the processor's clock: PDFium cannot be interrupted."""

    deadline = math.inf
    exit_status = 1

    def run(self) -> NoReturn:
        while time.process_time() < self.deadline:
            time.sleep(0.2)
        os._exit(self.exit_status)


def serve() -> None:
    watchdog = _Watchdog(daemon=True)
    watchdog.exit_status = int(sys.argv[1])
    watchdog.start()
    # Whatever a library prints must not get among the answers.
    with os.fdopen(os.dup(1), "wb") as answers, suppress(EOFError):
        os.dup2(2, 1)
        while True:
            for answer in _answers(watchdog, **pickle.load(sys.stdin.buffer)):
                pickle.dump(answer, answers)
                answers.flush()
            watchdog.deadline = math.inf


@contextmanager
def _memory_limit(most: int) -> Iterator[None]:
    if sys.platform != "linux":  # elsewhere the limit is missing, or not enforced
        yield
        return
    import resource

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # PDFium aborts at the limit
    given, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (given if 0 <= given < most else most, ceiling))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (given, ceiling))


def _answers(
    watchdog: _Watchdog, *, data: bytes, memory: int, seconds: float, allowance: float
) -> Iterator[tuple[str, object]]:
    """Read a file.

    `seconds` is the most for one page, and the most by which reading may fall behind the even
    pace that would finish in `allowance` seconds.
    """
    watchdog.deadline = due = time.process_time() + seconds
    try:
        with _memory_limit(memory), closing(pdfium.PdfDocument(data)) as document:
            yield "count", (count := len(document))
            for index in range(count):
                due += allowance / count
                watchdog.deadline = min(due, time.process_time() + seconds)
                with closing(document[index]) as page, closing(page.get_textpage()) as text_page:
                    yield "page", _read_page(page, text_page)
        yield "end", None
    except MemoryError:
        os.abort()
    except Exception as error:
        yield "locked" if getattr(error, "err_code", None) in _LOCKED else "damaged", str(error)


def _read_page(page: Any, text_page: Any) -> tuple[list[_Run], dict[str, object]]:
    """The runs of text, and the other fields of `lines.Page`."""
    text, box = _characters(text_page), page.get_bbox()
    sample = range(0, len(text), len(text) // _SAMPLE + 1)
    unmapped = sum(raw.FPDFText_HasUnicodeMapError(text_page, index) == 1 for index in sample)
    facts: dict[str, object] = {"guessed_characters": 2 * unmapped > len(sample)}
    runs = list(_runs(text_page.raw, text, box))
    if sum(len(run[0]) for run in runs) <= _SPARSE:
        facts |= _artwork(page, area=abs((box[2] - box[0]) * (box[3] - box[1])) or 1.0)
    return runs, facts


def _characters(text_page: Any) -> str:
    """A character for each index that positions go by, so a rare Chinese one may be two halves."""
    count = text_page.count_chars()
    units = (c_ushort * (2 * count + 1))()
    if raw.FPDFText_GetText(text_page, 0, count, units) == count + 1:
        text = bytes(units)[: 2 * count].decode("utf-16-le", "surrogatepass")
        if len(text) == count:
            return text.replace("\ufffe", "\x02")  # the two calls mark a hyphen differently
    codes = (raw.FPDFText_GetUnicode(text_page.raw, index) for index in range(count))
    return "".join(chr(code) if code <= 0x10FFFF else "\ufffd" for code in codes)


def _runs(handle: Any, text: str, page_box: tuple[float, ...]) -> Iterator[_Run]:
    """Each stretch of text without white space on one baseline, unless it is slanted."""
    matrix, box, x, y = raw.FS_MATRIX(), raw.FS_RECTF(), c_double(), c_double()
    edges = [
        sorted(page_box[i] * sin - page_box[i + 1] * cos for i in (0, 2))
        for cos, sin in _QUARTER_TURNS
    ]

    def baseline_at(index: int) -> float:
        raw.FPDFText_GetCharOrigin(handle, index, x, y)
        return x.value * sin - y.value * cos

    def size_at(index: int) -> float:
        return abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d) or 1.0

    for word in _WORD.finditer(text):
        start, end = word.span()
        raw.FPDFText_GetMatrix(handle, start, matrix)
        turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        if abs(turns - (quarter := round(turns))) > 0.15:  # a watermark or a stamp
            continue
        (cos, sin), (top, bottom) = _QUARTER_TURNS[quarter], edges[quarter]
        space = ""
        if text[start - 1 : start] in _SPACES:
            space = "guessed" if raw.FPDFText_IsGenerated(handle, start - 1) else "typed"
        size = size_at(start)
        for first, last, baseline in _level_parts(text, start, end, size, baseline_at):
            if first > start:
                raw.FPDFText_GetMatrix(handle, first, matrix)
                size, space = size_at(first), ""
            across = []
            for index in {first, last}:
                raw.FPDFText_GetLooseCharBox(handle, index, box)
                across += [box.left * cos + box.top * sin, box.right * cos + box.bottom * sin]
            part = text[first : last + 1]
            if not part.isascii():
                part = part.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
            yield part, min(across), max(across), baseline - top, size, bottom - top, space


def _level_parts(
    text: str, start: int, end: int, size: float, baseline_at: Callable[[int], float]
) -> list[tuple[int, int, float]]:
    """The first and last index and the baseline of a word's parts: raised, lowered or neither."""
    level = baseline_at(start)
    whole = [(start, end - 1, level)]
    # Asking about every character is slow, and a mark is a token or the end of one.
    for token in _TOKEN.finditer(text, start + 1, end):
        if abs(baseline_at(token.end() - 1) - level) > _SHIFT:
            break
    else:
        return whole
    if abs(baseline_at(end - 1) - level) > 1.5 * size:  # the text runs down the page
        return whole
    parts = []
    for index in range(start + 1, end):
        if abs((baseline := baseline_at(index)) - level) > _SHIFT:
            parts.append((start, index - 1, level))
            start, level = index, baseline
    return [*parts, (start, end - 1, level)]


def _artwork(page: Any, *, area: float) -> dict[str, object]:
    """What may show text that is not stored as text."""
    covered, checksum, segments, has_ocr = 0.0, 0, 0, False
    fill, stroke = c_int(), c_int()
    objects = [raw.FPDFPage_GetObject(page, i) for i in range(raw.FPDFPage_CountObjects(page))]
    pending = [(item, 1.0) for item in objects]  # with the factor by which forms scale its area
    while pending:
        item, scale = pending.pop()
        match raw.FPDFPageObj_GetType(item):
            case raw.FPDF_PAGEOBJ_FORM:
                scale *= _area_scale(item)
                inner = range(raw.FPDFFormObj_CountObjects(item))
                pending += [(raw.FPDFFormObj_GetObject(item, i), scale) for i in inner]
            case raw.FPDF_PAGEOBJ_IMAGE:
                covered += scale * _area_scale(item)
                stored = create_string_buffer(raw.FPDFImageObj_GetImageDataRaw(item, None, 0))
                raw.FPDFImageObj_GetImageDataRaw(item, stored, len(stored))
                checksum = zlib.crc32(stored, checksum)
            case raw.FPDF_PAGEOBJ_PATH:
                if (count := raw.FPDFPath_CountSegments(item)) >= _LETTER_SEGMENTS:
                    raw.FPDFPath_GetDrawMode(item, fill, stroke)
                    segments += count if fill.value else 0
            case raw.FPDF_PAGEOBJ_TEXT:
                has_ocr |= (
                    raw.FPDFTextObj_GetTextRenderMode(item) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
                )
    return {
        "pictured": covered / area,
        "pictures": checksum,
        "outline_segments": segments,
        "has_ocr": has_ocr,
    }


def _area_scale(item: Any) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFPageObj_GetMatrix(item, matrix)
    return abs(matrix.a * matrix.d - matrix.b * matrix.c)


if __name__ == "__main__":
    serve()
