"""How many terms a reviewer finds in 1,000 verdicts, and how long ranking again takes.

python benchmarks/review.py CORPORA --only zh-education-eduner zh-med-cmeee

The reviewer judges the first 25 undecided rows by the gold list, and the list is ranked again, 40
times. Each corpus is under a model fitted without it.
"""

import argparse
import statistics
import time
from pathlib import Path

import pandas as pd
from corpora import Corpus, add_arguments, held_out

from graphterm.api.analysis import reanalyse
from graphterm.api.result import Result
from graphterm.evaluation.metrics import gold_keys, scored_keys

ROUNDS, ROWS = 40, 25


def review(corpus: Corpus, weights: Path) -> dict[str, float]:
    gold = gold_keys(corpus.gold)

    def judged(result: Result) -> list[tuple[str, bool]]:
        rows = zip(result.terms["term"], result.terms["variants"], strict=True)
        return [
            (term, any(key in gold for key in scored_keys([term, *variants.split("|")])))
            for term, variants in rows
        ]

    settings = corpus.study.settings.changed({"weights": weights, "top": 2 * ROUNDS * ROWS})
    start = time.perf_counter()
    result = Result(reanalyse(corpus.study, settings))
    first = time.perf_counter() - start
    fixed = sum(is_term for _, is_term in judged(result)[: ROUNDS * ROWS])
    verdicts: dict[str, bool] = {}
    seconds = []
    for _ in range(ROUNDS):
        verdicts.update([row for row in judged(result) if row[0] not in verdicts][:ROWS])
        accept = [term for term, is_term in verdicts.items() if is_term]
        start = time.perf_counter()
        result = result.rescore(accept=accept, reject=verdicts.keys() - accept)
        seconds.append(time.perf_counter() - start)
    return {
        "in a fixed list": fixed,
        "learning": sum(verdicts.values()),
        "first ranking, s": round(first, 2),
        "again, median s": round(statistics.median(seconds), 2),
        "again, most s": round(max(seconds), 2),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_arguments(parser)
    rows = {
        corpus.name: review(corpus, weights) for corpus, weights in held_out(parser.parse_args())
    }
    print(pd.DataFrame.from_dict(rows, orient="index").to_string())


if __name__ == "__main__":
    main()
