import errno
import os
import stat
import subprocess
import sys

import pytest

from graphterm.errors import GraphtermError
from graphterm.export.files import check_writable, replacing, write_text


def test_the_old_file_stays_until_the_new_one_is_whole(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_text("old")
    with replacing(path) as temporary:
        temporary.write_text("new")
        assert temporary.suffix == ".csv"
        assert path.read_text() == "old"
    assert path.read_text() == "new"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("failure", "raised"),
    [
        (KeyboardInterrupt(), KeyboardInterrupt),
        (BrokenPipeError(), BrokenPipeError),
        (OSError(errno.ENOSPC, "No space left on device"), GraphtermError),
    ],
)
def test_a_failure_leaves_only_the_old_file(tmp_path, failure, raised):
    path = tmp_path / "terms.csv"
    path.write_text("old")
    with pytest.raises(raised), replacing(path) as temporary:
        temporary.write_text("half")
        raise failure
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_permissions_are_the_usual_ones_or_the_old_file_s(tmp_path):
    usual, new, private = tmp_path / "usual", tmp_path / "new", tmp_path / "private"
    usual.write_text("")
    private.touch(0o600)
    write_text(["a"], new)
    write_text(["a"], private)
    assert new.stat().st_mode == usual.stat().st_mode
    assert stat.S_IMODE(private.stat().st_mode) == 0o600


def test_a_link_is_followed(tmp_path):
    link = tmp_path / "latest.csv"
    link.symlink_to("first.csv")
    write_text(["a"], link)
    assert link.is_symlink()
    assert (tmp_path / "first.csv").read_text() == "a"


def test_a_named_pipe_is_written_to_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    check_writable(pipe)
    write_text(["a"], pipe)
    assert os.read(reader, 10) == b"a"
    os.close(reader)
    assert pipe.is_fifo()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "folder, not a file"),
        ("new/", "folder, not a file"),
        ("missing/terms.csv", "there is no folder"),
        ("x" * 300 + ".csv", "too long"),
    ],
)
def test_an_unwritable_path_is_named_with_its_cause(tmp_path, name, cause):
    with pytest.raises(GraphtermError, match=f"cannot write {tmp_path}.*{cause}"):
        check_writable(f"{tmp_path}/{name}")


def test_checking_changes_nothing(tmp_path):
    old = tmp_path / "old.csv"
    old.write_text("old")
    check_writable(old)
    check_writable(tmp_path / ("x" * 250 + ".csv"))
    assert list(tmp_path.iterdir()) == [old]
    assert old.read_text() == "old"


def test_importing_it_is_cheap():
    code = "import sys, graphterm.export.files; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
