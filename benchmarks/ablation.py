"""What each part of `combined` adds, on each corpus under a model fitted without it.

python benchmarks/ablation.py CORPORA
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import pandas as pd
from corpora import Corpus, add_arguments, held_out

from graphterm.candidates.table import Candidates
from graphterm.combined.probability import load_model
from graphterm.methods import combined
from graphterm.methods.ranking import Ranking

WHOLE = "all of it"


def variants(corpus: Corpus, weights: Path) -> Iterator[tuple[str, Ranking]]:
    study, model = corpus.study, load_model(weights)
    evidence = combined.gather(study, model)
    yield WHOLE, combined.rank(study, model, evidence)
    for shares in (["adaptation"], ["pagerank"], ["hits"], ["pagerank", "hits"]):
        lesser = replace(model, shares=model.shares.drop(shares))
        yield f"no {', '.join(shares)}", combined.rank(study, lesser, evidence)
    with patch.object(combined, "centralities", _frequencies):
        for power in (0.2, 0.4, 0.6):
            counting = replace(model, shares=pd.Series({**model.shares, "frequency": power}))
            yield f"frequency^{power} for the graphs", combined.rank(study, counting, evidence)


def _frequencies(terms: Candidates, *_: object) -> pd.DataFrame:
    return pd.DataFrame({"frequency": terms.frequency})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_arguments(parser)
    table = pd.DataFrame(
        {
            corpus.name.rpartition("-")[2]: {
                name: corpus.figures(ranking, ranking.order())["AP"]
                for name, ranking in variants(corpus, weights)
            }
            for corpus, weights in held_out(parser.parse_args())
        }
    )
    table["mean"] = table.mean(axis="columns")
    changes = (table - table.loc[WHOLE]).map("{:+.3f}".format)
    changes.loc[WHOLE] = table.loc[WHOLE].map("{:.3f}".format)
    print(changes.to_string())


if __name__ == "__main__":
    main()
