"""`graphterm evaluate`: score rankings against a gold list, or read a judges' workbook."""

import argparse
import json
from collections.abc import Mapping
from typing import Any

from graphterm.errors import GraphtermError

_UNDECIDED_SHOWN = 20

_EXAMPLES = """\
examples:
  graphterm evaluate terms.csv --gold gold.txt
      precision at 100 to 5,000 terms, F1, average precision (AP) and recall
  graphterm evaluate ftl.csv cd.csv --gold gold.txt --at 50 --at 200
      two rankings side by side, also with precision, recall and F at 50 and 200
  graphterm evaluate sheet.xlsx
      the judges' verdicts in a workbook from `graphterm sample`

Make a ranking with `--top all`: gold terms below its end count as missed.
"""


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "evaluate",
        help="score rankings against a gold list, or read a judges' workbook",
        description="Score rankings against a gold list, or read a judges' workbook.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("rankings", nargs="+", metavar="RANKING", help="a term table or list, best first")
    add("--gold", metavar="FILE", help="the right terms; leave it out to read a judges' workbook")
    add(
        "--at",
        type=int,
        action="append",
        default=[],
        metavar="N",
        help="also give precision, recall and F of the top N; may be repeated",
    )
    add("--json", action="store_true", help="print the figures as JSON")
    add(
        "--resamples",
        type=int,
        default=1000,
        metavar="N",
        help="for the 95%% bootstrap intervals; 0 for none (default: %(default)s)",
    )
    add("--random-state", type=int, default=0, metavar="N", help="seeds the bootstrap (default: 0)")
    add("--encoding", metavar="NAME", help="of the text files (default: detected)")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    if arguments.gold is not None:
        _score_against_gold(arguments)
    elif len(arguments.rankings) > 1 or not arguments.rankings[0].lower().endswith(".xlsx"):
        raise GraphtermError("give --gold FILE, or one .xlsx workbook from `graphterm sample`")
    elif arguments.at:
        raise GraphtermError("--at needs --gold; a sample's depth is set by `graphterm sample`")
    else:
        _read_verdicts(arguments)


def _score_against_gold(arguments: argparse.Namespace) -> None:
    from graphterm.evaluation.metrics import confidence_intervals, gold_keys, score, scored_keys
    from graphterm.evaluation.rankings import named, read_list
    from graphterm.export.cells import one_line

    gold = read_list(arguments.gold, encoding=arguments.encoding)
    gold_terms = len(gold_keys(gold, name=arguments.gold))
    results = {}
    for name, path in named(arguments.rankings).items():
        ranking = read_list(path, encoding=arguments.encoding)
        results[name] = {
            "terms": len(scored_keys(ranking)),
            "figures": score(ranking, gold, at=arguments.at),
            "intervals": confidence_intervals(
                ranking,
                gold,
                at=arguments.at,
                resamples=arguments.resamples,
                random_state=arguments.random_state,
            ),
        }
    if arguments.json:
        print(json.dumps({"gold_terms": gold_terms, "rankings": results}))
        return
    # A list that was cut short scores lower than its method, so the lengths belong to the figures.
    lengths = ", ".join(f"{result['terms']:,} in {name}" for name, result in results.items())
    print(f"Terms: {gold_terms:,} in the gold list, {one_line(lengths)}.")
    print("Places beyond a ranking's end count as wrong.\n")
    _print_figures(results)


def _read_verdicts(arguments: argparse.Namespace) -> None:
    from dataclasses import asdict

    import pandas as pd

    from graphterm.evaluation.judgements import judge
    from graphterm.evaluation.sheet import read_sheet
    from graphterm.export.terminal import print_table

    rows = read_sheet(arguments.rankings[0])
    result = judge(rows, resamples=arguments.resamples, random_state=arguments.random_state)
    if arguments.json:
        print(json.dumps(asdict(result)))
        return
    open_rows = len(result.undecided)
    print(f"{result.sampled - open_rows:,} of {result.sampled:,} sampled terms are decided.")
    if result.judged_by_both:
        kappa = "undefined" if result.kappa is None else f"{result.kappa:.2f}"
        print(
            f"The judges agree on {result.agreement:.1%} of the {result.judged_by_both:,} "
            f"that both judged; kappa is {kappa}."
        )
    if open_rows < result.sampled:
        print()
        _print_figures(asdict(result)["rankings"])
    if open_rows:
        print(f"\nStill to decide, and left out of the figures: {open_rows:,}")
        shown = pd.DataFrame(result.undecided[:_UNDECIDED_SHOWN]).astype({"row": "Int64"})
        print_table(shown)
        if open_rows > _UNDECIDED_SHOWN:
            print(f"and {open_rows - _UNDECIDED_SHOWN:,} more; --json lists them all")


def _print_figures(results: Mapping[str, Mapping[str, Any]]) -> None:
    """A row for each measure and ranking, so that the figures to compare stand together."""
    import pandas as pd

    from graphterm.export.terminal import print_table

    rows = []
    for measure in dict.fromkeys(m for result in results.values() for m in result["figures"]):
        for name, result in results.items():
            row = {"measure": measure, "ranking": name, "value": result["figures"].get(measure)}
            if interval := result["intervals"].get(measure):
                row["95% interval"] = "{:.4f} to {:.4f}".format(*interval)
            rows.append(row)
    print_table(pd.DataFrame(rows))
