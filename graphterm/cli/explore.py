"""`graphterm explore`."""

import argparse

from graphterm.cli.corpus_options import add_corpus_options, result_of
from graphterm.cli.messages import say
from graphterm.cli.page_options import add_page_options, page_options_of

_EXAMPLES = """\
examples:
  graphterm explore --sample -o report.html                 try it on the built-in sample
  graphterm explore papers/ -o report.html                  then open report.html in a browser
  graphterm explore papers/ --map-terms 1000 -o big.html    a larger map
  graphterm explore papers/ --termbase terms.csv -o report.html
                                                            go on from the page's download"""


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "explore",
        help="write a page on which to explore and review the terms",
        usage="%(prog)s INPUT... -o FILE [options]",
        description="Write one HTML file with the terms, their contexts and their map.\n\n"
        + _EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help="an .html file, or -")
    add_page_options(parser)
    add_corpus_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from graphterm.api.page import review_page
    from graphterm.explorer.bundle import check_output
    from graphterm.export.files import write_text

    check_output(arguments.output)
    options = page_options_of(arguments)
    result = result_of(arguments)
    graph = result.term_graph(options.pop("map_terms"))
    page = review_page(result.study, result.ranking, result.listed, graph, **options)
    write_text([page], arguments.output)
    if not arguments.quiet and arguments.output != "-":
        found = f"{len(result.listed):,} terms from {len(result.documents):,} document(s)"
        say(f"{found}; open {arguments.output} in a browser")
