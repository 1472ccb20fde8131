"""Courses and questions, before anything is drawn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from baitap.errors import BaitapError, Problem, nearest
from baitap.text.files import FileModel
from baitap.text.language import Language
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


Listed = BeforeValidator(_listed)


class Metadata(FileModel):
    """A question's front matter."""

    difficulty: Difficulty = "basic"
    activity: Activity | None = None
    number: int | None = None  # orders questions, and numbers the exercises
    tags: Annotated[tuple[str, ...], Listed] = ()
    use: Annotated[tuple[Purpose, ...], Listed, Field(min_length=1)] = tuple(Purpose)
    gives_away: Annotated[tuple[str, ...], Listed] = ()
    generator: str | None = None
    shuffle: bool = True


class Canonical(FileModel):
    """A published instance of a question: its inputs, and its results as they were printed."""

    inputs: dict[str, Any]
    answers: dict[str, Any] = Field(default_factory=dict)
    values: dict[str, Any] = Field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Section:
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
    sections: Mapping[str, Section]
    canonical: Canonical | None

    @property
    def is_parametric(self) -> bool:
        return self.metadata.generator is not None

    def problem(self, cause: str, fix: str = "", *, language: str = "", near: str = "") -> Problem:
        """A problem at the line of that language which looks most like the text `near`."""
        if not language:
            return Problem(cause, self.path, fix=fix)
        section = self.sections[language]
        lines = section.body.split("\n")
        first_line = near.strip().partition("\n")[0]
        stretch = max(without_slots(first_line), key=len).strip()
        hits = [line for line in lines if line.strip() == stretch or line.endswith(f" {stretch}")]
        hits = hits or [line for line in lines if stretch in line]
        hits = (hits or get_close_matches(first_line, lines, 1, 0.4)) if stretch else []
        offset = lines.index(hits[0]) + 1 if hits else 0
        return Problem(cause, self.path, section.line + offset, fix)


@dataclass(frozen=True, slots=True)
class CourseInfo:
    """A course without its questions. Texts are by language code."""

    root: Path
    id: str
    seed: str
    languages: Mapping[str, Language]
    title: Mapping[str, str]
    credit: Mapping[str, str]
    chapters: Mapping[int, Mapping[str, str]]

    def pick_languages(self, codes: Iterable[str]) -> tuple[str, ...]:
        """The given codes, checked; without any, all of the course's."""
        for code in (picked := tuple(dict.fromkeys(codes))):
            if code not in self.languages:
                advice = nearest(code, self.languages)
                raise BaitapError.of_usage(f"the course has no language '{code}'. {advice}")
        return picked or tuple(self.languages)


@dataclass(frozen=True, slots=True)
class Course:
    info: CourseInfo
    ids: tuple[str, ...]  # of every question file
    questions: Mapping[str, Question]  # those that could be read, in teaching order
    problems: tuple[Problem, ...]  # of the others

    def question(self, question_id: str) -> Question:
        if question_id in self.questions:
            return self.questions[question_id]
        if question_id in self.ids:
            self.require_whole()
        advice = nearest(question_id, self.ids) if self.ids else "Add one with `baitap new ID`."
        raise BaitapError.of_usage(f"no question '{question_id}'. {advice}")

    def require_whole(self) -> None:
        if self.problems:
            raise BaitapError(*self.problems)
