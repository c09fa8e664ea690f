import gzip
import io
import os
import subprocess
import sys
import warnings

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from graphterm import GraphtermError, GraphtermWarning
from graphterm.corpus import read_documents, read_labels, read_terms
from graphterm.corpus.formats import SUFFIXES

pytestmark = pytest.mark.filterwarnings("error::graphterm.GraphtermWarning")

TEXT = "叶片装在轮毂上。"


def names(*inputs, **options):
    return [document.name for document in read_documents(inputs, **options)]


def test_a_folder_is_read_in_depth_without_hidden_and_lock_files(save, tmp_path):
    for name in (
        "b.txt",
        "sub/b.txt",
        "A.MD",
        ".hidden.txt",
        ".git/c.txt",
        "~$d.docx",
        "Thumbs.db",
    ):
        save(name, TEXT)
    save("c.html.gz", gzip.compress(f"<p>{TEXT}".encode()))
    documents = read_documents([tmp_path])
    assert [d.name for d in documents] == ["A.MD", "b.txt", "c.html.gz", "sub/b.txt"]
    assert {d.text for d in documents} == {TEXT}


def test_namesakes_are_two_documents_and_one_file_is_one(save, tmp_path):
    one, other = save("x/a.txt", TEXT), save("y/a.txt", TEXT)
    assert names(one, other) == names(other.parent, one.parent, one) == ["x/a.txt", "y/a.txt"]


@pytest.mark.skipif(os.name != "posix", reason="links and pipes")
def test_a_circle_of_links_and_a_pipe_do_not_block(save, tmp_path):
    save("a.txt", TEXT)
    (tmp_path / "again").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "pipe.txt")
    with pytest.warns(GraphtermWarning, match=r"pipe\.txt \(not a regular file"):
        assert names(tmp_path) == ["a.txt"]


def test_unusable_files_are_listed_with_their_causes(save, tmp_path):
    save("a.txt", TEXT), save("b.doc", "x"), save("c.txt", " \n")
    with pytest.warns(GraphtermWarning, match=r"b\.doc \(.*save it as DOCX\); .*c\.txt \(no text"):
        assert names(tmp_path) == ["a.txt"]


def test_a_broken_file_stops_the_run_unless_skipped(save, tmp_path):
    save("a.txt", TEXT), save("b.txt.gz", gzip.compress(TEXT.encode())[:-9])
    with pytest.raises(GraphtermError, match=r"b\.txt\.gz: damaged.*--skip-broken"):
        names(tmp_path)
    with pytest.warns(GraphtermWarning, match=r"b\.txt\.gz \(damaged"):
        assert names(tmp_path, skip_broken=True) == ["a.txt"]


def test_nothing_to_read(tmp_path):
    with pytest.raises(GraphtermError, match="no text in"):
        names(tmp_path)
    with pytest.raises(GraphtermError, match="absent: no such file"):
        names(tmp_path / "absent")


@pytest.mark.parametrize("piped", [TEXT, f'{{"text": "{TEXT}"}}\n', f"<html><p>{TEXT}"])
def test_standard_input(monkeypatch, piped):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode("gbk"))))
    assert [document.text for document in read_documents(["-"])] == [TEXT]


def test_no_library_is_imported_for_plain_files(save, tmp_path):
    save("a.txt", TEXT), save("b.jsonl", f'{{"text": "{TEXT}"}}'), save("c.csv", f"text\n{TEXT}")
    code = "import sys, graphterm.corpus as c; c.read_documents(sys.argv[1:]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True).split()
    assert "graphterm.corpus.inputs" in loaded
    assert not {"chardet", "docx", "lxml", "markdown_it", "openpyxl", "pypdfium2"} & set(loaded)


PIECES = [
    *',;\t\n"{}[]:<>`$\0',
    "term",
    "text",
    '"text"',
    '"id"',
    "label",
    "1",
    "叶片",
    "<p>",
    "\ufeff",
]
CONTENTS = st.binary() | st.lists(st.sampled_from(PIECES)).map(lambda p: "".join(p).encode())


@pytest.mark.parametrize("suffix", [*SUFFIXES, ".tbx"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(CONTENTS)
def test_any_bytes_are_read_or_refused_in_one_line(save, suffix, data):
    path = save(f"any{suffix}", data)
    for reader in (names, read_terms, read_labels):
        with warnings.catch_warnings(action="ignore"):
            try:
                reader(path)
            except GraphtermError as error:
                assert path.name in str(error)
                assert "\n" not in str(error)
