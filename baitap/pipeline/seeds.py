"""The LMS seed: a secret that a course keeps for good, so that its graded variants stay put."""

from collections.abc import Callable
from pathlib import Path

from baitap.course import CourseInfo
from baitap.course.loading import default_output
from baitap.errors import short_path
from baitap.messages import tr
from baitap.pipeline.private import keep_out_of_git, new_secret, private_folder, short_hash
from baitap.text.files import read_text

SEED_FILE = "lms-seed.txt"

Notify = Callable[[str], object]


class LmsSeeds:
    """A course has one seed. Release 0.1 kept one in each output folder: the first that turns
    up becomes the course's, and a folder that has another goes on with it.
    """

    def __init__(self, course: CourseInfo, out: Path) -> None:
        self._folder = private_folder(course)
        self._of_course = self._folder / SEED_FILE
        self._of_output = self._folder / f"lms-seed-{short_hash(str(out.resolve()))}.txt"
        self._in_output = out / SEED_FILE
        usual = (course.root / "build", default_output(course.root, "build"))
        self._in_outputs = [self._in_output, *(folder / SEED_FILE for folder in usual)]

    @property
    def file(self) -> Path:
        """Where the seed of this output is kept."""
        return self._of_output if self._of_output.exists() else self._of_course

    def known(self) -> list[str]:
        """Every seed that may have made a variant, that of this output first."""
        others = sorted(self._folder.glob("lms-seed-*.txt"))
        paths = [self._in_output, self.file, self._of_course, *self._in_outputs, *others]
        return list(dict.fromkeys(filter(None, map(_read, paths))))

    def adopt(self, notify: Notify) -> None:
        """Copy a seed that lies in the output to where it outlives the output."""
        for found in self._in_outputs:
            if not (seed := _read(found)):
                continue
            keep_out_of_git(found.parent, SEED_FILE)
            if not _read(self._of_course):
                kept = self._of_course
            elif found == self._in_output and seed != _read(self.file):
                kept = self._of_output
            else:
                continue
            self._keep(seed, kept, replace=True)
            notify(
                tr(
                    "The LMS seed in {old} is now kept in {new}. You may delete the old file.",
                    old=short_path(found),
                    new=short_path(kept),
                )
            )

    def ensure(self, notify: Notify) -> str:
        """The seed of this output, made now if the course has none."""
        if self._keep(new_secret(), self.file, replace=False):
            notify(
                tr(
                    "Made a new secret LMS seed for this course, in {file}. Back it up: git does "
                    "not, and without it the graded variants cannot be rebuilt or looked up.",
                    file=short_path(self.file),
                )
            )
        return _read(self.file)

    def _keep(self, seed: str, path: Path, *, replace: bool) -> bool:
        from filelock import FileLock

        if _read(path) and not replace:
            return False
        keep_out_of_git(self._folder)
        with FileLock(self._folder / "lock"):
            if _read(path) and not replace:  # another build was quicker
                return False
            draft = path.with_suffix(".tmp")
            draft.touch(mode=0o600)
            draft.write_text(f"{seed}\n", encoding="utf-8")
            if earlier := _read(path):
                path.replace(path.with_name(f"lms-seed-{short_hash(earlier)}.txt"))
            draft.replace(path)
        return True


def _read(path: Path) -> str:
    return read_text(path).strip() if path.is_file() else ""
