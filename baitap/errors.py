"""What can go wrong for a user. The command line prints these without a traceback."""

import errno
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Self

from baitap.messages import tr

_MOST_LISTED = 20


@dataclass(frozen=True, slots=True)
class Problem:
    """A fault or a warning: its cause, its place, its fix, and a command that shows it."""

    cause: str
    path: Path | None = None
    line: int | None = None
    fix: str = ""
    command: str = ""

    def __str__(self) -> str:
        place = [short_path(self.path)] if self.path else []
        place += [str(self.line)] if self.line else []
        lines = [f"{':'.join(place)}: {self.cause}" if place else self.cause]
        lines += ["  " + tr("Fix: {advice}", advice=self.fix)] if self.fix else []
        lines += ["  " + tr("See: {command}", command=self.command)] if self.command else []
        return "\n".join(lines)


class BaitapError(Exception):
    """The one error that baitap raises on purpose. A sentence is a problem with no place."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = tuple(p if isinstance(p, Problem) else Problem(p) for p in problems)
        self.exit_status = 1

    @classmethod
    def of_usage(cls, *problems: Problem | str) -> Self:
        """The request is at fault, and not a file."""
        error = cls(*problems)
        error.exit_status = 2
        return error

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def nearest(word: str, known: Iterable[str]) -> str:
    """Advice for a name that is not among the known ones."""
    names = list(known)
    by_lower_case = {name.lower(): name for name in names}
    if close := get_close_matches(word.lower(), by_lower_case, n=1):
        return tr("Did you mean '{name}'?", name=by_lower_case[close[0]])
    if not names:
        return tr("Remove it.")
    if len(names) > _MOST_LISTED:
        return tr("Use one of: {names}, …", names=", ".join(names[:_MOST_LISTED]))
    return tr("Use one of: {names}.", names=", ".join(names))


def reason_for(error: OSError) -> str:
    """Why the system refused. The usual reasons are in our words, so that they are translated."""
    reasons = {
        errno.ENOENT: tr("No such file or directory"),
        errno.EACCES: tr("Permission denied, or another program has it open"),
        errno.EEXIST: tr("File exists"),
        errno.EISDIR: tr("Is a directory"),
        errno.ENOTDIR: tr("Not a directory"),
        errno.ENOSPC: tr("No space left on device"),
        errno.EROFS: tr("Read-only file system"),
        errno.ENAMETOOLONG: tr("File name too long"),
        errno.EADDRINUSE: tr("Address already in use"),
    }
    return reasons.get(error.errno or 0) or error.strerror or str(error)


def short_path(path: Path) -> str:
    """The path from the current folder, if it lies inside it."""
    inside = path.is_absolute() and path.is_relative_to(Path.cwd())
    return os.path.relpath(path) if inside else str(path)


def shell_words(*words: str) -> str:
    """Quoted for the user to paste into a terminal. Windows' cmd reads no single quotes."""
    import shlex
    import subprocess

    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
