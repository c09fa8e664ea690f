"""What each part of `combined` adds, on each corpus under a model fitted without it.

python benchmarks/ablation.py CORPORA
"""

import argparse
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import fit
import pandas as pd
from corpora import UNSCORED, Corpus, labelled_corpora, training

from graphterm.candidates.table import Candidates
from graphterm.methods import combined
from graphterm.methods.ranking import Ranking

WHOLE = "all of it"
OF_NETWORK = ("word class", "keyness", "context", "bursts", "characters", "pair")
OF_CANDIDATES = ("boundaries", "frequency", "general language", "independence", "gloss")


def variants(corpus: Corpus, others: tuple[Corpus, ...]) -> Iterator[tuple[str, Ranking]]:
    study, gaps, model = corpus.study, corpus.marked.gaps, fit.fit(others)
    evidence = combined.gather(study, model.networks, gaps)
    yield WHOLE, combined.rank(study, model, evidence)
    for shares in (["adaptation"], ["pagerank"], ["hits"], ["pagerank", "hits"]):
        lesser = replace(model, shares=model.shares.drop(shares))
        yield f"no {', '.join(shares)}", combined.rank(study, lesser, evidence)
    with patch.object(combined, "centralities", _frequencies):
        for power in (0.2, 0.4, 0.6):
            counting = replace(model, shares=pd.Series({**model.shares, "frequency": power}))
            yield f"frequency^{power} for the graphs", combined.rank(study, counting, evidence)
    for family in OF_CANDIDATES:
        lesser = replace(model, candidates=fit.candidate_weights(others, without=family))
        yield f"candidates: no {family}", combined.rank(study, lesser, evidence)
    for family in OF_NETWORK:
        network = fit.network(others, corpus.language, without=family)
        seen = combined.gather(study, dict.fromkeys(model.networks, network), gaps)
        yield f"network: no {family}", combined.rank(study, model, seen)


def _frequencies(terms: Candidates, *_: object) -> pd.DataFrame:
    return pd.DataFrame({"frequency": terms.frequency})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", type=Path, help="a folder of folders with docs and gold.txt")
    corpora = labelled_corpora(parser.parse_args().corpora)
    table = pd.DataFrame(
        {
            corpus.name.rpartition("-")[2]: {
                name: corpus.figures(ranking, ranking.order())["AP"]
                for name, ranking in variants(corpus, training(corpora, without=corpus))
            }
            for corpus in corpora
            if corpus.name not in UNSCORED
        }
    )
    table["mean"] = table.mean(axis="columns")
    changes = (table - table.loc[WHOLE]).map("{:+.3f}".format)
    changes.loc[WHOLE] = table.loc[WHOLE].map("{:.3f}".format)
    print(changes.to_string())


if __name__ == "__main__":
    main()
