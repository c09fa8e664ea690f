"""The figures about fault-tolerant learning in docs/papers.md.

    python benchmarks/ftl.py CORPUS...           ranking, seeds, and the user's judgements
    python benchmarks/ftl.py --time CORPUS...    whole processes, beside jieba's TextRank

A corpus is a folder with gold.txt and either docs/ or docs.jsonl.
"""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from speed_process import Command, compare

import graphterm
from graphterm.candidates.listed import find
from graphterm.corpus import read_documents, read_terms
from graphterm.evaluation.metrics import gold_keys, score
from graphterm.languages.matching import comparable
from graphterm.methods.fault_tolerant import Pool

MEASURES = ("AP", "P@100", "P@5000", "recall")
VARIATIONS = {
    "no rounds": {"max_learned": 1},
    "literal seeds": {"literal_seeds": True},
    "cd": {"method": "cd"},
    "cc+cs+cd": {"method": "cc+cs+cd"},
}
JUDGED = 100
TIMED_RUNS = 3
TEXTRANK = """
import sys, jieba.analyse
print(*jieba.analyse.textrank(open(sys.argv[1], encoding="utf-8").read(), topK=5000), sep="\\n")
"""


def spellings(terms: pd.DataFrame) -> list[str]:
    return "|".join(terms["term"] + "|" + terms["variants"]).split("|")


def rankings(results: dict[str, graphterm.Result], gold: list[str]) -> dict[str, float]:
    lists = {name: spellings(result.terms) for name, result in results.items()}
    # The pool holds more of the gold terms than the chunks do, and that alone raises AP.
    chunks = set(map(comparable, lists["cd"]))
    lists["ftl, chunks only"] = [term for term in lists["ftl"] if comparable(term) in chunks]
    scores = {name: score(terms, gold) for name, terms in lists.items()}
    return {f"{name}: {key}": scores[name][key] for name in scores for key in MEASURES}


def seeds(name: str, result: graphterm.Result, gold: list[str]) -> dict[str, float]:
    """The share of the seeds that the gold list agrees with, as a mean over the two sets."""
    pool = Pool.of(result.study)
    is_term = pool.candidates.among(find(result.study.tokens, gold).fingerprints)
    chosen = pool.seeds(result.study).to_numpy()
    figures = {f"{name}: seeds dropped": float(result.learner.dropped_.sum())}
    verified = np.where(result.learner.dropped_, -1, chosen)
    for stage, labels in {"chosen": chosen, "verified": verified}.items():
        for kind, wanted in {"seeds": (0, 1), "positive seeds": (1,)}.items():
            shares = [np.mean((own == is_term)[np.isin(own, wanted)]) for own in labels.T]
            figures[f"{name}: {kind} right, {stage}"] = float(np.mean(shares))
    return figures


def judgements(result: graphterm.Result, gold: list[str]) -> dict[str, float]:
    """AP on the other terms, before and after the first terms and non-terms are judged."""
    terms, wanted = result.terms, gold_keys(gold)
    right = np.array(
        [
            any(comparable(spelling) in wanted for spelling in [term, *variants.split("|")])
            for term, variants in zip(terms["term"], terms["variants"], strict=True)
        ]
    )
    accept, reject = terms[right].head(JUDGED), terms[~right].head(JUDGED)
    judged = set(map(comparable, spellings(pd.concat([accept, reject]))))
    taught = result.rescore(accept=accept["term"], reject=reject["term"])

    def unjudged(strings: list[str]) -> list[str]:
        return [string for string in strings if comparable(string) not in judged]

    return {
        f"AP on other terms, {stage}": score(unjudged(spellings(table)), unjudged(gold))["AP"]
        for stage, table in {"before": terms, "after": taught.terms}.items()
    }


def times(documents: Path) -> dict[str, float]:
    """The median seconds of each command."""
    with TemporaryDirectory() as folder:
        text = Path(folder, "corpus.txt")
        text.write_text("\n".join(d.text for d in read_documents([documents])), encoding="utf-8")
        extract = [sys.executable, "-m", "graphterm", "extract", documents.resolve()]
        commands: dict[str, Command] = {
            "ftl": [*extract, "--method", "ftl", "-o", "-"],
            "jieba textrank": [sys.executable, "-c", TEXTRANK, text],
        }
        costs = compare(list(commands.values()), Path(folder), TIMED_RUNS)
    return {f"{name}: s": cost.seconds for name, cost in zip(commands, costs, strict=True)}


def measure(folder: Path, *, timed: bool) -> dict[str, float]:
    documents = next(folder.glob("docs*"))
    if timed:
        return times(documents)
    gold = read_terms(folder / "gold.txt")
    ftl = graphterm.extract(documents, method="ftl", top="all")
    results = {"ftl": ftl} | {name: ftl.rescore(**changes) for name, changes in VARIATIONS.items()}
    figures = rankings(results, gold)
    for name in ("ftl", "literal seeds"):
        figures |= seeds(name, results[name], gold)
    return figures | judgements(ftl, gold)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("corpora", nargs="+", type=Path, metavar="CORPUS")
    parser.add_argument("--time", action="store_true")
    arguments = parser.parse_args()
    figures = {folder.name: measure(folder, timed=arguments.time) for folder in arguments.corpora}
    print(pd.DataFrame(figures).round(3).to_string())


if __name__ == "__main__":
    main()
