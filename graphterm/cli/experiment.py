"""`graphterm experiment`."""

import argparse
import sys
from typing import Any

from graphterm.cli.messages import say
from graphterm.errors import GraphtermError

_ABOUT = "compare methods and settings on corpora with gold lists"
_EXAMPLES = """\
examples:
  graphterm experiment configs/papers.toml -o out
      the papers' methods on the built-in samples
  graphterm experiment configs/papers.toml --corpus papers/ --gold terms.txt -o out
      the same on your own corpus
  graphterm experiment configs/papers.toml --corpus data/it --corpus data/law -o out
      on folders that each hold docs/ (or docs.jsonl) and gold.txt

CONFIG is a TOML file with a table of settings for each run:
  [runs.cc]
  [runs."weighted cc"]
  method = "cc"
  weighted = true"""
_SETTINGS = {"segmenter": "jieba|pkuseg", "random_state": "N", "jobs": "N"}


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "experiment",
        help=_ABOUT,
        description=_ABOUT.capitalize() + ".\n\n" + _EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("config", metavar="CONFIG", help="the runs, and perhaps the corpora")
    add(
        "-o", "--output", metavar="DIR", help="for tables, plots and a record (default: only print)"
    )
    add(
        "--corpus", action="append", metavar="PATH", help="instead of the config's; may be repeated"
    )
    add("--gold", action="append", metavar="FILE", help="the right terms, one for each --corpus")
    for name, metavar in _SETTINGS.items():
        add(
            "--" + name.replace("_", "-"), metavar=metavar, help="overrules the config's [settings]"
        )
    add("-q", "--quiet", action="store_true", help="no progress bars or summary")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from graphterm.evaluation.experiments.running import experiment
    from graphterm.export.cells import one_line
    from graphterm.export.terminal import print_table

    outcome = experiment(
        arguments.config,
        arguments.output,
        corpora=_corpora(arguments.corpus, arguments.gold),
        progress=sys.stderr.isatty() and not arguments.quiet,
        **{name: value for name in _SETTINGS if (value := getattr(arguments, name)) is not None},
    )
    if arguments.quiet and arguments.output:
        return
    for corpus in outcome.record["corpora"]:
        print(f"{one_line(corpus)}: {outcome.caption(corpus)}")
        print_table(outcome.table(corpus))
        print()
    if arguments.output:
        say(f"tables, plots and a record written to {arguments.output}")


def _corpora(paths: list[str] | None, golds: list[str] | None) -> Any:
    from graphterm.evaluation.experiments.plan import corpus_names

    if not golds:
        return paths
    if not paths or len(paths) != len(golds):
        raise GraphtermError("give one --gold for each --corpus, in the same order")
    named = zip(corpus_names(paths), paths, golds, strict=True)
    return {name: {"documents": path, "gold": gold} for name, path, gold in named}
