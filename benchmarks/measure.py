"""What one run of a command costs."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

BAITAP = str(Path(sys.executable).with_name("baitap"))
OUT = "{out}"  # in a command, stands for a folder that does not exist yet

_RSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    wall: float
    cpu: float  # user and system, of all processes
    peak_mb: float  # of the largest process
    output_mb: float


def measure(command: Sequence[object], runs: int, folder: Path | None = None) -> Cost:
    """The run with the median wall time. Each starts afresh, with a new output folder."""
    return measure_in_turn([command], runs, folder)[0]


def measure_in_turn(
    commands: Sequence[Sequence[object]], runs: int, folder: Path | None = None
) -> list[Cost]:
    """As `measure`. The commands take turns, so that a slow minute falls on all alike."""
    rounds = [[_run(command, folder) for command in commands] for _ in range(runs)]
    return [sorted(costs)[runs // 2] for costs in zip(*rounds, strict=True)]


def _run(command: Sequence[object], folder: Path | None) -> Cost:
    with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as log:
        words = [str(Path(scratch, "out") if word == OUT else word) for word in command]
        environment = {**os.environ, "LC_ALL": "C.UTF-8"}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
        start = time.perf_counter()
        with subprocess.Popen(
            words, cwd=folder or scratch, env=environment, stdout=log, stderr=log
        ) as process:
            _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        if status:
            log.seek(0)
            raise SystemExit(f"{' '.join(words)} failed:\n{log.read().decode()}")
        written = sum(path.stat().st_size for path in Path(scratch).rglob("*") if path.is_file())
    cpu = usage.ru_utime + usage.ru_stime
    return Cost(wall, cpu, usage.ru_maxrss * _RSS_UNIT / 1e6, written / 1e6)
