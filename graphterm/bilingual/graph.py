"""The bipartite graph of Chinese and English candidates, which networkx scores and matches."""

import networkx as nx
import numpy as np
import pandas as pd
from scipy.special import expit

from graphterm.arrays import Array
from graphterm.bilingual.bitext import Side
from graphterm.bilingual.confidence import TRUSTED, confidence
from graphterm.bilingual.known import keys_of
from graphterm.bilingual.matching import best_matching
from graphterm.bilingual.renderings import Renderings
from graphterm.candidates.spellings import spellings
from graphterm.candidates.table import Candidates
from graphterm.languages.characters import has_han

_DAMPING = 0.5  # in BiRank: a term's partners count as much as it does itself
_RIVAL = 0.1  # an edge with less affinity than this is no rival for a partner
# The columns of an edge, and their values where its kind of evidence has none.
_BLANK = {
    "zh": 0,
    "en": -1,
    "en_candidate": -1,
    "text": "",
    "variants": "",
    "abbreviation": "",
    "en_frequency": 0,
    "en_termhood": 0.5,
    "weight": 0.0,
    "clear": 0,
    "returned": 0.0,
    "matched": False,
    "confidence": 0.0,
    "evidence": "",
}


def strings(candidates: Candidates, numbers: Array) -> pd.DataFrame:
    """The `term`, `variants` and `frequency` of some candidates, indexed by their numbers."""
    keep = np.zeros(len(candidates), dtype=bool)
    keep[numbers] = True
    if not keep.any():
        return pd.DataFrame({"term": "", "variants": "", "frequency": 0}, index=np.zeros(0, int))
    table = spellings(candidates.subset(keep)).assign(frequency=candidates.frequency[keep])
    return table.set_axis(np.flatnonzero(keep))


def aligned_edges(zh: Side, en: Side, found: Renderings) -> pd.DataFrame:
    """The edges that the alignment gives, with the English as `text`, and their `confidence`."""
    edges, english = found.edges, found.english
    short = edges["abbreviation"].to_numpy()
    table = strings(english, np.append(edges["en"], short[short >= 0]))
    own = en.candidates.locate(english.fingerprint[edges["en"]])
    edges = edges.assign(
        text=table["term"].loc[edges["en"]].to_numpy(),
        variants=table["variants"].loc[edges["en"]].to_numpy(),
        abbreviation=table["term"].reindex(short, fill_value="").to_numpy(),
        en_frequency=english.frequency[edges["en"]] + english.frequency[short] * (short >= 0),
        en_candidate=own,
        en_termhood=np.append(expit(en.score), 0)[own],
        zh_probability=zh.probability[edges["zh"]],
        en_probability=np.append(en.probability, 0)[own],
    )
    is_barred = np.append(en.is_barred, False)[own] | edges["text"].map(has_han).astype(bool)
    edges = edges[~is_barred].reset_index(drop=True)
    strength = edges["weight"] * edges["fit"]
    edges["returned"] = strength / strength.groupby(edges["en"]).transform("sum")
    affinity = edges["fit"] * np.sqrt(edges["share"] * edges["returned"])
    rivals = edges[affinity >= _RIVAL]
    graph: nx.Graph = nx.Graph()
    graph.add_weighted_edges_from(
        zip(rivals["zh"], ~rivals["en"], affinity[rivals.index], strict=True)
    )
    matched = [(chinese, ~other) for other, chinese in best_matching(graph)]
    edges["matched"] = pd.MultiIndex.from_frame(edges[["zh", "en"]]).isin(matched)
    return edges.assign(confidence=confidence(edges), evidence="alignment")


def merged_edges(*sources: pd.DataFrame) -> pd.DataFrame:
    """One edge for each pair, from the tables of several kinds of evidence, the best spelt first.

    Each has `zh`, `text`, `confidence` and `evidence`. Their chances of being wrong multiply.
    """
    edges = pd.concat([pd.DataFrame(columns=list(_BLANK)), *sources], ignore_index=True)
    edges = edges.assign(key=keys_of(edges["text"]))
    edges["doubt"] = 1 - edges["confidence"].astype(float)
    edges["abbreviation"] = edges["abbreviation"].replace("", None)
    for shared in ("text", "variants", "en_frequency", "en_termhood", "en_candidate"):
        edges[shared] = edges.groupby("key")[shared].transform("first")
    pairs = edges.groupby(["zh", "key"], sort=False)
    merged = pairs[list(_BLANK)].first().reset_index(drop=True)
    merged["confidence"] = (1 - pairs["doubt"].prod()).round(3).to_numpy()
    kinds = (edges["evidence"].astype(object) + "|").groupby(pairs.ngroup()).sum()
    merged["evidence"] = kinds.str.removesuffix("|")
    merged = merged.fillna(_BLANK).astype({name: type(blank) for name, blank in _BLANK.items()})
    # The main rendering is the user's, or else one that is both sure and often used.
    merit = merged["weight"].clip(lower=1) * merged["confidence"] / (1.001 - merged["confidence"])
    is_trusted = merged["confidence"] >= TRUSTED
    is_approved = merged["evidence"].str.contains("termbase")
    order = np.lexsort((merged["text"], -merit, ~is_trusted, ~is_approved, merged["zh"]))
    return merged.iloc[order].reset_index(drop=True)


def pair_graph(zh: Side, edges: pd.DataFrame, terms: pd.DataFrame) -> nx.Graph:
    """The graph of some edges, in which BiRank has given every node a `score`.

    A node starts from how like a term it is in its own language, and gains from its partners: what
    translates a term is likely to be one.
    """
    graph: nx.Graph = nx.Graph()
    chinese = terms.assign(termhood=expit(zh.score[terms.index]))
    english = edges.drop_duplicates("text").rename(columns=lambda name: name.removeprefix("en_"))
    termhood = []
    for part, (language, names, nodes) in enumerate(
        [("zh", chinese["term"], chinese), ("en", english["text"], english)]
    ):
        graph.add_nodes_from(
            (name, {"bipartite": part, "language": language, "frequency": frequency})
            for name, frequency in zip(names, nodes["frequency"].tolist(), strict=True)
        )
        termhood.append(dict(zip(names, nodes["termhood"], strict=True)))
    attributes = edges[["confidence", "matched", "evidence"]].assign(uses=edges["weight"].round(1))
    records: list = attributes.rename(columns={"confidence": "weight"}).to_dict("records")
    graph.add_edges_from(zip(terms["term"].loc[edges["zh"]], edges["text"], records, strict=True))
    if len(edges):
        scores = nx.bipartite.birank(
            graph,
            list(termhood[0]),
            alpha=_DAMPING,
            beta=_DAMPING,
            top_personalization=termhood[0],
            bottom_personalization=termhood[1],
            tol=1e-12,
        )
        nx.set_node_attributes(graph, {node: round(s, 6) for node, s in scores.items()}, "score")
    return graph
