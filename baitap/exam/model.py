"""An exam as it is recorded and printed: it refers to nothing in the course."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from baitap.answers.choice import ChoiceAnswer
from baitap.course import Difficulty
from baitap.course.loading import LANGUAGE_CODE
from baitap.exam.blueprint import Code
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
    points: Fraction
    heading: int
    options: int  # if it is answered on the bubble sheet, otherwise 0
    lines: int  # to write on, after an open part
    working_lines: int  # after a numeric part


class Heading(_Recorded):
    title: str
    instructions: str


class Wording(_Recorded):
    """All plain text of one language. Lists are lines, and what is empty is not printed."""

    issuer: tuple[str, ...]
    title: str
    details: tuple[str, ...]
    course: str
    materials: str
    student: tuple[str, ...]
    headings: tuple[Heading, ...]
    note: str
    signatures: tuple[str, ...]
    chapters: dict[int, str]
    catalogue: Catalogue


class Exam(_Recorded):
    """Question n has the heading and the kind of slot n in every version."""

    sample: bool
    seed: str
    course_id: str
    codes: tuple[Code, ...] = Field(min_length=1)
    blueprint: str
    slots: tuple[Slot, ...] = Field(min_length=1)
    wordings: dict[Annotated[str, Field(pattern=f"^{LANGUAGE_CODE}$")], Wording]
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
    def choice_numbers(self) -> list[int]:
        """The questions on the bubble sheet."""
        return [number for number, slot in enumerate(self.slots, 1) if slot.options]


@dataclass(frozen=True, slots=True)
class Task:
    """A question as one version sets it."""

    slot: int
    digest: str  # of the variant's inputs
    marks: Mapping[str, tuple[Fraction, ...]]  # by part, one for each step
    items: Mapping[str, Item]  # by language


@dataclass(frozen=True, slots=True)
class Version:
    code: str
    tasks: tuple[Task, ...]

    def pictures(self) -> Iterator[Picture]:
        items = (item for task in self.tasks for item in task.items.values())
        return (picture for item in items for text in item.texts() for picture in text.pictures)


def bubbled(item: Item) -> ChoiceAnswer | None:
    """The item's one choice, if that is all it asks."""
    answer = next(item.answers)
    return answer if isinstance(answer, ChoiceAnswer) and item.kind == "choice" else None


def _language(code: str, recorded: Catalogue) -> Language:
    current = load_language(code).catalogue
    return Language(code, {name: texts | recorded.get(name, {}) for name, texts in current.items()})
