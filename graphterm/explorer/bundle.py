"""One HTML file that holds its styles, scripts and data, and so needs no network."""

import base64
import gzip
import html
import json
import os
from collections.abc import Sequence
from functools import cache
from importlib import resources
from pathlib import Path
from string import Template
from typing import Any

from graphterm.errors import GraphtermError
from graphterm.export.cells import one_line
from graphterm.export.files import STANDARD_OUTPUT, check_writable
from graphterm.languages.characters import simplified

_COMMON_CHARACTERS = range(0x4E00, 0xA000)


def bundle(view: str, title: str, data: dict[str, Any], scripts: Sequence[str] = ()) -> str:
    """The page whose assets are called `view`, with the map's assets and any further scripts."""
    data = data | {
        "title": one_line(title),
        "chinese": json.loads(_asset("chinese.json")),
        "traditional": _traditional_characters(),
    }
    scripts = [
        "common",
        "language",
        "spelling",
        "viewport",
        "overlay",
        "map",
        "legend",
        *scripts,
        view,
    ]
    return Template(_asset("frame.html")).substitute(
        title=html.escape(one_line(title)),
        connects="'self'" if data.get("live") else "'none'",
        style=_asset("common.css") + _asset(f"{view}.css"),
        body=Template(_asset(f"{view}.html")).substitute(map=_asset("map.html")),
        data=_packed(data),
        script="\n".join(_asset(f"{name}.js") for name in scripts),
    )


def check_output(path: str | os.PathLike[str]) -> None:
    """Raise now if the path cannot be written, or a browser would not open it as a page."""
    check_writable(path)
    if os.fspath(path) != STANDARD_OUTPUT and Path(path).suffix.lower() not in (".html", ".htm"):
        raise GraphtermError(f"cannot write a page to {path}: end its name in .html")


def _asset(name: str) -> str:
    return (resources.files(__package__) / "assets" / name).read_text(encoding="utf-8")


@cache
def _traditional_characters() -> tuple[str, str]:
    """The Traditional characters and their Simplified forms, so that a search finds either."""
    differing = [c for c in map(chr, _COMMON_CHARACTERS) if simplified(c) != c]
    return "".join(differing), "".join(map(simplified, differing))


def _packed(data: dict[str, Any]) -> str:
    """Overlapping contexts compress well, and nothing in base 64 can be taken for markup."""
    text = json.dumps(data, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
    packed = gzip.compress(text.encode(errors="replace"), compresslevel=6, mtime=0)
    return base64.b64encode(packed).decode()
