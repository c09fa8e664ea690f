"""What shows only in a process of its own: imports, hash seeds, signals and pipes."""

import os
import signal
import subprocess
import sys
from subprocess import PIPE

import pytest

import graphterm

COMMAND = [sys.executable, "-m", "graphterm"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")


def run(*arguments, **variables):
    environment = os.environ | variables
    return subprocess.run([*COMMAND, *arguments], env=environment, capture_output=True, check=True)


@pytest.mark.parametrize("arguments", [["--help"], ["extract", "--help"]])
def test_help_has_examples_and_imports_nothing_heavy(arguments):
    done = run(*arguments, PYTHONPROFILEIMPORTTIME="1", PYTHONIOENCODING="ascii")
    assert b"graphterm extract --sample" in done.stdout
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert "graphterm.cli" in imported
    heavy = {"numpy", "pandas", "scipy", "networkx", "sklearn", "matplotlib", "rich", "rjieba"}
    assert not imported & heavy


@pytest.mark.parametrize("method", sorted({graphterm.Settings().method, "cc+cs+cd"}))
def test_same_bytes_under_any_hash_seed_file_order_and_locale(method):
    files = [path for name in ("zh", "en") for path in graphterm.sample_corpus(name).glob("*.txt")]
    options = ["--method", method, "--top", "all", "--format", "csv"]
    one = run("extract", *files, *options, PYTHONHASHSEED="1").stdout
    c_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    other = run("extract", *reversed(files), *options, PYTHONHASHSEED="2", **c_locale).stdout
    assert one == other
    assert "逆变器".encode() in one


@posix
@pytest.mark.parametrize(
    "options", ["extract --sample -q", "extract --sample --format csv", "--help"]
)
def test_a_closed_pipe_ends_quietly(options):
    reading, writing = os.pipe()
    os.close(reading)
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run([*COMMAND, *options.split()], stdout=writing, stderr=PIPE, env=buffered)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


@posix
def test_ctrl_c_ends_quietly_and_keeps_the_old_output(tmp_path):
    output = tmp_path / "terms.txt"
    output.write_text("old")
    with subprocess.Popen(
        [*COMMAND, "extract", "-", "-o", output],
        stdin=PIPE,
        stderr=PIPE,
        # A test run in the background would hand down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        process.stdin.write(b"A rotor. " * 200_000)  # more than a pipe holds: it is reading now
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate()
    assert (process.returncode, errors) == (130, b"")
    assert list(tmp_path.iterdir()) == [output]
    assert output.read_text() == "old"
