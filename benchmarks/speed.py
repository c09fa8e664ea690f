"""How fast graphterm is, as whole processes: the tables of docs/speed.md.

    python benchmarks/speed.py CORPORA --peers PYTHON [--only TABLE...] [--write docs/speed.md]

PYTHON is that of an environment with jieba, JATE and its two spaCy models. The exit status is 1 if
a target is missed.
"""

import argparse
import json
import os
import platform
import re
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from speed_features import DEFAULT, FEATURES, FILES, LINK_ANALYSIS, PDF, PKUSEG, Feature, method
from speed_process import Command, Cost, compare, run
from speed_texts import documents_of

HERE = Path(__file__).resolve().parent
GRAPHTERM = [sys.executable, "-m", "graphterm"]
PEERS = {"extract_tags": "jieba `extract_tags`", "textrank": "jieba `textrank`", "jate": "JATE 3"}
# How many times faster than each peer graphterm is to be.
TARGETS = {
    "zh-law-large": {"extract_tags": 2},
    "zh-med-cmeee": {"textrank": 5, "jate": 20},
    "zh-it-scicn": {"textrank": 2},
    "en-acter-corruption": {"jate": 5},
    "en-acter-wind": {"jate": 5},
    "en-acl-rd-tec": {"jate": 5},
}
MOST_MEGABYTES = 2000
SIZES = (160_000, 1_600_000, 5_000_000, 16_000_000)
MOST_GROWTH = 11  # for ten times the text
SHAPES = {
    "one document of 16M characters": "huge-16000000.txt",
    "100,000 records of 40 characters": "tiny-records-4400000.jsonl",
    "100,000 files of 40 characters": "tiny-files-4400000",
    "4M characters, each document one sentence": "long-sentences-4000000.jsonl",
    "3.4M characters in one line, with no punctuation": "unbroken-4000000.txt",
    "8M characters of English (the corpora ten times)": "english-8000000.jsonl",
}
FEATURE_SIZES = (100_000, 1_000_000)

Rows = Iterator[list[object]]  # the first is the heading


