"""Terms from a TBX termbase, in the 2008 or the 2019 dialects."""

from lxml import etree

from graphterm.corpus.problems import BrokenFileError, parsing


def parse_tbx(text: str) -> list[list[str]]:
    """A row for each term: the term, and its variants with `|` between them.

    Only graphterm's own files have variants, which are spellings of one row of a ranking.
    """
    with parsing("a TBX file"):
        parser = etree.XMLParser(encoding="utf-8", resolve_entities=False)
        root = etree.fromstring(text.lstrip().encode(), parser)
    if etree.QName(root).localname not in ("martif", "tbx"):
        raise BrokenFileError("not a TBX file: it starts with neither <martif> nor <tbx>")
    is_ranking = "Terms extracted by graphterm" in text[:1000]
    rows = []
    for language in root.iter("{*}langSet", "{*}langSec"):
        terms = [" ".join(str(t.xpath("string()")).split()) for t in language.iter("{*}term")]
        if terms and is_ranking:
            rows.append([terms[0], "|".join(terms[1:])])
        else:
            rows += [[term] for term in terms]
    return rows
