"""Fit the model that tells names from terms, and judge it on each corpus left out in turn.

    apt-get download debian-faq-zh-cn git-doc installation-guide-amd64    # on Debian 12
    for package in *.deb; do dpkg -x "$package" unpacked; done
    python benchmarks/fit_names.py CORPORA LABELLED unpacked [--write]

LABELLED is the folder that the scripts in labels/ build.
"""

import argparse
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from graphterm.api.extraction import read_study
from graphterm.api.fitting import corpus_folders, documents_in
from graphterm.candidates.listed import find
from graphterm.candidates.table import Candidates
from graphterm.combined.name_features import name_features
from graphterm.combined.names import INTERCEPT, WEIGHTS
from graphterm.corpus import read_terms
from graphterm.settings import Settings

LABELS = Path(__file__).parents[1] / "labels"
GIT_PAGES = """user-manual gittutorial gitglossary gitcore-tutorial gitworkflows giteveryday
    gitattributes githooks"""
MANUALS = {
    "en-git": [f"git-doc/{page}.html" for page in GIT_PAGES.split()],
    "en-installation": ["installation-guide-amd64/en/*.html"],
    "zh-faq": ["debian/FAQ/zh-cn/*.html"],
    "zh-installation": ["installation-guide-amd64/zh_CN/*.html"],
}
GOLD_WEIGHT = 0.2  # beside a label: the gold lists are far longer, and hold some names


@dataclass
class Source:
    name: str
    documents: list[Path]
    labels: pd.DataFrame
    gold: list[str] = field(default_factory=list)


def read_labels(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", quoting=3, keep_default_na=False)


def sources(corpora: Path, labelled: Path, unpacked: Path) -> Iterator[Source]:
    for path in sorted(LABELS.glob("*.tsv")):
        yield Source(path.stem, documents_in(labelled / path.stem), read_labels(path))
    for path in sorted(LABELS.glob("short/*.tsv")):
        yield Source(path.stem, [path.with_suffix(".txt")], read_labels(path))
    more = read_labels(LABELS / "names/labels.tsv")
    for name, patterns in MANUALS.items():
        pages = [page for one in patterns for page in (unpacked / "usr/share/doc").glob(one)]
        yield Source(name, sorted(pages), more[more["corpus"] == name])
    for name, folder in corpus_folders(corpora).items():
        # The legal lists come from a lexicon, in which the titles of laws are entries.
        gold = [] if name.startswith("zh-law-") else read_terms(folder / "gold.txt")
        labels = more[more["corpus"] == name]
        if gold or len(labels):
            yield Source(name, documents_in(folder), labels, gold)


def examples(source: Source) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The features of the labelled strings, and what is known of them."""
    tokens = read_study(source.documents, Settings()).tokens
    strings, label = source.labels["string"], source.labels["label"]
    lists = {kind: list(strings[label == kind]) for kind in ("name", "term")}
    lists["gold"] = source.gold
    everything = [string for some in lists.values() for string in some]
    candidates = Candidates.of(tokens, find(tokens, everything).spans)
    facts = pd.DataFrame(
        {kind: candidates.among(find(tokens, some).fingerprints) for kind, some in lists.items()}
    )
    weight = np.where(facts["name"] | facts["term"], 1, GOLD_WEIGHT)
    # A frequent string is likelier to be listed, so a mistake on it costs more.
    facts["weight"] = weight * np.log2(1 + candidates.frequency)
    features = pd.DataFrame(dict(name_features(candidates)), dtype=float)
    return features, facts.assign(corpus=source.name)


def fit(features: pd.DataFrame, facts: pd.DataFrame) -> LogisticRegression:
    model = LogisticRegression(C=3, solver="newton-cholesky")
    return model.fit(features, facts["name"], facts["weight"])


def held_out(features: pd.DataFrame, facts: pd.DataFrame) -> pd.DataFrame:
    """For each corpus, the shares of its names, terms and gold list that are called names."""
    rows = {}
    for corpus, own in facts.groupby("corpus"):
        model = fit(features.drop(own.index), facts.drop(own.index))
        called = pd.Series(model.predict(features.loc[own.index]), own.index)
        kinds = {"names": own["name"], "terms": own["term"] & ~own["name"], "gold": own["gold"]}
        rows[corpus] = {"labelled names": own["name"].sum()}
        rows[corpus] |= {f"% of {kind}": 100 * called[mask].mean() for kind, mask in kinds.items()}
    return pd.DataFrame(rows).T


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for folder in ("corpora", "labelled", "unpacked"):
        parser.add_argument(folder, type=Path)
    parser.add_argument("--write", action="store_true", help="replace the weights that ship")
    arguments = parser.parse_args()
    parts = map(examples, sources(arguments.corpora, arguments.labelled, arguments.unpacked))
    features, facts = (pd.concat(some, ignore_index=True) for some in zip(*parts, strict=True))
    features = features.fillna(0)  # a text in one script has none of the other's features
    print(held_out(features, facts).to_string(float_format="{:.1f}".format, na_rep=""))
    if arguments.write:
        model = fit(features, facts)
        weights = zip([INTERCEPT, *features], [*model.intercept_, *model.coef_[0]], strict=True)
        text = json.dumps({name: round(weight, 2) for name, weight in weights}, indent=1)
        WEIGHTS.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
