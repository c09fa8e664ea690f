"""What an experiment found, and its files."""

import json
import re
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd

from graphterm.corpus import Sources
from graphterm.corpus.files import StrPath
from graphterm.errors import GraphtermError
from graphterm.evaluation.experiments.scoring import Scoreboard
from graphterm.export.cells import one_line
from graphterm.export.files import check_writable, replacing, write_text
from graphterm.export.terms import write_terms

_FILES = (
    *("tables.md", "results.csv", "precision.csv", "top-terms.csv"),
    *("precision.png", "precision.pdf", "record.json"),
)


@dataclass(frozen=True, eq=False, repr=False)
class Outcome:
    """An experiment's figures. Printing it gives the tables, in Markdown."""

    results: pd.DataFrame  # corpus, run, measure, value, low, high
    curves: pd.DataFrame  # corpus, run, n, precision
    top_terms: pd.DataFrame  # corpus, run, rank, term, correct
    record: dict[str, Any]
    sources: Sources

    @classmethod
    def of(cls, boards: Mapping[str, Scoreboard], record: dict[str, Any], sources: Sources) -> Self:
        def joined(part: Callable[[Scoreboard], pd.DataFrame]) -> pd.DataFrame:
            parts = {name: part(board) for name, board in boards.items()}
            return pd.concat(parts, names=["corpus"]).reset_index("corpus").reset_index(drop=True)

        parts = (Scoreboard.results, Scoreboard.curves, Scoreboard.tops)
        results, curves, tops = map(joined, parts)
        return cls(results, curves, tops, record, sources)

    def table(self, corpus: str) -> pd.DataFrame:
        """Table 1 of the 2009 paper for one corpus, in percent, with AP and intervals added."""
        results = self.results[self.results["corpus"] == corpus]
        headings = {
            f"P@{self.record['corpora'][corpus]['cutoff']}": "precision",
            "pooled recall": "pooled recall",
            "pooled F": "F",
            "AP": "AP",
        }
        columns = {"run": list(dict.fromkeys(results["run"]))}
        for measure, heading in headings.items():
            rows = results.loc[results["measure"] == measure, ["value", "low", "high"]] * 100
            columns[heading] = [
                f"{value:.1f}" + ("" if pd.isna(low) else f" ({low:.1f}–{high:.1f})")
                for value, low, high in rows.to_numpy()
            ]
        return pd.DataFrame(columns)

    def caption(self, corpus: str) -> str:
        about = self.record["corpora"][corpus]
        text = (
            f"Top {about['cutoff']:,} terms of {about['scored_documents']:,} document(s), "
            f"against {about['scored_gold_terms']:,} gold terms; in percent"
        )
        text += ", with 95% intervals." if self.record["resamples"] else "."
        withheld = {
            "{:,} training document(s)": len(about["training_documents"]),
            "{:.0%} of all strings, for training": about["training_share_of_strings"],
            "{:,} strings of the lists given": about["strings_in_given_lists"],
        }
        if parts := [part.format(size) for part, size in withheld.items() if size]:
            text += f" Withheld from every run: {'; '.join(parts)}."
        return text

    def __repr__(self) -> str:
        sections = []
        for corpus in self.record["corpora"]:
            table = self.table(corpus)
            table["run"] = table["run"].map(_markdown)
            rows = [list(table.columns), ["---"] * len(table.columns), *table.to_numpy().tolist()]
            lines = "".join(f"| {' | '.join(row)} |\n" for row in rows)
            sections.append(f"## {_markdown(corpus)}\n\n{self.caption(corpus)}\n\n{lines}")
        return "\n".join(sections)

    def save(self, folder: StrPath) -> None:
        """Write all the files. If one cannot be made, none is replaced."""
        from graphterm.evaluation.experiments.plots import save_precision_plots

        check_folder(Path(folder), self.sources)
        Path(folder).mkdir(exist_ok=True)
        with ExitStack() as stack:
            new = {
                path.name: stack.enter_context(replacing(path)) for path in files_in(Path(folder))
            }
            write_text([repr(self)], new["tables.md"])
            write_terms(self.results, new["results.csv"])
            write_terms(self.curves, new["precision.csv"])
            write_terms(self.top_terms, new["top-terms.csv"])
            save_precision_plots(self.curves, [new["precision.png"], new["precision.pdf"]])
            write_text([json.dumps(self.record, indent=1), "\n"], new["record.json"])


def files_in(folder: Path) -> list[Path]:
    return [folder / name for name in _FILES]


def check_folder(folder: Path, sources: Sources) -> None:
    """Raise now if the files could not be written, or would replace one of the inputs."""
    if folder.exists() and not folder.is_dir():
        raise GraphtermError(f"{folder}: not a folder")
    for path in files_in(folder) if folder.exists() else [folder]:
        sources.check_output(path)
        check_writable(path.absolute())


def _markdown(name: str) -> str:
    return re.sub(r"([\\|*_`<>\[\]&$~])", r"\\\1", one_line(name))
