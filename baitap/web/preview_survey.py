"""Watch a course's files, and keep track in the background of which questions are broken."""

import secrets
import threading
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Self

from watchfiles import DefaultFilter, watch

from baitap.course import load_course
from baitap.errors import BaitapError
from baitap.pipeline.workers import Workers
from baitap.web.preview_worker import Health, health

_LEAST_BATCH, _MOST_BATCHES = 4, 50  # each batch lists the course anew
_NOT_THE_COURSES = ("build", "exams", ".baitap")


class Survey:
    def __init__(self, root: Path) -> None:
        self.revision = secrets.randbelow(10**9)  # so that a page notices a new server too
        self.marks: dict[str, Health] = {}  # of the questions that are not sound
        self.is_complete = threading.Event()
        self._root = root
        self._workers = Workers(root, jobs=1)
        self._changed: set[Path] = {root}
        self._news = threading.Condition()
        self._closing = threading.Event()
        self._threads = [threading.Thread(target=job) for job in (self._watch, self._check)]

    def __enter__(self) -> Self:
        self._workers.start()
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        with self._news:
            self._closing.set()
            self._news.notify()
        self._workers.interrupt()
        for thread in self._threads:
            thread.join()
        self._workers.close()

    def _watch(self) -> None:
        ignored = DefaultFilter(ignore_paths=[self._root / name for name in _NOT_THE_COURSES])
        for changes in watch(self._root, watch_filter=ignored, step=25, stop_event=self._closing):
            with self._news:
                self.revision += 1
                self._changed.update(Path(name) for _, name in changes)
                self._news.notify()

    def _check(self) -> None:
        waiting: list[str] = []
        batch = _LEAST_BATCH
        while not self._closing.is_set():
            with self._news:
                if not waiting:
                    self._news.wait_for(lambda: self._changed or self._closing.is_set())
                changed, self._changed = self._changed, set()
            if changed:
                waiting = list(dict.fromkeys([*self._affected_by(changed), *waiting]))
                batch = max(_LEAST_BATCH, len(waiting) // _MOST_BATCHES)
            self._mark(waiting[:batch])
            del waiting[:batch]
            if not waiting:
                self.is_complete.set()

    def _affected_by(self, changed: Collection[Path]) -> list[str]:
        """Any question may depend on a file that is not itself a question's."""
        try:
            files = load_course(self._root, only=[]).files.values()
        except (BaitapError, OSError):
            return []
        edited = [file.id for file in files if file.path in changed]
        is_local = all(path.suffix == ".md" for path in changed)
        return edited if is_local else [*edited, *(file.id for file in files)]

    def _mark(self, ids: Sequence[str]) -> None:
        if not ids or self._closing.is_set():
            return
        try:
            found = self._workers.call(health, (self.revision, ids))
        except (BaitapError, OSError):
            if len(ids) > 1:  # one of them ended the worker
                for question_id in ids:
                    self._mark([question_id])
                return
            found = {ids[0]: "broken"}
        self.marks = {name: mark for name, mark in (self.marks | found).items() if mark != "sound"}
