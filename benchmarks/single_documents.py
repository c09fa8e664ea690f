"""How the default method does on one document of a few pages, the commonest job of all.

python benchmarks/single_documents.py

The documents and their model-labelled lists are in labels/short. No model is fitted on them.
Names count as right, and case and number are ignored.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

import graphterm
from graphterm.languages.vocabulary import list_forms, variant_key

DOCUMENTS = Path(__file__).parents[1] / "labels" / "short"


def keys(strings: pd.Series) -> list[str]:
    return [variant_key(form) for form in list_forms(strings)]


def measure(document: Path, weights: Path | None) -> dict[str, float]:
    gold = set(keys(pd.read_csv(document.with_suffix(".tsv"), sep="\t", quoting=3)["string"]))
    result = graphterm.extract(document, weights=weights)
    hits = np.isin(keys(result.rescore(top="all").terms["term"]), list(gold))
    places, listed = np.flatnonzero(hits) + 1, np.isin(keys(result.terms["term"]), list(gold))
    return {
        "AP": np.sum(np.arange(1, len(places) + 1) / places) / len(gold),
        "rows": len(listed),
        "precision": listed.mean(),
        "recall": listed.sum() / len(gold),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--weights", type=Path, help="another file of weights")
    weights = parser.parse_args().weights
    table = pd.DataFrame(
        {path.stem: measure(path, weights) for path in sorted(DOCUMENTS.glob("*.txt"))}
    ).T
    table.loc["mean"] = table.mean()
    print(table.round(3).to_string())


if __name__ == "__main__":
    main()
