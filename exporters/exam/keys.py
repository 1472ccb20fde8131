"""A version's keys, small enough to hold for every version at once."""

from collections.abc import Iterator
from typing import NamedTuple

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.number import NumberAnswer
from baitap.exam.model import Version
from baitap.text.numbers import exact, plain_number

from ..shared.printing import key_letters
from .edition import Edition, Question


class Key(NamedTuple):
    """Of one answer. An open one has no text."""

    number: int
    label: str  # 21, 21b, or 21b.2 in a part with several answers
    text: str  # the letters, or the number as it is printed
    points: float | None  # of the part, on its first answer
    variant_id: str
    value: float | None = None
    tolerance: float | None = None
    unit: str = ""

    @property
    def compact(self) -> str:
        """Several letters as graders read them: AC."""
        return self.text.replace(", ", "")


class VersionKey(NamedTuple):
    code: str
    bubbled: list[Key]
    written: list[Key]


def version_key(edition: Edition, version: Version) -> VersionKey:
    key = VersionKey(version.code, [], [])
    for section in edition.sections(version):
        for question in section.questions:
            (key.bubbled if question.slot.options else key.written).extend(_keys(edition, question))
    return key


def _keys(edition: Edition, question: Question) -> Iterator[Key]:
    item = question.item
    for index, part in enumerate(item.parts):
        for place, answer in enumerate(part.answers, 1):
            label = f"{question.number}{letter(index) * (len(item.parts) > 1)}"
            label += f".{place}" * (len(part.answers) > 1)
            points = plain_number(question.points_of(part)) if place == 1 else None
            key = Key(question.number, label, "", points, item.variant_id)
            if isinstance(answer, ChoiceAnswer):
                key = key._replace(text=key_letters(answer))
            elif isinstance(answer, NumberAnswer):
                value = exact(answer.precision.round(answer.key.value))
                key = key._replace(
                    text=edition.language.notation.number(answer.key.value, answer.precision).text,
                    value=float(value),
                    tolerance=float(answer.key.tolerance),
                    unit=answer.unit,
                )
            yield key
