"""Where an exam goes. It appears whole or not at all, never over another, and git ignores it."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from baitap.course.loading import default_output
from baitap.errors import BaitapError, Problem
from baitap.exam.record import RECORD, Record
from baitap.messages import tr
from baitap.pipeline.private import keep_out_of_git
from baitap.pipeline.published import students_folder
from baitap.pipeline.staging import Staging

STUDENTS, TEACHER = "students", "teacher"

_EXAMS = "exams"
_IGNORED = f"# An exam is secret.\n/{STUDENTS}/\n/{TEACHER}/\n"
_SAMPLE_FILES = ("*.pdf", "paper-*.docx", "key.docx", "keys.xlsx", "tnmaker.xlsx", "azota.xlsx")


def new_folder(name: str, course_root: Path) -> Path:
    """A free name under exams/."""
    exams, stem = default_output(course_root, _EXAMS), f"{datetime.date.today()}-{name}"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(exams / name for name in names if not _holds_exam(exams / name))


def require_room(folder: Path, sample: bool) -> None:
    """Only a sample may replace anything, and only an earlier sample."""
    if not sample and (public := _folder_for_students(folder)):
        cause = tr("{public} is for students, so no exam may be written in it", public=public)
        raise BaitapError(Problem(cause, folder, fix=tr("Choose another folder with --out.")))
    if _holds_exam(folder) and not (sample and _is_sample(folder)):
        cause = tr("this folder holds an earlier exam, which is never overwritten")
        fix = tr("Choose another folder with --out, or leave --out off.")
        raise BaitapError(Problem(cause, folder, fix=fix))


@contextmanager
def staged(folder: Path, sample: bool) -> Iterator[Path]:
    """A hidden folder to write in. Its content moves into `folder` if all goes well."""
    with Staging(folder) as staging:
        require_room(folder, sample)  # again, now that no other run can come between
        yield staging.path
        if not sample:
            keep_out_of_git(staging.path / TEACHER)  # also if it is copied elsewhere
            _ignore_halves(folder)
        # The keys arrive before the papers.
        files = dict(sorted(staging.files().items(), key=lambda file: file[0].startswith(STUDENTS)))
        staging.publish(files, stale=[name for name in _sample_files(folder) if name not in files])


def _ignore_halves(folder: Path) -> None:
    """Not the whole folder, which may hold the user's other files."""
    path = folder / ".gitignore"
    if not path.exists():
        path.write_text(f"{_IGNORED}/.gitignore\n", encoding="utf-8")
    elif not path.read_bytes().endswith(_IGNORED.encode()):
        with path.open("a", encoding="utf-8") as file:
            file.write(f"\n{_IGNORED}")


def _sample_files(folder: Path) -> Iterator[str]:
    for pattern in (*_SAMPLE_FILES, "zipgrade.csv"):
        for half in (STUDENTS, TEACHER):
            yield from (
                p.relative_to(folder).as_posix() for p in folder.glob(f"{half}/*/{pattern}")
            )


def _folder_for_students(folder: Path) -> Path | None:
    for path in (resolved := folder.resolve(), *resolved.parents):
        if path.name.lower() == STUDENTS and (path.parent / TEACHER).is_dir():
            return path
    return students_folder(folder)


def _holds_exam(folder: Path) -> bool:
    return any((folder / half).exists() for half in (STUDENTS, TEACHER))


def _is_sample(folder: Path) -> bool:
    try:
        return Record.read(folder / RECORD).exam.sample
    except BaitapError:
        return False
