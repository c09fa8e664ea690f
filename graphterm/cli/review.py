"""`graphterm review`."""

import argparse
from contextlib import suppress

from graphterm.cli.corpus_options import add_corpus_options, result_of, settings_of
from graphterm.cli.messages import say
from graphterm.cli.page_options import add_page_options, page_options_of
from graphterm.errors import GraphtermError

_EXAMPLES = """\
examples:
  graphterm review --sample --termbase terms.csv     try it on the built-in sample
  graphterm review papers/ --termbase terms.csv      start a review, or go on with it
  graphterm review papers/ --termbase terms.csv --accept accept.txt --reject reject.txt
                                                     add earlier verdicts to the termbase"""


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "review",
        help="review the terms in a browser, while the ranking learns",
        usage="%(prog)s INPUT... --termbase FILE [options]",
        description="Review the terms in a browser. Each decision is saved in the termbase at\n"
        "once, and teaches the ranking.\n\n" + _EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--port", metavar="N", type=int, default=0, help="where to listen (default: a free port)")
    add("--no-browser", action="store_true", help="only print the address")
    add_page_options(parser)
    add_corpus_options(parser)
    parser.set_defaults(run=run, output=None)


def run(arguments: argparse.Namespace) -> None:
    import webbrowser

    from graphterm.export.files import check_writable
    from graphterm.review.server import listening_socket, serve
    from graphterm.termbase import TermbaseFile

    if (path := settings_of(arguments).termbase) is None:
        raise GraphtermError("name the file that keeps your decisions: --termbase terms.csv")
    # A mistake in any of these should not wait for the corpus.
    check_writable(TermbaseFile(path).path)
    listening_socket(arguments.port).close()
    options = page_options_of(arguments)
    if not path.exists():
        arguments.termbase = None
    result = result_of(arguments)

    def announce(address: str) -> None:
        print(address, flush=True)
        if not arguments.quiet:
            say(f"open that address to review; decisions are saved in {path}; Ctrl-C stops")
        if not arguments.no_browser:
            webbrowser.open(address)

    with suppress(KeyboardInterrupt):  # the usual way to end a review
        serve(result, path, port=arguments.port, announce=announce, **options)
