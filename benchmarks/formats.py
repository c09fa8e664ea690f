"""How much of a clean corpus's ranking survives when its files are saved in other ways.

    python benchmarks/formats.py CORPORA [--method M] [--keep FOLDER]

CORPORA holds zh-law-civil/docs/*.txt. The PDFs are typeset by LibreOffice (`soffice`), which needs
a Chinese font. The exit status is 1 if a form misses its target.
"""

import argparse
import html
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import east_asian_width

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from opencc import OpenCC

import graphterm

TOP = 500
Texts = dict[str, str]


def as_text(
    texts: Texts, folder: Path, *, encoding: str = "utf-8", change: Callable[[str], str] = str
) -> None:
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(change(text), encoding=encoding, newline="\r\n")


def wrapped(text: str, columns: int = 40) -> str:
    """Cut wherever the line is full, as an old editor does. A Chinese character is two columns."""
    pieces, used = [], 0
    for character in text:
        width = 2 if east_asian_width(character) in "WFA" else 1
        if character == "\n":
            used = width = 0
        elif used + width > columns:
            pieces.append("\n")
            used = 0
        pieces.append(character)
        used += width
    return "".join(pieces)


def as_html(texts: Texts, folder: Path) -> None:
    for name, text in texts.items():
        title, *lines = map(html.escape, text.splitlines())
        body = "\n".join(f"<p>{line}</p>" for line in lines)
        (folder / f"{name}.html").write_text(
            f'<!doctype html><meta charset="utf-8"><title>{title} - 法规资料库</title>'
            "<style>p { text-indent: 2em }</style><script>var pageViews = 0</script>"
            '<nav><a href="/">网站首页</a> <a href="/laws">法规检索</a></nav>'
            f"<h1>{title}</h1>\n{body}<footer>版权所有 法规资料库</footer>",
            encoding="utf-8",
        )


def as_docx(texts: Texts, folder: Path) -> None:
    """With a running header and page numbers."""
    for name, text in texts.items():
        document = docx.Document()
        title, *lines = text.splitlines()
        document.sections[0].header.paragraphs[0].text = "法规资料汇编"
        page_number = OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"})
        document.sections[0].footer.paragraphs[0]._p.append(page_number)
        document.add_heading(title)
        for line in lines:
            document.add_paragraph(line)
        document.save(str(folder / f"{name}.docx"))


def as_pdf(texts: Texts, folder: Path) -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        as_docx(texts, scratch)
        profile = f"-env:UserInstallation={(scratch / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", "pdf", "--outdir", str(folder)]
        subprocess.run([*command, *scratch.glob("*.docx")], check=True, capture_output=True)


# Each form's writer, and the share of the clean run's terms that it must keep.
FORMS: dict[str, tuple[Callable[[Texts, Path], None], float]] = {
    "GB18030": (partial(as_text, encoding="gb18030"), 0.98),
    "UTF-16": (partial(as_text, encoding="utf-16"), 0.98),
    "DOCX": (as_docx, 0.98),
    "HTML": (as_html, 0.98),
    "wrapped": (partial(as_text, change=wrapped), 0.98),
    "Traditional": (partial(as_text, change=OpenCC("s2tw").convert), 0.90),
    "PDF": (as_pdf, 0.90),
}


def top_terms(folder: Path, settings: dict[str, str]) -> list[str]:
    return list(graphterm.extract(folder, top=TOP, **settings).terms["term"])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--method", help="default: graphterm's default")
    parser.add_argument("--keep", type=Path, help="keep the saved files here, and reuse them")
    arguments = parser.parse_args()
    settings = {"method": arguments.method} if arguments.method else {}
    source = arguments.corpora / "zh-law-civil" / "docs"
    texts = {path.stem: path.read_text(encoding="utf-8") for path in sorted(source.glob("*.txt"))}
    clean = top_terms(source, settings)
    print(f"method: {graphterm.Settings(**settings).method}\n")
    print("| saved as | kept | target | first terms lost |\n| --- | --- | --- | --- |")
    missed = False
    with TemporaryDirectory() as scratch:
        for form, (write, target) in FORMS.items():
            folder = (arguments.keep or Path(scratch)) / form
            if not any(folder.glob("*")):
                folder.mkdir(parents=True, exist_ok=True)
                write(texts, folder)
            found = set(top_terms(folder, settings))
            if form == "Traditional":
                found = set(map(OpenCC("tw2s").convert, found))
            lost = [term for term in clean if term not in found]
            kept = 1 - len(lost) / len(clean)
            missed |= kept < target
            print(f"| {form} | {kept:.1%} | {target:.0%} | {' '.join(lost[:5])} |", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
