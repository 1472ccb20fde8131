"""What baitap keeps between runs, outside any output and out of git's sight."""

import os
import secrets
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path

from baitap.course import BUILT_IN, CourseInfo
from baitap.home import user_folder


def private_folder(course: CourseInfo) -> Path:
    """Inside the course, to travel with it; the user's own for one that must not be written."""
    inside = course.root / ".baitap"
    if course.root == BUILT_IN:
        return user_folder() / "built-in"
    if inside.is_dir() or os.access(course.root, os.W_OK):
        return inside
    return user_folder() / f"course-{short_hash(course.id)}"


def keep_out_of_git(folder: Path, pattern: str = "*") -> None:
    """Let no repository around the folder offer these files of it. Makes it if need be."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / ".gitignore"
    lines = path.read_bytes().splitlines() if path.exists() else []
    if lines[-1:] != [pattern.encode()]:
        with path.open("a", encoding="utf-8") as file:
            file.write(("\n" if lines else "") + f"# Secret.\n{pattern}\n")


def new_secret() -> str:
    return secrets.token_hex(16)


def short_hash(text: str | bytes) -> str:
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return blake2b(data, digest_size=8).hexdigest()


class FolderList:
    """Folders to remember. Each has a small file of its own, so runs cannot undo each other."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def add(self, folder: Path) -> None:
        with suppress(OSError):  # no run fails for want of this memory
            self._home.mkdir(parents=True, exist_ok=True)
            self._entry(folder).write_bytes(os.fsencode(folder.resolve()))

    def remove(self, folder: Path) -> None:
        with suppress(OSError):
            self._entry(folder).unlink()

    def folders(self) -> list[Path]:
        found = []
        for entry in sorted(self._home.glob("*.txt")):
            with suppress(OSError):
                found += [Path(os.fsdecode(name))] if (name := entry.read_bytes()) else []
        return found

    def _entry(self, folder: Path) -> Path:
        return self._home / f"{short_hash(str(folder.resolve()))}.txt"
