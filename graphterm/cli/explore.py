"""`graphterm explore`."""

import argparse
import os
from pathlib import Path

from graphterm.cli.corpus_options import add_corpus_options, result_of
from graphterm.cli.messages import say

_EXAMPLES = """\
examples:
  graphterm explore --sample -o report.html                 try it on the built-in sample
  graphterm explore papers/ -o report.html                  then open report.html in a browser
  graphterm explore papers/ --map-terms 1000 -o big.html    a larger map
  graphterm explore papers/ --accept accept.txt --reject reject.txt -o report.html
                                                            go on from the page's downloads"""


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "explore",
        help="write a page on which to explore and review the terms",
        usage="%(prog)s INPUT... -o FILE [options]",
        description="Write one HTML file with the terms, their contexts and their map.\n\n"
        + _EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("-o", "--output", metavar="FILE", required=True, help="an .html file, or -")
    add("--map-terms", metavar="N", help="how many of the best terms to map (default: 300)")
    add("--title", metavar="TEXT", help="the page's heading (default: the inputs' names)")
    add_corpus_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from graphterm.api.result import MAP_TERMS
    from graphterm.explorer.bundle import check_output
    from graphterm.graphs.term_graph import check_size

    check_output(arguments.output)
    size = MAP_TERMS if arguments.map_terms is None else arguments.map_terms
    size = check_size("--map-terms", size)
    result = result_of(arguments)
    result.explore(arguments.output, title=arguments.title or _title(arguments), map_terms=size)
    if not arguments.quiet and arguments.output != "-":
        found = f"{len(result.listed):,} terms from {len(result.documents):,} document(s)"
        say(f"{found}; open {arguments.output} in a browser")


def _title(arguments: argparse.Namespace) -> str:
    """Names only: the page may be passed on, and should not tell where its inputs were kept."""
    paths = [Path(os.path.normpath(Path(name).absolute())) for name in arguments.inputs]
    names = sorted({path.name for path in paths} - {"-"}) + ["Sample"] * bool(arguments.sample)
    return ", ".join(names[:3]) + ", …" * (len(names) > 3) or "Terms"
