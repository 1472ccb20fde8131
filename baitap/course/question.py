"""A question as its file describes it, before anything is drawn."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from baitap.errors import Problem
from baitap.limits import MAX_OPTIONS
from baitap.text.files import FileModel
from baitap.text.rich_text import without_slots

Difficulty = Literal["basic", "intermediate", "advanced"]
Activity = Literal["calculation", "reasoning", "diagnosis", "design", "experiment"]


class Purpose(StrEnum):
    PRACTICE = "practice"
    LMS = "lms"
    EXAM = "exam"


def _listed(value: object) -> object:
    """`tags: a, b` means the same as `tags: [a, b]`."""
    if isinstance(value, str):
        return [name.strip() for name in value.split(",") if name.strip()]
    return value


def _shares(value: object) -> object:
    """`0,1; 0,25` and `0.1, 0.25` both list two numbers."""
    if isinstance(value, str):
        return [share.replace(",", ".") for share in re.split(r";\s*|,?\s+", value.strip())]
    return value


Listed = BeforeValidator(_listed)
Share = Annotated[Fraction, Field(ge=0, le=1)]


class Metadata(FileModel):
    """A question's front matter."""

    difficulty: Difficulty = "basic"
    activity: Activity | None = None
    number: int | None = None  # orders questions, and numbers the exercises
    tags: Annotated[tuple[str, ...], Listed] = ()
    use: Annotated[tuple[Purpose, ...], Listed, Field(min_length=1)] = tuple(Purpose)
    gives_away: Annotated[tuple[str, ...], Listed] = ()
    generator: str | None = None
    draw: dict[str, str] = Field(default_factory=dict)  # these three make a one-file generator
    require: str | tuple[str, ...] = ()
    let: dict[str, str] = Field(default_factory=dict)
    shuffle: bool = True
    options: int | None = Field(default=None, ge=2, le=MAX_OPTIONS)  # drawn from the pools
    scoring: Annotated[tuple[Share, ...], BeforeValidator(_shares)] = ()  # of a cluster
    outcomes: Annotated[tuple[str, ...], Listed] = ()
    level: str | None = None  # one of the course's own
    languages: Annotated[tuple[str, ...], Listed] = ()  # if it has fewer than the course
    retired: bool = False
    draft: str | None = None  # why it is not ready
    source: str | None = None  # where it was imported from


class Canonical(FileModel):
    """A published instance of a question: its inputs, and its results as they were printed."""

    inputs: dict[str, Any]
    answers: dict[str, Any] = Field(default_factory=dict)
    values: dict[str, Any] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Translation:
    """One language of a question's file."""

    title: str
    body: str
    line: int  # of the heading; the body starts on the next


@dataclass(frozen=True, slots=True)
class Question:
    id: str
    chapter: int
    path: Path
    root: Path  # of the course
    metadata: Metadata
    translations: Mapping[str, Translation]
    canonical: Canonical | None

    @property
    def is_parametric(self) -> bool:
        return self.metadata.generator is not None or bool(self.metadata.draw or self.metadata.let)

    @property
    def is_in_use(self) -> bool:
        """No build or exam takes a draft or a retired question."""
        return not self.metadata.retired and self.metadata.draft is None

    def problem(self, cause: str, fix: str = "", *, language: str = "", near: str = "") -> Problem:
        """A problem at the line of that language which looks most like the text `near`."""
        if not language:
            return Problem(cause, self.path, fix=fix)
        translation = self.translations[language]
        lines = translation.body.split("\n")
        first_line = near.strip().partition("\n")[0]
        stretch = max(without_slots(first_line), key=len).strip()
        hits = [line for line in lines if line.strip() == stretch or line.endswith(f" {stretch}")]
        hits = hits or [line for line in lines if stretch in line]
        hits = (hits or get_close_matches(first_line, lines, 1, 0.4)) if stretch else []
        offset = lines.index(hits[0]) + 1 if hits else 0
        return Problem(cause, self.path, translation.line + offset, fix)
