"""Against a real Dask scheduler and two worker processes, all on loopback."""

import json
import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import networkx as nx
import pytest

import graphterm
from graphterm import GraphtermError, GraphtermWarning, Result, Settings
from graphterm.api.extraction import read_study
from graphterm.parallel import Workers

pytestmark = pytest.mark.cluster
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def started(folder, *, workers=2):
    from distributed import Client

    processes = []

    def start(program, *arguments):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *LOOPBACK, *arguments]
        # The scheduler gives up on a task when it has stopped two workers, instead of four.
        variables = os.environ | {"DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES": "1"}
        with (folder / f"{len(processes)}.log").open("w") as log:
            processes.append(subprocess.Popen(command, cwd=folder, env=variables, stderr=log))

    try:
        card = folder / "scheduler.json"
        start("dask_scheduler", "--port", "0", "--scheduler-file", card)
        while not (card.exists() and card.read_text().strip().endswith("}")):
            assert processes[0].poll() is None, (folder / "0.log").read_text()
            time.sleep(0.05)
        address = json.loads(card.read_text())["address"]
        for _ in range(workers):
            start("dask_worker", address, "--no-nanny", "--nthreads", "2", "--local-directory", ".")
        with Client(address, set_as_default=False) as client:
            if workers:
                client.wait_for_workers(workers, timeout=120)
        yield SimpleNamespace(address=address, scheduler=processes[0], workers=processes[1:])
    finally:
        for process in processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with started(tmp_path_factory.mktemp("cluster")) as running:
        yield running


@pytest.fixture
def doomed(tmp_path_factory):
    """A cluster for one test, which may break it."""
    with started(tmp_path_factory.mktemp("cluster")) as running:
        yield running


def command(*arguments, **options):
    line = [sys.executable, "-m", "graphterm", "extract", *arguments]
    return subprocess.run(line, capture_output=True, timeout=120, **options)


def test_the_same_bytes_as_one_job(cluster, written):
    analyses = {"degree": nx.degree_centrality, "salsa": "graphterm.link_analyses:salsa"}
    assert written(scheduler=cluster.address, link_analyses=analyses) == written(
        jobs=1, link_analyses=analyses
    )


def test_the_command_needs_no_files_shared_with_the_workers(cluster, corpus):
    arguments = [".", "--top", "all", "--format", "csv"]  # the workers' "." is another folder
    shared = command(*arguments, "--scheduler", cluster.address, cwd=corpus)
    alone = command(*arguments, cwd=corpus)
    assert (shared.returncode, shared.stdout, shared.stderr) == (0, alone.stdout, alone.stderr)
    assert "逆变器".encode() in shared.stdout


def test_reading_and_segmenting_are_left_to_the_workers(cluster, corpus):
    # This process may look words up in jieba's dictionary, but it is left no way to cut a text.
    code = (
        "import sys, rjieba; rjieba.cut = rjieba.Jieba = None;"
        "import graphterm, graphterm.api.extraction as e;"
        "e.read_study(sys.argv[1], graphterm.Settings(scheduler=sys.argv[2] or None));"
        "print(*sys.modules)"
    )
    line = [sys.executable, "-c", code, corpus, cluster.address]
    imported = set(subprocess.check_output(line, text=True).split())
    assert "distributed" in imported
    assert "markdown_it" not in imported
    alone = subprocess.run([*line[:-1], ""], capture_output=True, text=True)
    assert "'NoneType' object is not callable" in alone.stderr


def test_link_analyses_run_in_the_workers(cluster, corpus):
    def where(graph):
        time.sleep(0.05)
        return dict.fromkeys(graph, os.getpid())

    result = graphterm.extract(corpus, scheduler=cluster.address, link_analyses={"pid": where})
    assert set(result.document_scores["pid"]) == {worker.pid for worker in cluster.workers}


