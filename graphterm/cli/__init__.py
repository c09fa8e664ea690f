"""The `graphterm` command: argument parsing and printing only.

Each command imports the heavy libraries inside its `run`, so that `--help` is instant.
"""

import argparse
import atexit
import gc
import os
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from graphterm.cli.messages import say
from graphterm.errors import GraphtermError, GraphtermWarning, unknown

_COMMANDS = (
    "extract",
    "review",
    "pairs",
    "explore",
    "graph",
    "evaluate",
    "sample",
    "experiment",
    "learn_delimiters",
    "fit",
)
_EXAMPLES = """\
examples:
  graphterm extract --sample                      try it on the built-in sample
  graphterm extract papers/ -o terms.xlsx         a glossary from a folder
  graphterm evaluate terms.csv --gold gold.txt    measure a ranking

`graphterm COMMAND --help` has more."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say(f"error: {message} (see `{self.prog} --help`)")
        raise SystemExit(2)


class _CommandParser(_Parser):
    """Takes inputs before, between and after the flags, and corrects a misspelt flag."""

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> tuple[Any, list[str]]:
        arguments, rest = super().parse_known_args(args, namespace)
        for word in rest:
            if word.startswith("-") and word != "-":
                self.error(str(unknown("option", word.split("=")[0], self._option_string_actions)))
        if "inputs" not in arguments:
            return arguments, rest
        arguments.inputs = [*arguments.inputs, *rest]
        return arguments, []


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="graphterm",
        description="Find the domain terms in Chinese or English documents.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(
        title="commands", metavar="COMMAND", parser_class=_CommandParser
    )
    for command in _COMMANDS:
        import_module(f"graphterm.cli.{command}").register(commands)
    return parser


def _run(argv: Sequence[str] | None) -> None:
    parser = _parser()
    arguments = parser.parse_args(argv)
    if arguments.version:
        from importlib.metadata import version

        print("graphterm", version("graphterm"))
    elif "run" in arguments:
        arguments.run(arguments)
    else:
        parser.error("name a command")


def tune_process() -> None:
    """What a library must not do to its user's process, but the command may do to its own."""
    # Its threads spin while they wait, on the cores that the jobs need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Nearly all objects live to the end, so looking for cycles often, or at exit, is wasted.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    if argv is None:
        tune_process()
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")  # the help has Chinese in it
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", GraphtermWarning)
            warnings.showwarning = lambda message, *_, **__: say(str(message))
            try:
                _run(argv)
            finally:
                sys.stdout.flush()  # so that a closed pipe shows here, even after --help
    except BrokenPipeError:
        # Python flushes standard output once more at exit, which would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except (GraphtermError, OSError) as error:
        say(f"error: {error}")
        return 1
    except MemoryError:
        say("error: out of memory; try fewer documents at once")
        return 1
    return 0
