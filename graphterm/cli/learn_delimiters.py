"""`graphterm learn-delimiters`."""

import argparse

from graphterm.cli.corpus_options import add_corpus_options, settings_of, study_of
from graphterm.cli.messages import say
from graphterm.settings.fields import READING

_ABOUT = "learn which words stand just before and after terms"
_EXAMPLES = """\
example:
  graphterm learn-delimiters train/ --lexicon terms.txt -o delimiters.tsv
  graphterm extract papers/ --method te-del --delimiters delimiters.tsv

The list is a table that you may edit: a word delimits on each side where its count is not 0."""


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "learn-delimiters",
        help=_ABOUT,
        usage="%(prog)s INPUT... --lexicon FILE [-o FILE] [options]",
        description=_ABOUT.capitalize() + ".\n\n" + _EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("-o", "--output", default="-", metavar="FILE", help="a .tsv, .csv or .xlsx file, or -")
    add("--size", type=int, metavar="N", help="the most delimiters for each side (default: 500)")
    add_corpus_options(parser, only=("lexicon", "dictionary", "jobs", "scheduler", READING))
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from graphterm.api.delimiters import check_request, delimiters_of
    from graphterm.candidates.delimiter_file import SIDES
    from graphterm.candidates.delimiter_learning import USUAL_SIZE
    from graphterm.export.terms import write_terms

    settings = settings_of(arguments)
    size = USUAL_SIZE if arguments.size is None else arguments.size
    check_request(settings, size, arguments.output)
    study = study_of(arguments, settings)
    table = delimiters_of(study, size)
    with study.sources.writing(arguments.output):
        write_terms(table, arguments.output)
    if not arguments.quiet:
        counts = " and ".join(f"{(table[side] > 0).sum():,} {side}s" for side in SIDES)
        say(counts + (f", written to {arguments.output}" if arguments.output != "-" else ""))
