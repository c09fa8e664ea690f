"""The arguments shared by the commands that show the page."""

import argparse
import os
from pathlib import Path
from typing import Any

from graphterm.errors import GraphtermError


def add_page_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--map-terms", metavar="N", help="how many of the best terms to map (default: 300)")
    add("--title", metavar="TEXT", help="the page's heading (default: the inputs' names)")
    add("--translations", metavar="FILE", help="a table of translations to suggest")


def page_options_of(arguments: argparse.Namespace) -> dict[str, Any]:
    """The page's `title`, `map_terms` and `translations`."""
    from graphterm.api.result import MAP_TERMS
    from graphterm.graphs.term_graph import check_size

    size = MAP_TERMS if arguments.map_terms is None else arguments.map_terms
    return {
        "title": arguments.title or _title(arguments),
        "map_terms": check_size("--map-terms", size),
        "translations": _translations(arguments.translations) if arguments.translations else {},
    }


def _title(arguments: argparse.Namespace) -> str:
    """Names only: the page may be passed on, and should not tell where its inputs were kept."""
    paths = [Path(os.path.normpath(Path(name).absolute())) for name in arguments.inputs]
    names = sorted({path.name for path in paths} - {"-"}) + ["Sample"] * bool(arguments.sample)
    return ", ".join(names[:3]) + ", …" * (len(names) > 3) or "Terms"


def _translations(path: str) -> dict[str, str]:
    """Both ways, since the documents may be in either language. The first of several counts."""
    from graphterm.corpus.files import read_bytes
    from graphterm.corpus.problems import naming
    from graphterm.termbase.reading import parse_termbase

    with naming(path):
        table = parse_termbase(read_bytes(path), path, None)
    if "translation" not in table.columns:
        raise GraphtermError(
            f"{path}: needs the columns `zh` and `en`, or `term` and `translation`"
        )
    pairs = [(entry["term"], entry["translation"]) for entry in reversed(table.entries)]
    return {one: other for pair in pairs if all(pair) for one, other in (pair, pair[::-1])}
