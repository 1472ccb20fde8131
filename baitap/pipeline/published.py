"""What builds have put within students' reach, so that an exam can stay clear of it."""

from pathlib import Path

from baitap.course import Course, CourseInfo
from baitap.course.loading import default_output
from baitap.home import user_folder
from baitap.pipeline.formats import STUDENTS_FORMATS
from baitap.pipeline.hashes import wording_hash
from baitap.pipeline.manifest import MANIFEST_FILE, Manifest, is_for_students
from baitap.pipeline.private import FolderList, keep_out_of_git, private_folder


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
        ids |= manifest.unnoted_ids(out)
        for folder in filter(is_for_students, manifest.holdings):
            questions = manifest.holdings[folder].questions
            ids.update(questions)
            wordings.update(held.hashes.wording for held in questions.values())
    return frozenset(
        question.id
        for question in course.questions.values()
        if question.id in ids or (wordings and wording_hash(question.path.read_bytes()) in wordings)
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
