import os
import signal
import subprocess
import sys
import threading
import time
import warnings
from functools import partial

import networkx as nx
import pytest

import graphterm
from graphterm import GraphtermError, GraphtermWarning, Settings
from graphterm.parallel import Workers


@pytest.mark.parametrize("segmenter", ["jieba", pytest.param("pkuseg", marks=pytest.mark.pkuseg)])
def test_the_same_bytes_as_one_job(written, segmenter):
    settings = {
        "segmenter": segmenter,
        "dictionary": ["光伏组件"],
        "link_analyses": {
            "degree": lambda graph: nx.degree_centrality(graph),
            "salsa": "graphterm.link_analyses:salsa",
        },
    }
    assert written(jobs=2, **settings) == written(jobs=1, **settings)


@pytest.mark.parametrize(
    ("jobs", "seconds", "shared"),
    [(None, 0.1, False), (None, 100, True), (1, 100, False), (2, 0.1, True), (2, 0, False)],
)
def test_other_processes_start_when_asked_for_or_repaid(monkeypatch, jobs, seconds, shared):
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)
    processes = set(Workers(jobs).run([os.getpid] * 4, seconds=seconds))
    assert (os.getpid() not in processes) == shared


def test_threads_stay_in_this_process():
    tasks = [lambda: (os.getpid(), threading.get_ident())] * 4
    processes, threads = zip(*Workers(2).run(tasks, seconds=1, threads=True), strict=True)
    assert set(processes) == {os.getpid()}
    assert threading.get_ident() not in threads


def test_tasks_are_drawn_as_workers_come_free():
    drawn, go = [], threading.Event()

    def tasks():
        yield int
        for number in range(100):
            drawn.append(number)
            yield go.wait

    results = Workers(2).run(tasks(), seconds=1, threads=True)
    next(results)
    ahead = len(drawn)
    go.set()
    assert len(list(results)) == 100
    assert ahead < 10


def test_warnings_and_the_first_error_come_in_the_order_of_the_tasks():
    def task(number):
        time.sleep(0.3 * (number == 1))  # so that later tasks fail earlier
        warnings.warn(f"warning {number}", GraphtermWarning, stacklevel=1)
        if number:
            raise GraphtermError(f"error {number}")

    with pytest.warns(GraphtermWarning) as caught, pytest.raises(GraphtermError, match="error 1"):
        list(Workers(2).run([partial(task, number) for number in range(9)], seconds=1))
    assert [str(warning.message) for warning in caught] == ["warning 0", "warning 1"]


def test_broken_files_are_reported_as_by_one_job(corpus):
    for name in ("a.pdf", "z.pdf"):
        (corpus / name).write_text("%PDF-nothing")
    with pytest.raises(GraphtermError, match=r"a\.pdf: damaged"):
        graphterm.extract(corpus, jobs=2)
    with pytest.warns(GraphtermWarning, match=r"skipped .*a\.pdf, .*z\.pdf"):
        assert len(graphterm.extract(corpus, jobs=2, skip_broken=True).documents) == 18


def test_a_function_that_cannot_be_pickled_runs_with_one_job(corpus):
    lock = threading.Lock()

    def locked(graph):
        with lock:
            return nx.degree_centrality(graph)

    run = partial(graphterm.extract, corpus, link_analyses={"locked": locked})
    with pytest.raises(GraphtermError, match=r"cannot be pickled.*--jobs 1"):
        run(method="locked", jobs=2)
    assert len(run(method="locked", jobs=1).terms)
    assert len(run(method="cc+cs", jobs=2).terms)  # the others do not carry it along


def test_a_process_that_dies_is_an_error():
    with pytest.raises(GraphtermError, match="try fewer --jobs"):
        list(Workers(2).run([partial(os._exit, 9)] * 2, seconds=1))


SCRIPT = """
import multiprocessing, os, sys, graphterm, graphterm.graphs.documents
graphterm.graphs.documents._BATCH_DOCUMENTS = 2
def where(graph): return dict.fromkeys(graph, os.getpid())
result = graphterm.extract(graphterm.sample_corpus(), jobs=2, link_analyses={"pid": where})
print("shared:", os.getpid() not in set(result.document_scores["pid"]))
"""


def test_a_script_needs_no_main_guard_under_spawn(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import multiprocessing as m; m.set_start_method('spawn')" + SCRIPT)
    done = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("shared: True\n", "")


@pytest.mark.notebook
def test_a_notebook_shares_a_function_of_its_own():
    import nbclient
    from nbformat.v4 import new_code_cell, new_notebook

    notebook = nbclient.execute(new_notebook(cells=[new_code_cell(SCRIPT)]))
    assert "".join(output.text for output in notebook.cells[0].outputs) == "shared: True\n"


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_ctrl_c_ends_all_processes_quietly(tmp_path):
    (tmp_path / "slow.py").write_text(
        "import time\ndef score(graph):\n    print(flush=True)\n    time.sleep(600)"
    )
    (tmp_path / "in.jsonl").write_text('{"text": "A rotor and a blade."}\n' * 600)
    options = "in.jsonl --jobs 2 --link-analysis slow=slow:score --method slow".split()  # noqa: SIM905
    with subprocess.Popen(
        [sys.executable, "-m", "graphterm", "extract", *options],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        for _ in range(2):
            process.stdout.readline()
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        _, errors = process.communicate(timeout=60)  # the pipes close when the workers end too
    assert (process.returncode, errors) == (130, b"")


@pytest.mark.parametrize(
    "address", ["", "host", ":8786", "tcp://", "host:0", "host:65536", "a b:1"]
)
def test_a_scheduler_needs_a_host_and_a_port(address):
    with pytest.raises(GraphtermError, match="scheduler: expected an address"):
        Settings(scheduler=address)


def test_a_scheduler_without_dask_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "graphterm.parallel.cluster", raising=False)
    with pytest.raises(GraphtermError, match="`cluster` extra"):
        graphterm.extract(texts="A rotor.", scheduler="127.0.0.1:8786")
