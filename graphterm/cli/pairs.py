"""`graphterm pairs`."""

import argparse
from pathlib import Path

from graphterm.cli.corpus_options import add_corpus_options, progress_of, settings_of
from graphterm.cli.messages import say
from graphterm.errors import GraphtermError
from graphterm.sample import sample_corpus

_SHORT_TABLE = 30
_SETTINGS = (
    *("top", "weights", "termbase", "accept", "reject", "known", "dictionary", "encoding"),
    *("text_column", "skip_broken", "segmenter", "pkuseg_model", "jobs", "scheduler"),
)
_EXAMPLES = """\
examples:
  graphterm pairs --sample                         try it on the built-in translation
  graphterm pairs zh/ en/ -o glossary.xlsx         documents and their translations
  graphterm pairs memory.tmx -o glossary.tbx       a memory: TMX, XLIFF, PO or a table
  graphterm pairs textbook.pdf -o glossary.csv     Chinese alone, by glosses: 闭包（closure）
  graphterm pairs job.xlf --termbase client.tbx    where the text departs from a termbase
  graphterm pairs memory.tmx -o pairs.html         a page on which to review the pairs
  graphterm pairs memory.tmx -o pairs.gexf         the bipartite graph, for Gephi"""


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "pairs",
        help="pair Chinese terms with their English",
        usage="%(prog)s INPUT... [-o FILE] [options]",
        description="Make a Chinese-English glossary from a translation.\n\n" + _EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="a .csv, .tsv, .xlsx, .json, .tbx, .html or .gexf file (default: a short table)",
    )
    parser.add_argument("--format", metavar="NAME", help="multiterm, memoq, omegat, or a suffix")
    add_corpus_options(parser, only=_SETTINGS)
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from graphterm.api.pairs import read_pairs
    from graphterm.export import gephi, terms
    from graphterm.export.files import check_writable
    from graphterm.export.terminal import print_table

    output = arguments.output or ("-" if arguments.format else None)
    kind = (arguments.format or Path(output or "").suffix.removeprefix(".")).lower()
    if output and kind in ("html", *gephi.FORMATS):
        check_writable(output)
    elif output:
        terms.check_output(output, arguments.format)
    sample = [sample_corpus("en"), sample_corpus("translation")] if arguments.sample else []
    if not (inputs := arguments.inputs + sample):
        raise GraphtermError("name the files or folders to read, or try --sample")
    settings, progress = settings_of(arguments), progress_of(arguments)
    found = read_pairs(inputs, settings, config=arguments.config, output=output, progress=progress)

    summary = found.summary
    if not output:
        shown = found.terms[: None if settings.top else _SHORT_TABLE]
        columns = ["zh", "en", "confidence", "zh_frequency", "departures", "other_en"]
        print_table(shown.filter(columns), shorten="other_en", decimals=2)
        rest = f"; these are the first {len(shown)}, -o FILE saves all"
        summary += rest * (len(shown) < len(found.terms))
    elif kind == "html":
        found.explore(output)
    elif kind in gephi.FORMATS:
        gephi.write_graph(found.graph(), output, format=kind)
    else:
        found.save(output, format=arguments.format)
    if output and output != "-":
        summary += f", written to {output}"
    if not settings.top and len(found.glossary.listed) < (count := len(found.glossary.ranked)):
        summary += f" (--top all lists {count:,})"
    if departures := len(found.departures):
        summary += f"; the text departs from the termbase {departures:,} time(s)"
    if not arguments.quiet:
        say(summary)
