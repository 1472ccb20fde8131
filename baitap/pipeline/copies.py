"""Notice two courses with one id: Anki and the quiz would take them for the same course."""

from collections.abc import Iterator
from pathlib import Path

from baitap.course import BUILT_IN, CourseInfo
from baitap.course.loading import SETTINGS_FILE, course_id_at
from baitap.errors import Problem
from baitap.home import user_folder
from baitap.messages import tr
from baitap.pipeline.private import FolderList, short_hash
from baitap.text.files import line_of, read_text


def remember_course(root: Path) -> None:
    """Note where this course lies, so that a copy of it is noticed."""
    if root != BUILT_IN and (course_id := course_id_at(root)):
        _homes(course_id).add(root)


def copy_warnings(course: CourseInfo) -> Iterator[Problem]:
    others = (root for root in (BUILT_IN, *_homes(course.id).folders()) if root != course.root)
    twin = next((root for root in others if course_id_at(root) == course.id), None)
    if twin is None or course.root == BUILT_IN:
        return
    cause = tr(
        "the course in {other} has the id '{id}' too, so their Anki cards overwrite each other "
        "and their quizzes share students' progress",
        other=twin,
        id=course.id,
    )
    fix = tr("Give the copy a new id, unless it is the same course for the same students.")
    path = course.root / SETTINGS_FILE
    yield Problem(cause, path, line_of(read_text(path), ["id"]), fix)


def _homes(course_id: str) -> FolderList:
    return FolderList(user_folder() / "courses" / short_hash(course_id))
