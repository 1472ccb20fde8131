"""Run tasks in several processes, in order, and stop them cleanly."""

import gc
import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from typing import Any, Generic, Self, TypeVar

from baitap.errors import BaitapError

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_JOBS_BY_DEFAULT = 8
_shared: Any = None


def default_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_JOBS_BY_DEFAULT)


def collect_garbage_rarely() -> None:
    """Python's default would walk the many small objects of a build over and over."""
    gc.set_threshold(50_000, 20, 100)


class Workers(Generic[Shared]):
    """`shared` goes to each process once. Functions, tasks and results must pickle."""

    def __init__(self, shared: Shared, jobs: int | None = None) -> None:
        self._shared = shared
        self.jobs = jobs or default_jobs()
        self._pool: ProcessPoolExecutor | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._pool is not None:
            for process in multiprocessing.active_children() if failure else ():
                process.terminate()
            self._pool.shutdown(cancel_futures=True)

    def map(
        self,
        function: Callable[[Shared, Task], Result],
        tasks: Iterable[Task],
        *,
        batch: int = 1,
        ahead: int = 4,
    ) -> Iterator[Result]:
        """Results in the tasks' order. Only `ahead` batches a process wait, so memory is flat."""
        remaining = iter(tasks)
        batches = iter(lambda: list(islice(remaining, batch)), [])
        first = list(islice(batches, self.jobs * ahead))
        if self.jobs == 1 or len(first) < 2:
            yield from (function(self._shared, task) for tasks in first for task in tasks)
            yield from (function(self._shared, task) for task in remaining)
            return
        if self._pool is None:
            self._pool = ProcessPoolExecutor(self.jobs, None, _start, (self._shared,))
        try:
            running: deque[Future[list[Result]]] = deque(
                self._pool.submit(_run, function, tasks) for tasks in first
            )
            del first
            while running:
                results = running.popleft().result()
                running.extend(self._pool.submit(_run, function, t) for t in islice(batches, 1))
                yield from results
        except BrokenProcessPool:
            raise BaitapError("a worker process died, perhaps for lack of memory") from None


def _start(shared: object) -> None:
    global _shared
    _shared = shared
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C the parent ends its workers
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    collect_garbage_rarely()


def _run(function: Callable[[Any, Task], Result], tasks: Sequence[Task]) -> list[Result]:
    return [function(_shared, task) for task in tasks]
