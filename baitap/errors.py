"""What can go wrong for a user. The command line prints these without a traceback."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path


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
        lines += [f"  Fix: {self.fix}"] if self.fix else []
        lines += [f"  See: {self.command}"] if self.command else []
        return "\n".join(lines)


class BaitapError(Exception):
    exit_status = 1


class CourseError(BaitapError):
    """Faults in a course's files or a failed check."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class ExportError(BaitapError):
    """A format could not be written."""


class UsageError(BaitapError):
    """Bad usage or inconsistent inputs."""

    exit_status = 2


def nearest(word: str, known: Iterable[str]) -> str:
    """Advice for a name that is not among the known ones."""
    names = list(known)
    by_lower_case = {name.lower(): name for name in names}
    if close := get_close_matches(word.lower(), by_lower_case, n=1):
        return f"Did you mean '{by_lower_case[close[0]]}'?"
    if not names:
        return "Remove it."
    return f"Use one of: {', '.join(names[:20])}{', …' if len(names) > 20 else '.'}"


def short_path(path: Path) -> str:
    """The path from the current folder, if it lies inside it."""
    inside = path.is_absolute() and path.is_relative_to(Path.cwd())
    return os.path.relpath(path) if inside else str(path)
