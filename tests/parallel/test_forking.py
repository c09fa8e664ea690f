"""Each runs in a process of its own, since only one without other threads may fork."""

import os
import signal
import subprocess
import sys
from textwrap import dedent

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
ONE_THREAD = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
START = """
import os, sys, threading, time, warnings
from graphterm import GraphtermError
from graphterm.forking import can_fork, forked
home = os.getpid()
os.sched_getaffinity = lambda _: {0, 1}
"""


def script(code):
    return [sys.executable, "-c", START + dedent(code)]


def printed(code, *arguments):
    line = [*script(code), *arguments]
    done = subprocess.run(line, capture_output=True, text=True, env=ONE_THREAD, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.splitlines()


def test_the_task_runs_in_a_copy_and_the_rest_here():
    code = "print(forked(os.getpid, meanwhile=lambda: print(os.getpid() == home)) == home)"
    assert printed(code) == ["True", "False"]


def test_no_copy_is_made_beside_another_thread_or_on_one_core():
    code = """
        print(can_fork())
        os.sched_getaffinity = lambda _: {0}
        print(can_fork())
        os.sched_getaffinity = lambda _: {0, 1}
        threading.Thread(target=time.sleep, args=(60,), daemon=True).start()
        print(can_fork())
    """
    assert printed(code) == ["True", "False", "False"]


def test_warnings_and_errors_come_back():
    code = """
        def task():
            warnings.warn(f"at home: {os.getpid() == home}")
            raise GraphtermError("no text")
        warnings.showwarning = lambda message, *_: print(message)
        try:
            forked(task, meanwhile=int)
        except GraphtermError as error:
            print(error)
    """
    assert printed(code) == ["at home: False", "no text"]


@pytest.mark.parametrize("failure", ["os._exit(9)", "1 / 0", "threading.Lock()"])
def test_the_task_runs_here_if_the_copy_gives_no_answer(failure):
    code = f"print(forked(lambda: 'here' if os.getpid() == home else {failure}, meanwhile=int))"
    assert printed(code) == ["here"]


def test_the_task_runs_here_if_the_system_refuses_a_copy():
    code = """
        def refuse():
            raise BlockingIOError
        os.fork = refuse
        print(forked(os.getpid, meanwhile=int) == home)
    """
    assert printed(code) == ["True"]


def test_ctrl_c_lets_the_copy_clean_up_and_end():
    code = """
        def task():
            try:
                print("started", flush=True)
                time.sleep(600)
            finally:
                print("cleaned", flush=True)
        try:
            forked(task, meanwhile=int)
        except KeyboardInterrupt:
            print("interrupted")
    """
    with subprocess.Popen(
        script(code),
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        assert process.stdout.readline() == "started\n"
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
        assert process.communicate(timeout=60)[0].split() == ["cleaned", "interrupted"]


def test_the_same_bytes_and_warnings_as_one_job(corpus):
    (corpus / "a-russian.txt").write_text("Ветер вращает лопасти турбины.", "utf-8")
    code = """
        import graphterm
        warnings.showwarning = lambda message, *_: print(message)
        result = graphterm.extract(sys.argv[1], method="combined", jobs=int(sys.argv[2]) or None)
        print(result.documents, result.terms.to_csv(), "rjieba" in sys.modules, sep="\\n")
    """
    *shared, cut_here = printed(code, corpus, "0")
    assert printed(code, corpus, "1") == [*shared, "True"]
    assert cut_here == "False"
    assert shared[0].startswith("left out a-russian.txt")


def test_a_command_that_ranks_nothing_does_not_import_the_learner(corpus):
    code = """
        import graphterm
        graphterm.learn_delimiters(sys.argv[1], lexicon=["逆变器"])
        print("sklearn" in sys.modules)
    """
    assert printed(code, corpus) == ["False"]
