"""`graphterm fit`."""

import argparse

from graphterm.cli.messages import say

_ABOUT = "fit the default method's model on corpora whose terms you know"
_EXAMPLES = """\
example:
  graphterm fit corpora/ -o weights.json
  graphterm extract papers/ --weights weights.json

CORPORA has a folder for each corpus, which holds docs/ or docs.jsonl, and gold.txt with
one term a line. In its place, labels.tsv may label some strings as term, name or other."""


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "fit",
        help=_ABOUT,
        usage="%(prog)s CORPORA... -o FILE [options]",
        description=_ABOUT.capitalize() + ".\n\n" + _EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("corpora", nargs="+", metavar="CORPORA", help="a folder of labelled corpora")
    add("-o", "--output", required=True, metavar="FILE", help="the JSON file to write")
    for flag, about in (
        ("--partly-marked", "corpora whose lists hold only some of their terms"),
        ("--skip", "corpora to leave out"),
    ):
        add(flag, nargs="+", action="extend", default=[], metavar="NAME", help=about)
    add("-q", "--quiet", action="store_true", help="print only warnings and errors")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from graphterm.api.fitting import fit

    fit(
        arguments.corpora,
        arguments.output,
        partly_marked=arguments.partly_marked,
        skip=arguments.skip,
    )
    if not arguments.quiet and arguments.output != "-":
        say(f"weights written to {arguments.output}")
