import pickle
import tempfile
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

import graphterm
from graphterm.corpus import read_documents, spool

ENDS = st.none() | st.integers(-12, 12)


@given(st.lists(st.text("a\n\r电😀\ud800\ufeff", min_size=1, max_size=9)), ENDS, ENDS)
def test_a_spooled_text_is_sliced_and_pickled_as_its_string(texts, start, stop):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spool, "CHARACTERS_IN_MEMORY", 0)
        kept = list(map(spool.Spool().keep, texts))
    assert not any(isinstance(text, str) for text in kept)
    assert [(len(t), t[start:stop]) for t in kept] == [(len(t), t[start:stop]) for t in texts]
    assert pickle.loads(pickle.dumps(kept)) == texts


def test_examples_and_contexts_do_not_depend_on_where_the_text_is(monkeypatch):
    def shown():
        result = graphterm.extract(graphterm.sample_corpus(), top="all")
        sentences = dict(result.sentence_graph(result.documents[-1]).nodes(data="text"))
        return result.terms.to_csv(), result.contexts("叶片").to_csv(), sentences

    in_memory = shown()
    monkeypatch.setattr(spool, "CHARACTERS_IN_MEMORY", 2000)
    assert shown() == in_memory


def test_reading_holds_a_batch_of_the_text_at_a_time(monkeypatch, write_files):
    folder = write_files({f"{n}.txt": f"Rotor {n} turns. " * 10_000 for n in range(100)})
    monkeypatch.setattr(spool, "CHARACTERS_IN_MEMORY", 0)
    tracemalloc.start()
    documents = read_documents([folder])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < sum(len(document.text) for document in documents) / 4


def test_a_temporary_folder_that_cannot_be_written_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setattr(spool, "CHARACTERS_IN_MEMORY", 0)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(graphterm.GraphtermError, match="set TMPDIR"):
        read_documents([graphterm.sample_corpus()], skip_broken=True)
