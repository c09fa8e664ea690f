import errno
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from graphterm.errors import GraphtermError
from graphterm.termbase import Change, TermbaseFile, read_termbase

ACCEPT_MANY = """
import sys
from graphterm.termbase import Change, TermbaseFile
file = TermbaseFile(sys.argv[1])
for number in range(int(sys.argv[2])):
    file.update([Change(f"other {number}", {"status": "accepted"})])
    print(number, flush=True)
"""


def accept(term):
    return [Change(term, {"status": "accepted"})]


@pytest.fixture
def path(tmp_path):
    (tmp_path / "t.csv").write_text("term;status;id\nrotor;;007\n")
    return tmp_path / "t.csv"


def lines(path):
    return path.read_text("utf-8-sig").splitlines()


def test_a_new_file_has_the_usual_columns_and_an_old_one_is_left_alone(tmp_path, path):
    for file in (tmp_path / "new.csv", path):
        TermbaseFile(file).create()
    assert lines(tmp_path / "new.csv") == ["term,status,definition,translation,note"]
    assert path.read_text() == "term;status;id\nrotor;;007\n"


def test_an_edit_made_elsewhere_is_merged(path):
    file = TermbaseFile(path)
    assert file.read() is file.read()
    path.write_text("id;term;status\n1;hub;no\n007;rotor;\n")
    file.update(accept("rotors"))
    assert lines(path) == ["id;term;status", "1;hub;no", "007;rotor;accepted"]


def test_so_is_one_saved_during_the_update(path, monkeypatch):
    def save_once(descriptor):
        monkeypatch.undo()
        path.write_text("term;status;id\nrotor;;007\nhub;no;1\n")

    monkeypatch.setattr(os, "fsync", save_once)
    TermbaseFile(path).update(accept("rotor"))
    assert lines(path)[1:] == ["rotor;accepted;007", "hub;no;1"]


@pytest.mark.parametrize("halfway", ["", 'term;status\n"rot'])
def test_a_half_saved_file_is_not_replaced(path, halfway):
    file = TermbaseFile(path)
    file.read()
    path.write_text(halfway)
    with pytest.raises(GraphtermError, match=r"t\.csv: "):
        file.update(accept("hub"))
    assert path.read_text() == halfway


def test_a_full_disk_leaves_the_file_whole(path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = TermbaseFile(path)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(GraphtermError, match="No space left"):
        file.update(accept("hub"))
    assert path.read_text() == "term;status;id\nrotor;;007\n"
    assert file.read().terms("accepted") == []
    assert sorted(file.name for file in path.parent.iterdir()) == [".t.csv.lock", "t.csv"]


def test_threads_and_a_killed_process_lose_nothing(path):
    command = [sys.executable, "-c", ACCEPT_MANY, str(path), "100000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as other:
        try:
            saved = [other.stdout.readline() for _ in range(5)]
        finally:
            other.kill()
        saved += other.stdout.readlines()
    file, mine = TermbaseFile(path), [f"mine {number}" for number in range(20)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(file.update, map(accept, mine)))
    assert set(read_termbase(path).terms("accepted")) >= {
        *mine,
        *(f"other {int(n)}" for n in saved),
    }


def test_two_processes_lose_nothing(path):
    command = [sys.executable, "-c", ACCEPT_MANY, str(path), "30"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        for number in range(30):
            TermbaseFile(path).update(accept(f"mine {number}"))
        other.communicate()
    assert len(read_termbase(path).terms("accepted")) == 60


def test_a_workbook_is_never_rewritten(tmp_path):
    with pytest.raises(GraphtermError, match=r"only a \.csv"):
        TermbaseFile(tmp_path / "t.xlsx")


def test_a_verdict_stays_off_a_word_that_the_corpus_keeps_apart(path):
    file = TermbaseFile(path)
    file.special_keys = {"PET": "pet\x01"}
    file.update([*accept("PET"), Change("pets", {"status": "rejected"})])
    assert lines(path)[2:] == ["PET;accepted;", "pets;rejected;"]
