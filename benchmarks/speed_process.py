"""The time and the memory of a whole process, with all that it starts."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryFile
from typing import NamedTuple

import psutil

Command = Sequence[str | Path]

# Every program runs as it does after a plain installation.
_UNSET = ("PYTHONDONTWRITEBYTECODE", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS")
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in _UNSET}
_ENOUGH_SECONDS = 20  # a command that has run for this long is not repeated
MAXRSS_BYTES = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    printed: str = ""

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:,.0f} MB"


def run(command: Command, folder: Path) -> Cost:
    """Run the command once in the folder. Its failure ends the benchmark."""
    with TemporaryFile("w+") as output, TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = psutil.Popen(
            command,
            cwd=folder,
            env=_ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=errors,
        )
        sums, ended = [], threading.Event()
        watcher = threading.Thread(target=_watch, args=(process, sums, ended), daemon=True)
        watcher.start()
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        ended.set()
        watcher.join()
        output.seek(0)
        errors.seek(0)
        if status:
            sys.exit(f"failed: {' '.join(map(str, command))}\n{errors.read()}")
        # The system knows the exact peak of the largest process, but not that of their sum.
        return Cost(seconds, max([usage.ru_maxrss * MAXRSS_BYTES, *sums]) / 1e6, output.read())


def _watch(process: psutil.Process, sums: list[int], ended: threading.Event) -> None:
    while not ended.wait(0.2):
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            sums.append(sum(member.memory_info().rss for member in family))


def compare(commands: Sequence[Command], folder: Path, repeat: int) -> list[Cost]:
    """Each command's median time and peak memory. They take turns, to share any disturbance."""
    costs: list[list[Cost]] = [[] for _ in commands]
    for _ in range(repeat):
        for command, own in zip(commands, costs, strict=True):
            if sum(cost.seconds for cost in own) < _ENOUGH_SECONDS:
                own.append(run(command, folder))
    return [
        Cost(median(cost.seconds for cost in own), max(cost.megabytes for cost in own))
        for own in costs
    ]
