"""The settings and versions that produced an experiment's figures, as plain JSON values."""

import hashlib
import json
import os
import platform
import re
from collections.abc import Iterable, Mapping
from importlib.metadata import distributions, requires
from typing import Any

from graphterm.evaluation.experiments.plan import Plan
from graphterm.settings import LinkAnalysis


def of_experiment(plan: Plan, corpora: Mapping[str, Any]) -> dict[str, Any]:
    record = {
        "config": plan.config,
        "resamples": plan.resamples,
        "versions": _versions(),
        "corpora": corpora,
    }
    return json.loads(json.dumps(record, default=_plain))


def digest(strings: Iterable[str]) -> str:
    """A hash by which to tell whether two experiments had the same input."""
    hashed = hashlib.sha256()
    for string in strings:
        hashed.update(string.encode(errors="surrogatepass") + b"\0")
    return hashed.hexdigest()


def _versions() -> dict[str, str]:
    lines = [line for line in requires("graphterm") or () if "extra ==" not in line]
    names = ["graphterm", *(re.split(r"[^\w.-]", line)[0] for line in lines)]
    installed = {name: found.version for name in names for found in distributions(name=name)}
    return {"python": platform.python_version(), **installed}


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, LinkAnalysis):
        return vars(value)
    if isinstance(value, Mapping):
        return dict(value)
    if callable(value):
        named: Any = value if hasattr(value, "__qualname__") else type(value)
        return f"{named.__module__}:{named.__qualname__}"
    return str(value)
