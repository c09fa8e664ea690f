"""The weights of the default method, and the JSON file that holds them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from graphterm.combined.probability.boundaries import Network
from graphterm.corpus.files import read_bytes
from graphterm.corpus.problems import BrokenFileError, naming

SHIPPED = Path(__file__).with_name("weights.json")
FORMAT = 1
_TABLES = [table.name for table in fields(Network)]


@dataclass(frozen=True, eq=False)
class Model:
    """Numbers only: no word of any corpus is in it."""

    candidates: pd.Series  # the log-odds that a unit of each candidate feature adds
    shares: pd.Series  # how much adaptation, pagerank and hits count
    networks: Mapping[str, Network]  # by language

    def to_json(self) -> str:
        """The file's text, with a line for each feature."""
        networks = {
            language: {name: dict(getattr(network, name).iterrows()) for name in _TABLES}
            for language, network in self.networks.items()
        }
        parts = {"candidates": dict(self.candidates), "shares": dict(self.shares)}
        return _dump({"format": FORMAT, **parts, "networks": networks}, "") + "\n"


def _dump(value: Any, indent: str) -> str:
    if not isinstance(value, dict):
        rounded = value if isinstance(value, int) else np.asarray(value, float).round(3).tolist()
        return json.dumps(rounded, separators=(",", ":"))
    inner = indent + " "
    lines = (f"{inner}{json.dumps(key)}: {_dump(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def load_model(path: Path | None = None) -> Model:
    """The model in a file, or the one that ships."""
    if path is None:
        return _shipped()
    with naming(path):
        data = read_bytes(path)
        try:
            model = _parse(data)
            _require_known_rows(model)
        except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
            cause = f"it lacks {error}" if isinstance(error, KeyError) else str(error)
            raise BrokenFileError(f"not a file of weights: {cause}") from None
    return model


@cache
def _shipped() -> Model:
    return _parse(SHIPPED.read_bytes())


def _parse(data: bytes) -> Model:
    content = json.loads(data)
    if content["format"] != FORMAT:
        raise ValueError(f"its format is {content['format']!r}, and this version reads {FORMAT}")
    networks = {
        language: Network(*(_table(content["networks"][language][name]) for name in _TABLES))
        for language in ("zh", "en")
    }
    candidates, shares = (_table(content[name])[0] for name in ("candidates", "shares"))
    return Model(candidates, shares, networks)


def _table(rows: dict[str, Any]) -> pd.DataFrame:
    values = np.array(list(rows.values()), dtype=float)
    if not np.isfinite(values).all():
        raise ValueError("a weight is not a finite number")
    return pd.DataFrame(values, index=list(rows))


def _require_known_rows(model: Model) -> None:
    """A feature may be left out, but not made up, and the layers must fit together."""
    shipped = _shipped()
    pairs: list[tuple[Any, Any]] = [
        (model.candidates, shipped.candidates),
        (model.shares, shipped.shares),
    ]
    for language, network in model.networks.items():
        usual = shipped.networks[language]
        pairs += [(getattr(network, name), getattr(usual, name)) for name in _TABLES]
        units = {table.shape[1] for table in (network.left, network.right, network.pair)}
        if [network.outputs.shape] != [(len(usual.outputs), size + 1) for size in units]:
            raise ValueError(f"the layers of the {language} network differ in size")
    for table, known in pairs:
        if len(strange := table.index.difference(known.index)):
            raise ValueError(f"there is no feature {strange[0]!r}")
