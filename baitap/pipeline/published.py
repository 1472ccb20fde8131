"""What builds have put within students' reach, so that an exam can stay clear of it."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from baitap.course import Course, CourseInfo
from baitap.course.loading import default_output
from baitap.pipeline.formats import STUDENTS_FORMATS
from baitap.pipeline.manifest import MANIFEST_FILE, Fingerprint, Manifest
from baitap.pipeline.private import FolderList, keep_out_of_git, private_folder, user_folder

# A question's entry in the quiz's page or in bank.json, as release 0.1 wrote them.
_LISTED_QUESTION = re.compile(r'\{"id": ?("[^"]+"), ?"chapter":')


def remember_build(course: CourseInfo, out: Path) -> None:
    keep_out_of_git(private_folder(course))
    _builds(course).add(out)
    FolderList(user_folder() / "builds").add(out)


def published_ids(course: Course) -> frozenset[str]:
    """The questions that still lie in a format for students, in any build of this course.

    That holds whatever their `use` says now, and also if they have since been renamed.
    """
    root = course.info.root
    outs = [root / "build", default_output(root, "build"), *_builds(course.info).folders()]
    ids: set[str] = set()
    wordings: set[str] = set()
    for out in {out.resolve() for out in outs}:
        manifest = Manifest.read(out)
        for folder in manifest.folders():
            if folder.partition("/")[0] not in STUDENTS_FORMATS:
                continue
            if holdings := manifest.holdings.get(folder):
                ids.update(holdings.questions)
                wordings.update(held.fingerprint.wording for held in holdings.questions.values())
            else:
                ids.update(_listed_ids(out / folder))
    return frozenset(
        question.id
        for question in course.questions.values()
        if question.id in ids or (wordings and Fingerprint.of(question).wording in wordings)
    )


def students_folder(path: Path) -> Path | None:
    """The folder for students, of any build, that `path` is or would lie in. Follows links."""
    real = path.resolve()
    around = [*path.absolute().parents, *real.parents]
    for out in dict.fromkeys([*around, *FolderList(user_folder() / "builds").folders()]):
        for name in STUDENTS_FORMATS if (out / MANIFEST_FILE).is_file() else ():
            if real.is_relative_to((out / name).resolve()):
                return out / name
    return None


def _builds(course: CourseInfo) -> FolderList:
    return FolderList(private_folder(course) / "builds")


def _listed_ids(folder: Path) -> Iterator[str]:
    for path in (folder / "index.html", folder / "bank.json"):
        if path.is_file():
            yield from map(json.loads, _LISTED_QUESTION.findall(path.read_text("utf-8", "replace")))
