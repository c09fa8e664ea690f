"""Measure `graphterm pairs`: its quality, its confidence, and its speed.

    python benchmarks/pairs.py quality SCORE_PAIRS.py CORPUS...
    python benchmarks/pairs.py calibrate CORPUS...
    python benchmarks/pairs.py speed CORPUS --eflomal PATH/eflomal-align
    python benchmarks/pairs.py growth CORPUS... --units 31250 125000 500000

A corpus is a folder with `zh/` and `en/`, and for `quality` with `gold.tsv`.
"""

import argparse
import random
import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict

import graphterm
from graphterm.bilingual.confidence import features
from graphterm.bilingual.graph import strings

LABELS = Path(__file__).parents[1] / "labels" / "pairs.tsv"
PAIRS = (sys.executable, "-m", "graphterm", "pairs", "--quiet")
# From a small process, because on Linux a child's peak memory starts at its parent's.
MEASURE = """import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
seconds, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(f"{used.ru_utime + used.ru_stime:.1f} s of CPU, {seconds:.1f} s, {used.ru_maxrss // 1000} MB")
"""


def pairs_of(corpus: Path) -> graphterm.Pairs:
    return graphterm.pairs([corpus / "zh", corpus / "en"])


def quality(arguments: argparse.Namespace) -> None:
    rule = runpy.run_path(str(arguments.rule))
    for corpus in arguments.corpora:
        table, gold = pairs_of(corpus).terms, rule["read_pairs"](corpus / "gold.tsv")
        print(corpus.name, rule["score_pairs"](zip(table["zh"], table["en"], strict=True), gold))


def calibrate(arguments: argparse.Namespace) -> None:
    """Fit the confidence to the labels, and check it on each corpus by a fit that never saw it."""
    labels, tables = pd.read_csv(LABELS, sep="\t", keep_default_na=False), []
    for corpus in arguments.corpora:
        glossary = pairs_of(corpus).glossary
        edges = glossary.aligned
        terms = strings(glossary.zh.candidates, edges["zh"])["term"].loc[edges["zh"]]
        own = labels[labels["corpus"] == corpus.name].rename(columns={"zh": "term", "en": "text"})
        tables.append(edges.assign(term=terms.to_numpy()).merge(own))
    table = pd.concat(tables, ignore_index=True)
    X, right = features(table).drop(columns="intercept"), table["right"]
    model = LogisticRegression(C=10, max_iter=1000).fit(X, right)
    weights = {"intercept": model.intercept_[0], **dict(zip(X, model.coef_[0], strict=True))}
    print(len(table), "pairs:", {name: round(float(w), 1) for name, w in weights.items()})
    unseen = cross_val_predict(
        model, X, right, groups=table["corpus"], cv=LeaveOneGroupOut(), method="predict_proba"
    )
    bands = pd.cut(unseen[:, 1], [0, 0.5, 0.7, 0.9, 1])
    print(right.groupby(bands).agg(["mean", "size"]).round(2))


def cost(*command: str | Path) -> str:
    measured = [sys.executable, "-c", MEASURE, *command]
    return subprocess.run(measured, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


def speed(arguments: argparse.Namespace) -> None:
    """The whole job, beside eflomal's word alignment of the same units, ready cut into words."""
    [corpus] = arguments.corpora
    with TemporaryDirectory() as name:
        folder = Path(name)
        print("graphterm:", cost(*PAIRS, corpus / "zh", corpus / "en", "-o", folder / "out.csv"))
        found = pairs_of(corpus)
        for language in ("zh", "en"):
            tokens = getattr(found, language).study.tokens
            words = np.array(tokens.vocabulary.keys, dtype=object)[tokens.word]
            units = zip(*getattr(found.glossary.bitext, language), strict=True)
            lines = (" ".join(" ".join(words[first : last + 1]).split()) for first, last in units)
            (folder / language).write_text("\n".join(lines) + "\n", encoding="utf-8")
        files = "-s", folder / "zh", "-t", folder / "en", "-f", folder / "f", "-r", folder / "r"
        print(f"eflomal, {len(found.units):,} units:", cost(arguments.eflomal, *files))


def growth(arguments: argparse.Namespace) -> None:
    """Memories in which each unit joins two short real ones, so that hardly any is a repeat."""
    units = pd.concat(pairs_of(corpus).units for corpus in arguments.corpora)
    units = units[units["zh"].str.len().between(6, 30) & units["zh"].str.contains("[一-鿿]")]
    short = list(zip(units["zh"].str.rstrip("。"), units["en"].str.rstrip("."), strict=True))
    choose = random.Random(0).choices
    for count in arguments.units:
        with TemporaryDirectory() as name:
            memory = Path(name) / "memory.tmx"
            with memory.open("w", encoding="utf-8") as file:
                file.write('<tmx version="1.4"><header srclang="en"/><body>\n')
                for _ in range(count):
                    zh, en = zip(*choose(short, k=2), strict=True)
                    file.write(
                        f'<tu><tuv xml:lang="zh"><seg>{escape("，".join(zh))}。</seg></tuv>'
                        f'<tuv xml:lang="en"><seg>{escape(", ".join(en))}.</seg></tuv></tu>\n'
                    )
                file.write("</body></tmx>\n")
            size = f"{count:,} units, {memory.stat().st_size / 1e6:.0f} MB:"
            print(size, cost(*PAIRS, memory, "-o", Path(name) / "out.csv"), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    for run in (quality, calibrate, speed, growth):
        command = commands.add_parser(run.__name__)
        command.set_defaults(run=run)
        if run is quality:
            command.add_argument("rule", type=Path, help="the scoring script")
        command.add_argument("corpora", type=Path, nargs="+")
        if run is speed:
            command.add_argument("--eflomal", default="eflomal-align")
        if run is growth:
            command.add_argument("--units", type=int, nargs="+", default=[31_250, 125_000])
    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
