"""An experiment's TOML file, read and checked before any corpus is."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from graphterm.api.config import apply_table, read_toml
from graphterm.corpus.files import StrPath
from graphterm.errors import GraphtermError, unknown
from graphterm.evaluation.bootstrap import RESAMPLES
from graphterm.evaluation.metrics import gold_keys
from graphterm.evaluation.rankings import read_list
from graphterm.methods.registry import NEEDS, check_seeds, find_method
from graphterm.sample import sample_corpus
from graphterm.settings import Settings, kinds

# Folders that hold `docs` and `gold`, or a table like those under [corpora] for each name.
Corpora = Sequence[StrPath] | Mapping[str, Mapping[str, Any]]

_NUMBERS = {
    "cutoff": kinds.whole(1),
    "training": kinds.fraction,
    "resamples": kinds.whole(0, 100_000),
}
_TABLES = ("settings", "corpora", "runs")


@dataclass(frozen=True)
class Corpus:
    """Documents, their gold list, and the settings of each run on them."""

    documents: list[Path]
    gold_file: Path
    gold: list[str]
    settings: Settings
    runs: dict[str, Settings]

    @property
    def files(self) -> list[Path]:
        """Every list that the runs read."""
        return [self.gold_file, *(path for run in self.runs.values() for path in run.files)]


@dataclass(frozen=True)
class Plan:
    """What to run on what, and how to score it."""

    config: Path
    corpora: dict[str, Corpus]
    cutoff: int | None = None
    training: float = 0.2
    resamples: int = RESAMPLES


def lacking(settings: Settings) -> set[str]:
    """The lists that a run needs and was not given. It gets them from the training part."""
    methods = settings.seeds if settings.method in ("ftl", "svm") else ()
    needed = {NEEDS[name][0] for name in (settings.method, *methods) if name in NEEDS}
    return {name for name in needed if getattr(settings, name) is None}


@contextmanager
def within(place: object) -> Iterator[None]:
    """Say where an error arose, unless it does so itself."""
    try:
        yield
    except GraphtermError as error:
        raise GraphtermError(f"{place}: {str(error).removeprefix(f'{place}: ')}") from error


def read_plan(config: Path, corpora: Corpora | None, overrides: Mapping[str, Any]) -> Plan:
    """The config's plan. `corpora` replaces its corpora, and `overrides` its shared settings."""
    top = {key.lower(): value for key, value in read_toml(config).items()}
    with within(config):
        numbers = {}
        for key in top:
            if key in _NUMBERS:
                with within(key):
                    numbers[key] = _NUMBERS[key](top[key])
            elif key in Settings.__dataclass_fields__:
                raise GraphtermError(f"{key} is a setting: put it under [settings] or [runs.NAME]")
            elif key not in _TABLES:
                raise unknown("key", key, [*_NUMBERS, *_TABLES])
        common = _table(top.get("settings", {}), "[settings]")
        shared = apply_table(Settings(), common, config)
        runs = _tables(top.get("runs"), "runs")
        if "method" not in common and "method" not in overrides:
            runs = {name: {"method": name} | run for name, run in runs.items()}
        if corpora is None:
            tables, source = _tables(top.get("corpora"), "corpora"), config
    if corpora is not None:
        tables, source = _given(corpora), Path("corpora")  # so paths start at the working folder
    shared = shared.changed(overrides)
    planned = {}
    for name, table in tables.items():
        with within(f"{config}: corpus {name}" if corpora is None else f"corpus {name}"):
            documents, gold_file = _places(table, source.parent)
            gold = read_list(gold_file)
            gold_keys(gold, name=str(gold_file))
            settings = _applied(shared, table, source)
        each = {run: _run(run, settings, changes, config) for run, changes in runs.items()}
        for run, chosen in each.items():
            if numbers.get("training") == 0 and (wanted := sorted(lacking(chosen))):
                raise GraphtermError(f"{config}: run {run}: give `{wanted[0]}`, or some `training`")
        planned[name] = Corpus(documents, gold_file, gold, settings, each)
    return Plan(config, planned, **numbers)


def _table(value: object, name: str) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise GraphtermError(f"{name} must be a table")
    return {str(key).lower(): item for key, item in value.items()}


def _tables(value: object, kind: str) -> dict[str, dict[str, Any]]:
    if not value or not isinstance(value, Mapping):
        raise GraphtermError(f"no {kind}; give each one a table [{kind}.NAME]")
    return {str(name): _table(table, f"[{kind}.{name}]") for name, table in value.items()}


def _given(corpora: Corpora) -> dict[str, dict[str, Any]]:
    if isinstance(corpora, Mapping):
        return _tables(corpora, "corpora")
    folders = [corpora] if isinstance(corpora, str | os.PathLike) else corpora
    names = corpus_names(folders)
    return _tables({n: {"folder": f} for n, f in zip(names, folders, strict=True)}, "corpora")


def corpus_names(paths: Sequence[StrPath]) -> list[str]:
    """Each path's last part, or the whole path if those would clash."""
    for names in ([Path(p).resolve().name for p in paths], [os.fspath(p) for p in paths]):
        if len(set(names)) == len(names):
            return names
    raise GraphtermError(f"the corpus {max(names, key=names.count)} is given twice")


def _places(table: dict[str, Any], base: Path) -> tuple[list[Path], Path]:
    """Take the documents and the gold list out of a corpus's table, which leaves its settings."""
    given = {
        key: table.pop(key) for key in ("sample", "folder", "documents", "gold") if key in table
    }
    if given.keys() == {"sample"}:
        folder = sample_corpus(kinds.name(given["sample"]))
        return [folder], folder.with_name(f"{folder.name}-terms.txt")
    if given.keys() == {"folder"}:
        folder = base / kinds.path(given["folder"])
        return [_named("docs", folder)], _named("gold", folder)
    if given.keys() == {"documents", "gold"}:
        several = isinstance(given["documents"], list | tuple)
        documents = given["documents"] if several else [given["documents"]]
        paths = [base / kinds.path(path) for path in documents]
        if absent := [path for path in paths if not path.exists()]:
            raise GraphtermError(f"{absent[0]}: no such file or folder")
        return paths, base / kinds.path(given["gold"])
    raise GraphtermError("give `documents` and `gold`, or `folder`, or `sample`")


def _named(stem: str, folder: Path) -> Path:
    if not folder.exists():
        raise GraphtermError(f"{folder}: no such folder")
    entries = folder.iterdir() if folder.is_dir() else ()
    found = sorted(path for path in entries if path.name.lower().partition(".")[0] == stem)
    if len(found) != 1:
        cause = "several files" if found else "nothing"
        raise GraphtermError(
            f"{folder} holds {cause} called {stem} or {stem}.*; "
            "name the documents and their gold list (--gold) instead"
        )
    return found[0]


def _applied(settings: Settings, table: Mapping[str, Any], source: Path) -> Settings:
    try:
        return apply_table(settings, table, source)
    except GraphtermError as error:  # the caller names the place more exactly
        raise GraphtermError(str(error).removeprefix(f"{source}: ")) from None


def _run(name: str, shared: Settings, changes: Mapping[str, Any], config: Path) -> Settings:
    with within(f"{config}: run {name}"):
        settings = _applied(shared, changes, config)
        if settings.top not in (None, "all"):
            raise GraphtermError("whole rankings are scored: set `cutoff` instead of `top`")
        stand_ins = settings.changed(dict.fromkeys(lacking(settings), Path("training")))
        find_method(settings.method, stand_ins)
        if "labels" in lacking(settings):
            check_seeds(stand_ins)
    return settings
