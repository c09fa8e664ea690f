"""Terms from a TBX termbase, in the 2008 or the 2019 dialects."""

from lxml import etree

from graphterm.corpus.problems import BrokenFileError, parsing


def parse_tbx(text: str) -> list[list[str]]:
    """For each language of each entry: its first term, and its others with `|` between them."""
    with parsing("a TBX file"):
        parser = etree.XMLParser(encoding="utf-8", resolve_entities=False)
        root = etree.fromstring(text.lstrip().encode(), parser)
    if etree.QName(root).localname not in ("martif", "tbx"):
        raise BrokenFileError("not a TBX file: it starts with neither <martif> nor <tbx>")
    rows = []
    for language in root.iter("{*}langSet", "{*}langSec"):
        terms = [" ".join(str(t.xpath("string()")).split()) for t in language.iter("{*}term")]
        if terms:
            rows.append([terms[0], "|".join(terms[1:])])
    return rows
