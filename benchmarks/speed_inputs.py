"""Making one input of the speed benchmark from the corpora: `speed_inputs.py CORPORA NAME`.

NAME is `SHAPE-CHARACTERS`, with a suffix if it is one file: `records-2000000.jsonl`, `pdf-50000`.
The text is a random selection of zh-law-large's statutes, unless the shape says otherwise.
"""

import csv
import html
import json
import re
import sys
from collections.abc import Callable
from functools import partial
from itertools import cycle
from pathlib import Path
from random import Random

from speed_texts import documents_of, read_texts

TINY_DOCUMENTS = 100_000
ENGLISH = ("en-acter-corruption", "en-acter-wind", "en-acl-rd-tec")


def selection(texts: list[str], characters: int) -> list[str]:
    """Texts drawn at random that hold that many characters. They repeat only if they run out."""
    drawn, chosen = cycle(Random(0).sample(texts, len(texts))), []
    while characters:
        chosen.append(next(drawn)[:characters])
        characters -= len(chosen[-1])
    return chosen


def cut(text: str, size: int) -> list[str]:
    return [text[start : start + size] for start in range(0, len(text), size)]


def tiny(texts: list[str]) -> list[str]:
    text = "".join("".join(texts).split())
    return cut(text, len(text) // TINY_DOCUMENTS)[:TINY_DOCUMENTS]


def as_records(texts: list[str], path: Path) -> None:
    rows = ({"id": str(number), "text": text} for number, text in enumerate(texts))
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")


def as_csv(texts: list[str], path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(texts)])


def as_workbook(texts: list[str], path: Path) -> None:
    from xlsxwriter import Workbook

    cells = [piece for text in texts for piece in cut(text, 30_000)]  # Excel's limit
    with Workbook(path) as workbook:
        workbook.add_worksheet().write_column(0, 0, ["text", *cells])


def as_files(
    texts: list[str],
    folder: Path,
    *,
    suffix: str = ".txt",
    encoding: str = "utf-8",
    change: Callable[[str], str] = str,
) -> None:
    folder.mkdir()
    for number, text in enumerate(texts):
        (folder / f"{number}{suffix}").write_text(change(text), encoding)


def paragraphs(text: str) -> str:
    return "<!doctype html>" + "".join(f"<p>{html.escape(line)}</p>" for line in text.split("\n"))


def wrapped(text: str) -> str:
    return "\n".join(piece for line in text.splitlines() for piece in cut(line, 38))


def as_docx(texts: list[str], folder: Path) -> None:
    import docx

    folder.mkdir()
    for number, text in enumerate(texts):
        document = docx.Document()
        for line in text.splitlines():
            document.add_paragraph(line)
        document.save(str(folder / f"{number}.docx"))


def as_pdf(texts: list[str], folder: Path) -> None:
    from reportlab.pdfbase.cidfonts import UnicodeCIDFont
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfgen.canvas import Canvas

    registerFont(UnicodeCIDFont("STSong-Light"))
    folder.mkdir()
    for number, text in enumerate(texts):
        canvas, lines = Canvas(str(folder / f"{number}.pdf")), wrapped(text).splitlines()
        for start in range(0, len(lines), 40):
            page = canvas.beginText(70, 770)
            page.setFont("STSong-Light", 12, leading=18)
            page.textLines(lines[start : start + 40])
            canvas.drawText(page)
            canvas.showPage()
        canvas.save()


def as_unbroken(texts: list[str], path: Path) -> None:
    """One line of Chinese characters, with no punctuation to end a sentence or a candidate."""
    path.write_text(re.sub("[^一-鿿]", "", "".join(texts)), "utf-8")


def as_long_sentences(texts: list[str], path: Path) -> None:
    """Each document is one sentence."""
    as_records([re.sub(r"[。！？\s]+", "，", text) for text in texts], path)


SHAPES: dict[str, Callable[[list[str], Path], object]] = {
    "records": as_records,
    "english": as_records,
    "csv": as_csv,
    "xlsx": as_workbook,
    "txt": as_files,
    "gb18030": partial(as_files, encoding="gb18030"),
    "wrapped": partial(as_files, change=wrapped),
    "md": partial(as_files, suffix=".md", change=lambda text: text.replace("\n", "\n\n")),
    "html": partial(as_files, suffix=".html", change=paragraphs),
    "docx": as_docx,
    "pdf": as_pdf,
    "huge": lambda texts, path: path.write_text("\n".join(texts), "utf-8"),
    "tiny-records": lambda texts, path: as_records(tiny(texts), path),
    "tiny-files": lambda texts, path: as_files(tiny(texts), path),
    "long-sentences": as_long_sentences,
    "unbroken": as_unbroken,
}


def main(corpora: str, name: str) -> None:
    shape, _, characters = Path(name).stem.rpartition("-")
    sources = ENGLISH if shape == "english" else ["zh-law-large"]
    texts = [text for source in sources for text in read_texts(documents_of(Path(corpora), source))]
    SHAPES[shape](selection(texts, int(characters)), Path(name))


if __name__ == "__main__":
    main(*sys.argv[1:])