def test_warnings_and_errors_come_back_from_the_workers(cluster, corpus):
    (corpus / "rows.jsonl").write_text('{"text": "A rotor."}\n{"text": ""}')
    with pytest.warns(GraphtermWarning, match=r"rows\.jsonl: skipped.*record 2"):
        graphterm.extract(corpus, scheduler=cluster.address)
    (corpus / "broken.pdf").write_text("%PDF-nothing")
    with pytest.raises(GraphtermError, match=r"broken\.pdf: damaged"):
        graphterm.extract(corpus, scheduler=cluster.address)


def test_a_function_that_the_workers_lack_is_named(cluster, corpus, tmp_path, monkeypatch):
    (tmp_path / "only_here.py").write_text("def flat(graph): return dict.fromkeys(graph, 1)")
    monkeypatch.syspath_prepend(tmp_path)
    analyses = {"flat": "only_here:flat"}
    with pytest.raises(GraphtermError, match=r"a worker lacks a package.*only_here"):
        graphterm.extract(corpus, scheduler=cluster.address, method="flat", link_analyses=analyses)


def test_a_worker_may_stop_while_segmenting(doomed, corpus):
    def stop_one(steps, stage, total):
        for number, step in enumerate(steps):
            if (stage, number) == ("Segmenting", 0):
                doomed.workers[0].kill()
            yield step

    study = read_study(corpus, Settings(scheduler=doomed.address, top="all"), progress=stop_one)
    assert doomed.workers[0].wait(30) != 0
    assert Result(study).terms.to_csv() == graphterm.extract(corpus, top="all").terms.to_csv()


def test_a_worker_may_stop_in_the_middle_of_a_task(doomed, written, tmp_path):
    fuse = tmp_path / "fuse"
    fuse.touch()

    def degree(graph):
        try:
            fuse.unlink()
        except FileNotFoundError:
            return nx.degree_centrality(graph)
        os._exit(9)

    shared = written(scheduler=doomed.address, link_analyses={"degree": degree})
    assert {worker.poll() for worker in doomed.workers} == {None, 9}
    assert shared == written(jobs=1, link_analyses={"degree": nx.degree_centrality})


def test_a_task_that_stops_every_worker_is_an_error(doomed):
    with pytest.raises(GraphtermError, match="one task stopped several workers"):
        list(Workers(scheduler=doomed.address).run([partial(os._exit, 9)], seconds=1))


def test_a_scheduler_that_stops_is_an_error(doomed):
    tasks = [partial(time.sleep, 0.2) for _ in range(40)]
    results = Workers(scheduler=doomed.address).run(tasks, seconds=8)
    next(results)
    doomed.scheduler.kill()
    with pytest.raises(GraphtermError, match="the connection was lost"):
        list(results)


def test_a_scheduler_without_workers_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr("graphterm.parallel.cluster._WORKER_SECONDS", 0.5)
    with started(tmp_path, workers=0) as idle, pytest.raises(GraphtermError, match="no worker"):
        graphterm.extract(texts="A rotor.", scheduler=idle.address)


def test_workers_of_another_version_are_refused(cluster, monkeypatch):
    home = os.getpid()
    monkeypatch.setattr(
        "graphterm.parallel.cluster.version", lambda _: "2" if os.getpid() == home else "1"
    )
    with pytest.raises(GraphtermError, match="a worker has graphterm 1, not 2"):
        graphterm.extract(texts="A rotor.", scheduler=cluster.address)


@pytest.mark.parametrize("listening", [False, True], ids=["closed port", "silent port"])
def test_an_unreachable_scheduler_is_one_line(tmp_path, listening):
    with socket.socket() as own:
        own.bind(("127.0.0.1", 0))
        if listening:
            own.listen()
        address = "tcp://{}:{}".format(*own.getsockname())
        done = command("--sample", "--scheduler", address, "-o", tmp_path / "t.csv", text=True)
    [line] = done.stderr.splitlines()
    assert line.startswith(f"graphterm: error: scheduler {address}: cannot connect")
    assert done.returncode == 1
    assert not (tmp_path / "t.csv").exists()
