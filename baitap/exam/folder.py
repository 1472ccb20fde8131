"""Where an exam goes. It appears whole or not at all, and never over another."""

import datetime
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from baitap.errors import BaitapError
from baitap.exam.record import RECORD, Record
from baitap.pipeline.output import Output

_EXAMS = Path("exams")
_HALVES = ("teacher", "students")  # the keys arrive before the papers


def new_folder(name: str) -> Path:
    """A free name under exams/."""
    stem = f"{datetime.date.today()}-{name}"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(_EXAMS / name for name in names if not (_EXAMS / name).exists())


def require_room(folder: Path, sample: bool) -> None:
    """Only a sample may replace anything, and only an earlier sample."""
    if any((folder / half).exists() for half in _HALVES) and not (sample and _is_sample(folder)):
        raise BaitapError(
            f"{folder} holds an earlier exam, which is never overwritten. "
            "Choose another folder with --out, or leave --out off."
        )


@contextmanager
def staged(folder: Path, sample: bool) -> Iterator[Path]:
    """A hidden folder to write in. Its content moves into `folder` if all goes well."""
    is_new = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    if folder.parent == _EXAMS and not (_EXAMS / ".gitignore").exists():
        (_EXAMS / ".gitignore").write_text("# Exams are secret.\n*\n", encoding="utf-8")
    try:
        with (_replacing if sample else _adding)(folder) as staging:
            yield staging
            require_room(folder, sample)
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()


@contextmanager
def _adding(folder: Path) -> Iterator[Path]:
    staging = Path(tempfile.mkdtemp(prefix=".unfinished-", dir=folder))
    try:
        yield staging
        for half in _HALVES:
            (staging / half).rename(folder / half)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


@contextmanager
def _replacing(folder: Path) -> Iterator[Path]:
    with Output(folder) as output:
        yield output.staging
        output.commit(_HALVES)


def _is_sample(folder: Path) -> bool:
    try:
        return Record(folder / RECORD).exam.sample
    except BaitapError:
        return False
