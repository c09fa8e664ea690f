"""Rebuild the English texts that the labels describe, from Debian 12's packages.

Unpack the packages into one folder, and give it with the folder to write::

    apt-get download debian-handbook doc-debian gimp-help-en gnucash-docs \\
        kicad-doc-en miscfiles postgresql-doc-15 ruby-licensee
    for package in *.deb; do dpkg -x "$package" unpacked; done
    python labels/build_en.py unpacked OUT
"""

import argparse
import gzip
import shutil
from pathlib import Path

from lxml import html

HANDBOOK = "doc/debian-handbook/html/en-US"
GUIDE = "doc/gnucash-docs/gnucash-guide-en"
LICENCES = "rubygems-integration/all/gems/licensee-*/vendor/*/_licenses"

GUIDE_PAGES = """
    accts basics-accounting basics-entry budget bus-intro bus_ capgain cbook cc- chapter_txns
    currency dep_ expenses gnc-gloss invest loans rpt_standard
"""
# Of a family of near-identical licences, one is taken.
LICENCE_NAMES = """
    apache-2.0 artistic-2.0 cc-by-sa-4.0 cc0-1.0 epl-2.0 eupl-1.2 gpl-3.0 lppl-1.3c mpl-2.0
    ms-rl odbl-1.0 ofl-1.1 osl-3.0 upl-1.0
"""

# File patterns under usr/share.
SOURCES = {
    "en-finance": [f"{GUIDE}/{start}*.html" for start in GUIDE_PAGES.split()],
    "en-law": [
        "doc/debian/constitution.txt.gz",
        "state/us-*.gz",
        *(f"{LICENCES}/{name}.txt" for name in LICENCE_NAMES.split()),
    ],
    "en-manuals": [
        f"{HANDBOOK}/advanced-administration.html",
        f"{HANDBOOK}/network-infrastructure.html",
        f"{HANDBOOK}/sect.firewall-packet-filtering.html",
        f"{HANDBOOK}/sect.virtual-private-network.html",
        f"{HANDBOOK}/sect.package-meta-information.html",
        "doc/kicad/help/en/getting_started_in_kicad.html",
        "doc/postgresql-doc-15/html/continuous-archiving.html",
        "doc/postgresql-doc-15/html/ddl-constraints.html",
        "doc/postgresql-doc-15/html/routine-vacuuming.html",
        "doc/postgresql-doc-15/html/transaction-iso.html",
        "gimp/2.0/help/en/gimp-concepts-[bgp]*.html",
        "gimp/2.0/help/en/glossary.html",
    ],
}
BLOCKS = ("p", "div", "li", "dt", "dd", "td", "th", "pre", "br", "h1", "h2", "h3", "h4", "h5", "h6")


def page_paragraphs(path: Path) -> list[str]:
    """Return the blocks of a web page, without its scripts and navigation."""
    body = html.fromstring(path.read_bytes()).body
    for element in body.xpath(
        ".//script | .//style | .//*[@class='navheader' or @class='navfooter'"
        " or contains(@class, 'docnav') or contains(@class, 'toc')]"
    ):
        element.drop_tree()
    for element in body.iter(BLOCKS):
        element.text = "\N{PARAGRAPH SEPARATOR}" + (element.text or "")
        element.tail = "\N{PARAGRAPH SEPARATOR}" + (element.tail or "")
    return str(body.text_content()).split("\N{PARAGRAPH SEPARATOR}")


def read_text(path: Path) -> str:
    """Return the text of a page, a licence or a compressed file, a paragraph a line."""
    if path.suffix == ".html":
        paragraphs = page_paragraphs(path)
    elif path.suffix == ".gz":
        paragraphs = gzip.decompress(path.read_bytes()).decode().split("\n\n")
    else:
        _, _front_matter, licence = path.read_text("utf-8").split("---\n", 2)
        paragraphs = licence.split("\n\n")
    return "".join(" ".join(p.split()) + "\n\n" for p in paragraphs if p.strip())


def main() -> None:
    """Write each corpus's texts and labels."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("unpacked", type=Path)
    parser.add_argument("out", type=Path)
    args = parser.parse_args()
    for name, patterns in SOURCES.items():
        docs = args.out / name / "docs"
        docs.mkdir(parents=True, exist_ok=True)
        for pattern in patterns:
            paths = sorted((args.unpacked / "usr/share").glob(pattern))
            if not paths:
                parser.error(f"{args.unpacked} has no usr/share/{pattern}")
            for path in paths:
                (docs / f"{path.stem}.txt").write_bytes(read_text(path).encode())
        shutil.copy(Path(__file__).with_name(f"{name}.tsv"), docs.with_name("labels.tsv"))


if __name__ == "__main__":
    main()
