"""`graphterm extract`."""

import argparse

from graphterm.cli.corpus_options import add_corpus_options, result_of
from graphterm.cli.messages import say

_SHORT_TABLE = 30
_EXAMPLES = """\
examples:
  graphterm extract --sample                          try it on the built-in sample
  graphterm extract papers/ -o terms.xlsx             a glossary from a folder
  graphterm extract book.pdf --top 500 -o terms.tbx   500 terms for a translator's tool
  graphterm extract papers/ --known old.txt           only the terms that your glossary lacks
  graphterm extract papers/ --method cc+cs+cd         the 2009 paper's ranking
  cat a.txt | graphterm extract - -o - --format txt   in a pipe

methods:
  combined                           the default: probability, relevance and centrality
  combined+NAME                      the same, joined by your --link-analysis NAME=MODULE:FUNCTION
  cc cs cd cc+cs cc+cd cs+cd cc+cs+cd  PageRank, HITS and TF-IDF (Yang et al. 2009)
  ftl tf-idf te-del te-kno svm       fault-tolerant learning and its baselines (Yang et al. 2010)
  c-value weirdness                  the field's standards"""


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "extract",
        help="rank the terms of some documents",
        usage="%(prog)s INPUT... [-o FILE] [options]",
        description="Rank the terms of some documents.\n\n" + _EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="a .csv, .tsv, .xlsx, .json, .tbx or .txt file, or - (default: a short table)",
    )
    parser.add_argument(
        "--format",
        metavar="NAME",
        help="one of those, or multiterm, memoq, omegat, jieba or pkuseg",
    )
    add_corpus_options(parser)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from graphterm.api.term_table import term_table
    from graphterm.export.terms import check_output

    output = arguments.output or ("-" if arguments.format else None)
    if output:
        check_output(output, arguments.format)
    result = result_of(arguments)
    top, found = result.settings.top, len(result.listed)
    # A file also holds the termbase's accepted terms that the text lacks.
    rows = len(result.terms) if output else found
    summary = f"{rows:,} terms from {len(result.documents):,} document(s)"
    if output:
        result.save(output, format=arguments.format)
        summary += f", written to {output}" if output != "-" else ""
    else:
        from graphterm.export.terminal import print_table

        table = term_table(result.ranking, result.listed[: None if top else _SHORT_TABLE])
        print_table(table[["term", "score", "frequency", "documents", "example"]])
        summary += f"; these are the first {len(table)}, -o FILE saves all" * (len(table) < found)
    if top is None and result.ranking.is_term is None and found < len(result.ranked):
        summary += f" (cut off there: --top all lists all {len(result.ranked):,} candidates)"
    if result.sampled:
        summary += f"; cc and cs are from a sample of {1 - result.sampled:.0%} of the text"
    if not arguments.quiet:
        say(summary)
