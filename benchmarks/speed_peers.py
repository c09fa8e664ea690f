"""A peer's whole job, in the peers' own environment: `speed_peers.py PEER LANGUAGE INPUT OUTPUT`.

Each peer runs with its default settings, and writes its whole ranking.
"""

import sys
from pathlib import Path

from speed_texts import read_texts


def by_jieba(function: str, source: Path) -> list[tuple[str, float]]:
    import jieba.analyse

    text = "\n".join(read_texts(source))
    return getattr(jieba.analyse, function)(text, topK=None, withWeight=True)


def by_jate(language: str, folder: str) -> list[tuple[str, float]]:
    import jate
    import spacy

    @spacy.Language.component("text_as_lemma")
    def text_as_lemma(document):
        for token in document:
            token.lemma_ = token.text
        return document

    # JATE tells terms apart by their lemmas, which the Chinese pipeline leaves empty.
    def load_with_lemmas(name, load=spacy.load):
        pipeline = load(name)
        pipeline.add_pipe("text_as_lemma")
        return pipeline

    if language == "zh":
        spacy.load = load_with_lemmas
    terms = jate.extract_corpus(folder, model=f"{language}_core_web_sm")
    return [(term.string, term.score) for term in terms]


def main(peer: str, language: str, source: str, output: str) -> None:
    terms = by_jate(language, source) if peer == "jate" else by_jieba(peer, Path(source))
    if not terms:
        sys.exit(f"{peer} found no terms in {source}")
    Path(output).write_text("".join(f"{term}\t{score}\n" for term, score in terms), "utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
