"""Settings from a TOML file."""

import tomllib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from graphterm.corpus import read_text
from graphterm.errors import GraphtermError
from graphterm.settings import Settings


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise GraphtermError(f"{path}: not valid TOML: {error}") from None


def apply_table(settings: Settings, table: Mapping[str, Any], source: Path) -> Settings:
    """The settings with a TOML table's changes. Its paths are relative to its file."""
    changes = {key.lower().replace("-", "_"): value for key, value in table.items()}
    try:
        settings = settings.changed(changes)
    except GraphtermError as error:
        raise GraphtermError(f"{source}: {error}") from None
    values = {key: getattr(settings, key) for key in changes}
    paths = {key: source.parent / path for key, path in values.items() if isinstance(path, Path)}
    return settings.changed(paths)


def load_settings(config: str | PathLike[str] | None, changes: Mapping[str, Any]) -> Settings:
    """The defaults, overruled by the config file, overruled by flags or keywords."""
    settings = Settings()
    if config is not None:
        settings = apply_table(settings, read_toml(Path(config)), Path(config))
    return settings.changed(changes)
