"""The weights of the default method, and the JSON file that holds them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from graphterm.combined.probability.network import Network
from graphterm.corpus.files import read_bytes
from graphterm.corpus.problems import BrokenFileError, naming

SHIPPED = Path(__file__).with_name("weights.json")
FORMAT = 2
LANGUAGES = ("zh", "en")


@dataclass(frozen=True, eq=False)
class Model:
    """Numbers only: no word of any corpus is in it."""

    candidates: pd.Series  # the log-odds that a unit of each candidate feature adds
    shares: pd.Series  # how much the later stages count
    boundaries: Mapping[str, Network]  # by language
    wording: Mapping[str, Network]  # the same; a language may have none

    def to_json(self) -> str:
        """The file's text, with a line for each feature."""
        content = {
            "format": FORMAT,
            "candidates": dict(self.candidates),
            "shares": dict(self.shares),
            "boundaries": {name: _rows(network) for name, network in self.boundaries.items()},
            "wording": {name: _rows(network) for name, network in self.wording.items()},
        }
        return _dump(content, "") + "\n"


def _tables(network: Network) -> dict[str, pd.DataFrame]:
    return {"own": network.own, **network.lookups, "outputs": network.outputs}


def _rows(network: Network) -> dict[str, Any]:
    return {name: dict(table.iterrows()) for name, table in _tables(network).items()}


def _dump(value: Any, indent: str) -> str:
    if not isinstance(value, dict):
        rounded = value if isinstance(value, int) else np.asarray(value, float).round(3).tolist()
        return json.dumps(rounded, separators=(",", ":"))
    inner = indent + " "
    lines = (f"{inner}{json.dumps(key)}: {_dump(item, inner)}" for key, item in value.items())
    return "{\n" + ",\n".join(lines) + f"\n{indent}}}"


def load_model(path: Path | None = None) -> Model:
    """The model in a file of either format, or the one that ships."""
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
    if content["format"] == 1:
        content = _from_format_1(content)
    elif content["format"] != FORMAT:
        found = content["format"]
        raise ValueError(f"its format is {found!r}, and this version reads 1 and {FORMAT}")
    candidates, shares = (_table(content[name])[0] for name in ("candidates", "shares"))
    boundaries = {language: _network(content["boundaries"][language]) for language in LANGUAGES}
    wording = {language: _network(tables) for language, tables in content["wording"].items()}
    return Model(candidates, shares, boundaries, wording)


def _from_format_1(content: dict[str, Any]) -> dict[str, Any]:
    """It has no word vectors, cues or second network, so these count for nothing."""
    boundaries = {
        language: {"own" if name == "pair" else name: rows for name, rows in tables.items()}
        for language, tables in content["networks"].items()
    }
    return content | {"boundaries": boundaries, "wording": {}}


def _network(content: dict[str, Any]) -> Network:
    tables = {name: _table(rows) for name, rows in content.items()}
    own, outputs = tables.pop("own"), tables.pop("outputs")
    return Network(own, tables, outputs)


def _table(rows: dict[str, Any]) -> pd.DataFrame:
    values = np.array(list(rows.values()), dtype=float)
    if not np.isfinite(values).all():
        raise ValueError("a weight is not a finite number")
    return pd.DataFrame(values, index=list(rows))


def _require_known_rows(model: Model) -> None:
    """A feature may be left out, but not made up, and the layers must fit together."""
    shipped = _shipped()
    _require_among(model.candidates.index, shipped.candidates.index, "feature")
    _require_among(model.shares.index, shipped.shares.index, "feature")
    for own, known in ((model.boundaries, shipped.boundaries), (model.wording, shipped.wording)):
        _require_among(own, known, "language")
        for language, network in own.items():
            tables, usual = _tables(network), _tables(known[language])
            _require_among(tables, usual, "table")
            units = {table.shape[1] for table in (network.own, *network.lookups.values())}
            if [network.outputs.shape] != [(len(usual["outputs"]), size + 1) for size in units]:
                raise ValueError(f"the layers of the {language} network differ in size")
            for name, table in tables.items():
                _require_among(table.index, usual[name].index, "feature")


def _require_among(names: Any, known: Any, kind: str) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"there is no {kind} {name!r}")
