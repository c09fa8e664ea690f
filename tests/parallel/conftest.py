import pytest

import graphterm
from graphterm.corpus import inputs
from graphterm.graphs import documents
from graphterm.languages import tokenise


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    """So that the samples make many tasks in every stage."""
    monkeypatch.setattr(inputs, "_BATCH_BYTES", 3000)
    monkeypatch.setattr(tokenise, "BATCH_CHARACTERS", {"jieba": 1500, "pkuseg": 3000})
    monkeypatch.setattr(documents, "_BATCH_DOCUMENTS", 2)


@pytest.fixture
def corpus(tmp_path):
    """Both samples, as Markdown: a format that is worth parsing in other processes."""
    folder = tmp_path / "corpus"
    folder.mkdir()
    for language in ("zh", "en"):
        for path in graphterm.sample_corpus(language).glob("*.txt"):
            (folder / f"{path.stem}.md").write_bytes(path.read_bytes())
    return folder


@pytest.fixture
def written(corpus):
    """All that a run gives, as text: the terms, and the scores in each document."""

    def run(**settings):
        result = graphterm.extract(corpus, top="all", **settings)
        return result.terms.to_csv() + result.document_scores.to_csv()

    return run
