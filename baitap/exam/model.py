"""An exam as it is recorded and printed: it refers to nothing in the course."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from baitap.course import Difficulty
from baitap.course.loading import LANGUAGE_CODE
from baitap.exam.blueprint import Code
from baitap.exam.sheet import Sheet
from baitap.items.model import Item
from baitap.text.language import Catalogue, Language, load_language
from baitap.text.pictures import Picture


class _Recorded(BaseModel):
    """Earlier records must still load, so a new field needs a default."""

    model_config = ConfigDict(
        frozen=True, defer_build=True, ser_json_bytes="base64", val_json_bytes="base64"
    )


class Slot(_Recorded):
    """A picked question: what all versions of it have in common."""

    question_id: str
    chapter: int
    difficulty: Difficulty
    level: str | None = None
    outcomes: tuple[str, ...] = ()
    points: Fraction
    penalty: Fraction = Fraction(0)  # the share of an answer's points that a wrong one costs
    heading: int
    sheet_rows: int  # each has a number of its own; 0 for written work, which has one number
    columns: int = 0  # of a bubbled number
    lines: int  # to write on, after an open part
    working_lines: int  # after a part with a result to write


class SectionHeading(_Recorded):
    title: str
    instructions: str


class PaperText(_Recorded):
    """All plain text of one language. Lists are lines, and what is empty is not printed."""

    issuer: tuple[str, ...]
    title: str
    details: tuple[str, ...]
    course: str
    materials: str
    student: tuple[str, ...]
    headings: tuple[SectionHeading, ...]
    note: str
    signatures: tuple[str, ...]
    chapters: dict[int, str]
    catalogue: Catalogue


class Seat(_Recorded):
    """A student of the class, and the version that is printed under that name."""

    id: str
    name: str
    code: str


class Exam(_Recorded):
    """A printed number has the same heading and the same kind of answer in every version."""

    sample: bool
    seed: str
    course_id: str
    codes: tuple[Code, ...] = Field(min_length=1)
    mark: str = Field(default="", pattern="^[0-9A-F-]*$")  # of the versions' content
    blueprint: str
    slots: tuple[Slot, ...] = Field(min_length=1)
    levels: tuple[str, ...] = ()  # the course's own, in order
    restart_numbers: bool = False
    wordings: dict[Annotated[str, Field(pattern=f"^{LANGUAGE_CODE}$")], PaperText]
    sheet: Sheet | None = None
    seats: tuple[Seat, ...] = ()
    spare_codes: tuple[Code, ...] = ()  # of the copies that are printed without a name
    logo: str | None  # among the pictures
    pictures: dict[str, bytes]  # those of the first version, which the others need not repeat

    @cached_property
    def languages(self) -> dict[str, Language]:
        """The recorded interface text, and today's for what has been added since."""
        return {code: _language(code, w.catalogue) for code, w in self.wordings.items()}

    @property
    def logo_picture(self) -> Picture | None:
        return Picture(self.logo, self.pictures[self.logo]) if self.logo else None

    @property
    def total(self) -> Fraction:
        return sum((slot.points for slot in self.slots), Fraction(0))

    @property
    def question_count(self) -> int:
        """How many numbers a paper has."""
        return sum(slot.sheet_rows or 1 for slot in self.slots)


@dataclass(frozen=True, slots=True)
class Task:
    """A question as one version sets it. On the answer sheet, each part has one answer."""

    slot: int
    digest: str  # of the variant's inputs
    marks: Mapping[str, tuple[Fraction, ...]]  # by part, one for each step
    items: Mapping[str, Item]  # by language

    @property
    def any_item(self) -> Item:
        """For what all languages have in common."""
        return next(iter(self.items.values()))

    def points_of(self, part_id: str) -> Fraction:
        return sum(self.marks[part_id], Fraction(0))


@dataclass(frozen=True, slots=True)
class Version:
    code: str
    tasks: tuple[Task, ...]

    def pictures(self) -> Iterator[Picture]:
        items = (item for task in self.tasks for item in task.items.values())
        return (picture for item in items for text in item.texts() for picture in text.pictures)


def _language(code: str, recorded: Catalogue) -> Language:
    current = load_language(code).catalogue
    return Language(code, {name: texts | recorded.get(name, {}) for name, texts in current.items()})
