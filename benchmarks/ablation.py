"""What each part of `combined` adds, on each corpus under a model fitted without it.

python benchmarks/ablation.py CORPORA
"""

import argparse

import pandas as pd
from corpora import add_arguments, held_out

from graphterm.api.analysis import reanalyse
from graphterm.api.result import Result
from graphterm.combined.parameters import PARAMETERS

WHOLE = "all of it"
POWERS = (0.1, 0.2, 0.3, 0.4)
USUAL = PARAMETERS.exponents
RUNS = {
    WHOLE: USUAL,
    **{f"no {name}": {**USUAL, name: 0} for name in USUAL},
    "frequency^0.2 for cc and cs": {"relevance": USUAL["relevance"], "frequency": 0.2},
    "no graphs": {},
    **{f"no graphs, frequency^{power}": {"frequency": power} for power in POWERS},
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    add_arguments(parser)
    table = pd.DataFrame(index=list(RUNS))
    for corpus, weights in held_out(parser.parse_args()):
        for name, exponents in RUNS.items():
            settings = corpus.study.settings.changed({"weights": weights, "exponents": exponents})
            result = Result(reanalyse(corpus.study, settings))
            table.loc[name, corpus.name] = corpus.figures(result.ranking, result.ranked)["AP"]
    table["mean"] = table.mean(axis="columns")
    changes = (table - table.loc[WHOLE]).map("{:+.3f}".format)
    changes.loc[WHOLE] = table.loc[WHOLE].map("{:.3f}".format)
    print(changes.T.to_string())


if __name__ == "__main__":
    main()
