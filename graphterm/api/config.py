"""Settings from a TOML file."""

import re
import tomllib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import Any

from graphterm.corpus import read_text
from graphterm.errors import GraphtermError
from graphterm.settings import Settings

# What is hard to see in a line that TOML refuses.
_SLIPS = {
    r"\\": "write a Windows path in 'single quotes' or with /",
    "[“”‘’＝，]": "use ASCII quotes, commas and =",
    "[\xa0\u3000]": "the line holds a no-break or full-width space",
}


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(place[1]) - 1 if place else -1]
        hint = next((f"; {hint}" for sign, hint in _SLIPS.items() if re.search(sign, line)), "")
        raise GraphtermError(f"{path}: not valid TOML: {error}{hint}") from None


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
