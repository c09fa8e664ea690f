import os
import signal
import subprocess
import sys

import pytest

import graphterm

TEXT = (
    "My rye flour feeds the starter. The starter lifts the dough. Salt slows the starter. "
    "Wheat flour makes the dough. The doughs rest in the oven. An oven needs steam."
)


@pytest.fixture(scope="session")
def bakery():
    terms = ["starter", "dough", "flour", "oven", "rye flour", "steam"]
    return graphterm.extract(texts=TEXT, method="cc", candidates=terms)


@pytest.fixture
def termbase(tmp_path):
    return tmp_path / "terms.csv"


@pytest.fixture
def start(termbase):
    """Runs `graphterm review` on the English sample, and returns the process and its address."""
    processes = []

    def start(*options):
        command = [sys.executable, "-m", "graphterm", "review", "--sample", "en", "--no-browser"]
        process = subprocess.Popen(
            [*command, "--termbase", termbase, "--map-terms", "20", *options],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"PYTHONUTF8": "1"},
            # A test run in the background would hand down an ignored SIGINT.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )
        processes.append(process)
        address = process.stdout.readline().strip()
        assert address, process.stderr.read()
        return process, address

    yield start
    for process in processes:
        process.kill()
        process.communicate()
