"""How `combined` and the papers' methods score, each corpus under a model fitted without it.

python benchmarks/quality.py CORPORA
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from corpora import Corpus, add_arguments, entries, held_out

from graphterm.api.analysis import reanalyse
from graphterm.api.result import Result
from graphterm.evaluation.metrics import gold_keys, scored_keys

OTHERS = ("ftl", "cc+cs+cd", "tf-idf", "c-value", "weirdness")


def measure(corpus: Corpus, weights: Path, others: list[str]) -> dict[str, float]:
    def result(**settings: object) -> Result:
        return Result(reanalyse(corpus.study, corpus.study.settings.changed(settings)))

    own = result(weights=weights)
    figures = corpus.figures(own.ranking, own.ranked)
    row = {"combined": figures["AP"]}
    for method in others:
        other = result(method=method)
        row[method] = corpus.figures(other.ranking, other.ranked)["AP"]
    row |= {name: figures[name] for name in ("P@100", "P@1000", "recall")}
    return row | (_cut_off(corpus, own) if corpus.is_complete else {})


def _cut_off(corpus: Corpus, result: Result) -> dict[str, float]:
    gold = gold_keys(corpus.gold)
    hits = [key in gold for key in scored_keys(entries(result.ranking, result.ranked))]
    f1 = 2 * np.cumsum(hits) / (np.arange(1, len(hits) + 1) + len(gold))
    listed = len(scored_keys(entries(result.ranking, result.listed)))
    return {"F1, default cut-off": f1[listed - 1], "F1, best cut-off": f1.max()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_arguments(parser)
    parser.add_argument("--methods", nargs="*", default=OTHERS, help="the methods to compare with")
    arguments = parser.parse_args()
    rows = {
        corpus.name: measure(corpus, weights, arguments.methods)
        for corpus, weights in held_out(arguments)
    }
    print("A method's column is its average precision; the other columns are of combined.")
    print(pd.DataFrame(rows).T.to_string(float_format="{:.3f}".format, na_rep=""))


if __name__ == "__main__":
    main()
