"""A benchmark corpus's texts, by the standard library alone, so that the peers can read them."""

import gzip
import json
from pathlib import Path


def documents_of(corpora: Path, name: str) -> Path:
    """The corpus's folder of text files, or its JSON Lines file."""
    found = sorted((corpora / name).glob("docs*"))
    if not found:
        raise SystemExit(f"{corpora / name}: no docs/ or docs.jsonl[.gz]")
    return found[0]


def read_texts(source: Path) -> list[str]:
    if source.is_dir():
        return [path.read_text("utf-8") for path in sorted(source.glob("*.txt"))]
    with (gzip.open if source.suffix == ".gz" else open)(source, "rt", encoding="utf-8") as lines:
        return [json.loads(line)["text"] for line in lines]