@dataclass
class Benchmark:
    """Each of the `TABLES` is a method."""

    corpora: Path
    folder: Path
    peers_python: str | None
    repeat: int
    missed: list[str] = field(default_factory=list)

    def peers(self) -> Rows:
        yield ["corpus", "graphterm", "peer", "its run", "graphterm is faster by", "target"]
        for peer in ("textrank", "jate"):  # so that no timed run compiles or caches anything
            run(self._peer(peer, "zh", HERE.parent / "graphterm" / "sample" / "zh"), self.folder)
        for corpus, targets in TARGETS.items():
            source = documents_of(self.corpora, corpus)
            others = [self._peer(peer, corpus[:2], source) for peer in targets]
            own, *costs = self._compare(_extract(source), *others)
            for (peer, target), cost in zip(targets.items(), costs, strict=True):
                ratio = cost.seconds / own.seconds
                met = ratio >= target and own.megabytes <= MOST_MEGABYTES
                verdict = self._verdict(f"{corpus} beside {peer}", f"{target}×", met)
                yield [corpus, own, PEERS[peer], cost, f"{ratio:.2f}×", verdict]

    def start(self) -> Rows:
        yield ["command", "run"]
        for line in ("--help", "extract --help", "extract --sample", "extract --sample en"):
            yield [f"`graphterm {line}`", *self._compare([*GRAPHTERM, *line.split()])]

    def stages(self) -> Rows:
        corpora = ("en-acter-wind", "zh-it-scicn", "zh-med-cmeee", "zh-law-large")
        yield ["stage", *corpora]
        script = [sys.executable, HERE / "speed_stages.py"]
        commands = [[*script, documents_of(self.corpora, name), "terms.csv"] for name in corpora]
        runs = [json.loads(run(command, self.folder).printed) for command in commands]
        for stage in runs[0]:
            yield [stage, *(Cost(*stages[stage]) for stages in runs)]

    def growth(self) -> Rows:
        yield ["characters", "run", "time against a tenth of the text", "target"]
        commands = [_extract(self._input(f"records-{size}.jsonl")) for size in SIZES]
        costs = dict(zip(SIZES, self._compare(*commands), strict=True))
        for size, cost in costs.items():
            if tenth := costs.get(size // 10):
                ratio = cost.seconds / tenth.seconds
                verdict = self._verdict(
                    f"growth to {size:,}", f"{MOST_GROWTH}×", ratio <= MOST_GROWTH
                )
                yield [f"{size:,}", cost, f"{ratio:.1f}×", verdict]
            else:
                yield [f"{size:,}", cost, "", ""]

    def shapes(self) -> Rows:
        yield ["input", "default method", "`cc+cs+cd`"]
        for shape, name in SHAPES.items():
            default = _extract(self._input(name))
            yield [shape, *self._compare(default, [*default, "--method", "cc+cs+cd"], repeat=1)]

    def jobs(self) -> Rows:
        yield ["work", "characters", "`--jobs 1`", "default"]
        for feature, size in (
            (DEFAULT, 16_000_000),
            (method("cc+cs+cd"), 5_000_000),
            (LINK_ANALYSIS, 1_000_000),
            (PDF, 1_000_000),
            (PKUSEG, 1_000_000),
        ):
            command = self._commands(feature, size)[0]
            costs = self._compare([*command, "--jobs", "1"], command, repeat=1)
            yield [feature.name, f"{size:,}", *costs]

    def features(self) -> Rows:
        ways = ("command", "Python")
        yield ["feature", *(f"{size:,}: {way}" for size in FEATURE_SIZES for way in ways)]
        for feature in FEATURES:
            cells = []
            for size in FEATURE_SIZES:
                folder = self.folder / str(size)
                folder.mkdir(exist_ok=True)
                for name, text in FILES.items():
                    (folder / name).write_text(text, "utf-8")
                cells += [run(one, folder) if one else "" for one in self._commands(feature, size)]
            yield [feature.name, *cells]

    def _commands(self, feature: Feature, size: int) -> tuple[Command, Command]:
        """The feature through the command and through Python; empty where it has no such way."""
        names = {
            "input": self._input(feature.input.format(size)),
            "lexicon": self.corpora / "lexicons" / "thuocl-law.txt",
        }
        words = [word.format(**names) for word in (feature.command or "").split()]
        code = f"from graphterm import {_names_in(feature.python)}; {feature.python}"
        python = [sys.executable, "-c", code.format(**names)] if feature.python else []
        return words and [*GRAPHTERM, *words], python

    def _input(self, name: str) -> Path:
        # In another process, since a child's peak memory starts at that of its parent.
        if not (self.folder / name).exists():
            run([sys.executable, HERE / "speed_inputs.py", self.corpora, name], self.folder)
        return self.folder / name

    def _peer(self, peer: str, language: str, source: Path) -> Command:
        return [self.peers_python, HERE / "speed_peers.py", peer, language, source, "peer.tsv"]

    def _compare(self, *commands: Command, repeat: int | None = None) -> list[Cost]:
        return compare(commands, self.folder, repeat or self.repeat)

    def _verdict(self, what: str, target: str, met: bool) -> str:
        self.missed += [what] * (not met)
        return target if met else f"{target}, **missed**"


TABLES = ("peers", "start", "stages", "growth", "shapes", "jobs", "features")


def _extract(source: Path) -> list[str | Path]:
    return [*GRAPHTERM, "extract", source, "-o", "terms.csv"]


def _names_in(code: str | None) -> str:
    """Only the functions that the code calls, since importing one loads its libraries."""
    names = ("extract", "learn_delimiters", "write_graph", "draw", "evaluate", "experiment")
    return ", ".join(name for name in names if f"{name}(" in (code or ""))


def _machine() -> str:
    about = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    model = re.search(r"model name\s*: (.+)", about)
    return (
        f"Measured on {os.cpu_count()} cores of {model[1] if model else platform.machine()}, with "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, {platform.system()} and "
        f"Python {platform.python_version()}."
    )


def _printed(rows: Rows) -> str:
    """Print each row as it is measured, and return the table."""
    heading, lines = next(rows), []
    for row in chain([heading, ["---"] * len(heading)], rows):
        lines.append(f"| {' | '.join(map(str, row))} |")
        print(lines[-1], flush=True)
    return "\n".join(lines)


def _write(page: Path, name: str, content: str) -> None:
    """Replace what stands between the page's `<!-- name -->` and the next `<!-- end -->`."""
    before, mark, rest = page.read_text("utf-8").partition(f"<!-- {name} -->\n")
    _, end, after = rest.partition("<!-- end -->")
    if not end:
        sys.exit(f"{page} has no place for the table {name}")
    page.write_text(f"{before}{mark}\n{content}\n\n{end}{after}", "utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--peers", metavar="PYTHON", help="needed for the table `peers`")
    parser.add_argument("--only", nargs="+", choices=TABLES, default=TABLES)
    parser.add_argument("--repeat", type=int, default=3, help="runs for a median (default: 3)")
    parser.add_argument("--write", type=Path, metavar="PAGE", help="put the tables into this page")
    arguments = parser.parse_args()
    peers = shutil.which(arguments.peers or "")
    if "peers" in arguments.only and not peers:
        parser.error("--peers must name the peers' Python; docs/speed.md shows how to install them")
    print(_machine())
    with TemporaryDirectory() as scratch:
        folder, peers = Path(scratch), peers and str(Path(peers).absolute())
        benchmark = Benchmark(arguments.corpora.resolve(), folder, peers, arguments.repeat)
        run([*GRAPHTERM, "extract", "--sample"], folder)  # compiles what the timed runs import
        for name in arguments.only:
            print(f"\n## {name}\n")
            table = _printed(getattr(benchmark, name)())
            if arguments.write and name != "features":  # that one is for finding what is slow
                _write(arguments.write, "machine", _machine())
                _write(arguments.write, name, table)
    if benchmark.missed:
        print("\nmissed:", "; ".join(benchmark.missed))
    return int(bool(benchmark.missed))


if __name__ == "__main__":
    sys.exit(main())
