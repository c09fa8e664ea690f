"""The arguments shared by the commands that analyse a corpus: its paths, and every setting."""

import argparse
import sys
from collections.abc import Collection
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from graphterm.errors import GraphtermError
from graphterm.progress import Progress, bars, silent
from graphterm.sample import LANGUAGES, sample_corpus
from graphterm.settings import Settings
from graphterm.settings.fields import flag_of

if TYPE_CHECKING:
    from graphterm.api.result import Result
    from graphterm.methods.study import Study


def add_corpus_options(parser: argparse.ArgumentParser, only: Collection[str] = ()) -> None:
    """Add the inputs, and a flag for each setting, or for the settings and groups in `only`."""
    parser.add_argument(
        "inputs", nargs="*", metavar="INPUT", help="a file, a folder, or - for standard input"
    )
    parser.add_argument(
        "--sample",
        nargs="?",
        const="zh",
        choices=LANGUAGES,
        help="read a built-in sample: Chinese, English, or its translation",
    )
    parser.add_argument("--config", metavar="FILE", help="settings in TOML; flags overrule them")
    parser.add_argument("-q", "--quiet", action="store_true", help="no progress bars or summary")
    groups: dict[str, Any] = {}
    for setting in fields(Settings):
        about = setting.metadata
        if only and setting.name not in only and about["group"] not in only:
            continue
        if about["group"] not in groups:
            groups[about["group"]] = parser.add_argument_group(about["group"])
        options: dict[str, Any] = {"metavar": about["metavar"]}
        if isinstance(setting.default, bool):
            options = {"action": argparse.BooleanOptionalAction}
        elif setting.name == "link_analyses":
            options["action"] = "append"
        default = (
            ",".join(setting.default) if isinstance(setting.default, tuple) else setting.default
        )
        text = about["help"] + (f" (default: {default})" if default else "")
        groups[about["group"]].add_argument(
            flag_of(setting.name),
            dest=setting.name,
            default=argparse.SUPPRESS,
            help=text,
            **options,
        )


def settings_of(arguments: argparse.Namespace) -> Settings:
    from graphterm.api.config import load_settings

    flags = {k: v for k, v in vars(arguments).items() if k in Settings.__dataclass_fields__}
    if "link_analyses" in flags:
        flags["link_analyses"] = dict(map(_named_function, flags["link_analyses"]))
    return load_settings(arguments.config, flags)


def _named_function(given: str) -> tuple[str, str]:
    name, _, function = given.partition("=")
    if not function:
        raise GraphtermError(f"--link-analysis: expected NAME=MODULE:FUNCTION, not {given!r}")
    return name, function


def progress_of(arguments: argparse.Namespace) -> Progress:
    return bars if sys.stderr.isatty() and not arguments.quiet else silent


def study_of(arguments: argparse.Namespace, settings: Settings) -> "Study":
    """Read and analyse the inputs, unless the command's output would replace one of them."""
    from graphterm.api.extraction import read_study

    inputs = arguments.inputs + ([sample_corpus(arguments.sample)] if arguments.sample else [])
    if not inputs:
        raise GraphtermError("name a file or folder to read, or try --sample")
    config, output, progress = arguments.config, arguments.output, progress_of(arguments)
    return read_study(inputs, settings, config=config, output=output, progress=progress)


def result_of(arguments: argparse.Namespace) -> "Result":
    from graphterm.api.result import Result
    from graphterm.methods.registry import find_method, warn_of_unused

    settings = settings_of(arguments)
    find_method(settings.method, settings)  # a mistake here should not wait for the corpus
    of_document = any(getattr(arguments, flag, None) for flag in ("document", "kind"))
    warn_of_unused(settings, gives_graphs=of_document)
    return Result(study_of(arguments, settings))
