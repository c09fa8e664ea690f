"""How many of the terms that a corpus defines get their definition.

    python benchmarks/definitions.py CORPORA DEFT [--sample 100]

DEFT is a folder with `docs.jsonl`, and `gold.tsv` with a document, a term and its definition.
"""

import argparse
import csv
import re
import warnings
from collections import defaultdict
from pathlib import Path

import pandas as pd

import graphterm

STATUTES = ("zh-law-civil", "zh-law-economic")
# Cruder than graphterm's patterns and apart from them: whatever stands before 是指 in its clause.
BEFORE_CUE = re.compile(r"([^\s，。；：]+)，?是指([^\n。；]{0,8})")
AROUND_TERM = re.compile(r"^.*所称的?|^（\w+）|（.*）$|[“”]")


def defined_in_statutes(folder: Path) -> dict[str, list[str]]:
    """Each term, and how its definitions begin."""
    defined = defaultdict(list)
    for path in sorted(folder.iterdir()):
        for before, after in BEFORE_CUE.findall(path.read_text("utf-8")):
            defined[AROUND_TERM.sub("", before)].append("是指" + after)
    return defined


def defined_in_deft(path: Path) -> dict[str, list[str]]:
    defined = defaultdict(list)
    with path.open(encoding="utf-8") as file:
        for _, term, definition in csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            defined[re.sub(r"^(?:the|an?) ", "", term.lower())].append(definition)
    return defined


def letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def shares(terms: pd.DataFrame, defined: dict[str, list[str]]) -> dict[str, float]:
    """The shares of the defined terms with a row, a definition, and the very one that is marked."""
    rows = zip(terms["term"], terms["variants"], terms["definition"], strict=True)
    given = {letters(s): quote for term, more, quote in rows for s in (term, *more.split("|"))}
    quotes = {term: given.get(letters(term)) for term in defined}
    marked = [any(letters(d) in letters(quotes[t] or "") for d in defined[t]) for t in defined]
    return {
        "listed": sum(quote is not None for quote in quotes.values()) / len(defined),
        "with a definition": sum(map(bool, quotes.values())) / len(defined),
        "with the marked one": sum(marked) / len(defined),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("deft", type=Path)
    parser.add_argument("--sample", type=int, default=0, help="print so many of each, to read")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    folders = {name: arguments.corpora / name / "docs" for name in STATUTES}
    corpora = {name: (folder, defined_in_statutes(folder)) for name, folder in folders.items()}
    deft = arguments.deft
    corpora[deft.name] = deft / "docs.jsonl", defined_in_deft(deft / "gold.tsv")

    figures = {}
    for name, (documents, defined) in corpora.items():
        result = graphterm.extract(documents)
        runs = {"default": result, "accepted": result.rescore(accept=list(defined))}
        for run, one in runs.items():
            figures[name, len(defined), run] = shares(one.terms, defined)
        given = result.terms.query("definition != ''")
        for row in given.sample(min(arguments.sample, len(given)), random_state=2).itertuples():
            print(row.term, row.definition, sep="\t")
    print(pd.DataFrame(figures).T.round(3).to_string())


if __name__ == "__main__":
    main()
