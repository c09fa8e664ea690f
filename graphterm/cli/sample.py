"""`graphterm sample`: a workbook in which judges mark a blind sample of some rankings."""

import argparse
import sys

_EXAMPLES = """\
example:
  graphterm extract papers/ --method ftl -o ftl.csv
  graphterm extract papers/ --method cd -o cd.csv
  graphterm sample ftl.csv cd.csv -o sheet.xlsx

Two judges each type 1 (a term) or 0 in their own column. Then

  graphterm evaluate sheet.xlsx

gives each ranking's precision and recall, and lists the rows on which the
judges differ. Settle those in the column `decision`, and run it again.
"""


def register(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "sample",
        help="draw a blind sample of rankings for two judges",
        description="Draw one term in ten from each ranking into a workbook for two judges:\n"
        "pooled, scrambled, and with the rankings' names hidden.",
        epilog=_EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("rankings", nargs="+", metavar="RANKING", help="a term table or list, best first")
    add("-o", "--output", required=True, metavar="FILE.xlsx", help="the workbook to write")
    add(
        "--top",
        type=_depth,
        default=5000,
        metavar="N|all",
        help="how far down each ranking to sample (default: %(default)s)",
    )
    add("--every", type=int, default=10, metavar="N", help="draw one term in N (default: 10)")
    add("--random-state", type=int, default=0, metavar="N", help="seeds the draw (default: 0)")
    add("--encoding", metavar="NAME", help="of the text files (default: detected)")
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> None:
    from graphterm.corpus import read_examples
    from graphterm.evaluation.rankings import named, read_list
    from graphterm.evaluation.sampling import draw_sample
    from graphterm.evaluation.sheet import check_new_sheet, write_sheet

    check_new_sheet(arguments.output)
    rankings, examples = {}, {}
    for name, path in sorted(named(arguments.rankings).items()):
        rankings[name] = read_list(path, encoding=arguments.encoding, variants=False)
        examples.update(read_examples(path, encoding=arguments.encoding))
    sample = draw_sample(
        rankings,
        examples=examples,
        top=arguments.top,
        every=arguments.every,
        random_state=arguments.random_state,
    )
    write_sheet(sample, arguments.output)
    print(f"Wrote {len(sample):,} terms to judge to {arguments.output}", file=sys.stderr)


def _depth(text: str) -> int | None:
    if text.lower() == "all":
        return None
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"expected a number or 'all', not {text!r}")
    return int(text)
