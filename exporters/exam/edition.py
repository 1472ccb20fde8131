"""An exam in one language: the words that its PDF and Word documents share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from baitap.exam.model import Exam, Slot, Task, Version, Wording
from baitap.items.model import Item, Part
from baitap.text.language import Language

_NUMERALS = ((100, "C"), (90, "XC"), (50, "L"), (40, "XL"), (10, "X"), (9, "IX"), (5, "V"))


class Question(NamedTuple):
    number: int
    slot: Slot
    task: Task
    item: Item
    heading: str  # Câu 1 (2 điểm).

    def points_of(self, part: Part) -> Fraction:
        return sum(self.task.marks[part.id], Fraction(0))

    def lines_after(self, part: Part) -> int:
        if part.is_open:
            return self.slot.lines
        return self.slot.working_lines * any(answer.type == "number" for answer in part.answers)


class Section(NamedTuple):
    title: str
    instructions: str
    questions: Sequence[Question]


@dataclass(frozen=True)
class Edition:
    exam: Exam
    code: str

    @property
    def language(self) -> Language:
        return self.exam.languages[self.code]

    @property
    def wording(self) -> Wording:
        return self.exam.wordings[self.code]

    @property
    def sample_mark(self) -> str:
        return self.say("exam.sample") if self.exam.sample else ""

    def say(self, key: str, /, **fields: object) -> str:
        return self.language.say(key, **fields)

    def number(self, value: Fraction) -> str:
        """A third of a point stays 1/3."""
        decimal = self.language.notation.number(value)
        return (self.language.notation.fraction(value) if decimal.is_rounded else decimal).text

    def points(self, value: Fraction) -> str:
        return self.say(f"exam.points{'_one' * (value == 1)}", count=self.number(value))

    def code_line(self, code: str) -> str:
        return f"{self.say('exam.code')}: {code}"

    def student_rows(self) -> list[Sequence[str]]:
        """The labels of the student's blanks, three to a line."""
        fields = self.wording.student
        return [fields[start : start + 3] for start in range(0, len(fields), 3)]

    def sections(self, version: Version) -> Iterator[Section]:
        slots, headings = self.exam.slots, self.wording.headings
        numbered = enumerate(version.tasks, 1)
        for index, group in groupby(numbered, lambda pair: slots[pair[1].slot].heading):
            tasks = list(group)
            worth = [slots[task.slot].points for _, task in tasks]
            title, instructions = headings[index].title, headings[index].instructions
            is_uniform = len({*worth}) == 1 < len(worth) and all(
                slots[task.slot].options for _, task in tasks
            )
            if is_uniform:
                instructions += " " + self.say("exam.each", points=self.points(worth[0]))
            if len(headings) > 1:
                title = self.say("exam.section", numeral=_roman(index + 1), title=title)
            title = title and f"{title} ({self.points(sum(worth, Fraction(0)))})"
            questions = [self._question(number, task, is_uniform) for number, task in tasks]
            yield Section(title, instructions.strip(), questions)

    def _question(self, number: int, task: Task, without_points: bool) -> Question:
        slot, heading = self.exam.slots[task.slot], self.say("exam.question", number=number)
        heading += "." if without_points else f" ({self.points(slot.points)})."
        return Question(number, slot, task, task.items[self.code], heading)


def _roman(number: int) -> str:
    for value, numeral in (*_NUMERALS, (4, "IV"), (1, "I")):
        if number >= value:
            return numeral + _roman(number - value)
    return ""
