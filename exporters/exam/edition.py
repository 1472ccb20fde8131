"""An exam in one language: the words that its PDF and Word documents share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from baitap.exam.answer_forms import cluster_scoring, is_ticked
from baitap.exam.model import Exam, PaperText, Slot, Task, Version
from baitap.exam.numbering import numbered, roman
from baitap.items.model import Item, Part
from baitap.text.language import Language
from baitap.text.numbers import Precision
from baitap.text.rich_text import Text

from .gaps import with_gaps_numbered

_LARGEST_DENOMINATOR = 9
_APPROXIMATE = Precision(digits=3)


class PrintedQuestion(NamedTuple):
    """What stands under one number."""

    heading: str  # Câu 1 (2 điểm).
    slot: Slot
    task: Task
    item: Item

    def lines_after(self, part: Part) -> int:
        if part.is_open:
            return self.slot.lines
        return 0 if is_ticked(part) else self.slot.working_lines


class QuestionGroup(NamedTuple):
    """One question, or several that stay together under a passage."""

    lead: str
    passage: Text
    questions: Sequence[PrintedQuestion]


class PrintedSection(NamedTuple):
    title: str
    instructions: str
    groups: Sequence[QuestionGroup]


@dataclass(frozen=True)
class Edition:
    exam: Exam
    code: str

    @property
    def language(self) -> Language:
        return self.exam.languages[self.code]

    def language_for(self, slot: Slot) -> Language:
        """How to answer a cluster on the sheet is said once, under the heading."""
        language = self.language
        if not slot.sheet_rows:
            return language
        formats = language.catalogue["format"] | {"cluster": ""}
        return replace(language, catalogue=language.catalogue | {"format": formats})

    @property
    def wording(self) -> PaperText:
        return self.exam.wordings[self.code]

    @property
    def sample_mark(self) -> str:
        return self.say("exam.sample") if self.exam.sample else ""

    @property
    def content_mark(self) -> str:
        return self.say("exam.mark", mark=self.exam.mark)

    def say(self, key: str, /, **fields: object) -> str:
        return self.language.say(key, **fields)

    def number(self, value: Fraction) -> str:
        """A third of a point stays 1/3, but 35/19 is about 1.84."""
        notation = self.language.notation
        if not (decimal := notation.number(value)).is_rounded:
            return decimal.text
        if value.denominator <= _LARGEST_DENOMINATOR:
            return notation.fraction(value).text
        return "≈" + notation.number(value, _APPROXIMATE).text

    def points(self, value: Fraction) -> str:
        return self.say(
            "exam.points_one" if value == 1 else "exam.points", count=self.number(value)
        )

    def code_line(self, code: str) -> str:
        return f"{self.say('exam.code')}: {code}"

    def student_rows(self) -> list[Sequence[str]]:
        """The labels of the student's blanks, three to a line."""
        fields = self.wording.student
        return [fields[start : start + 3] for start in range(0, len(fields), 3)]

    def section_title(self, index: int) -> str:
        title = self.wording.headings[index].title
        if len(self.wording.headings) == 1:
            return title
        return self.say("exam.section", numeral=roman(index + 1), title=title)

    def sections(self, version: Version) -> Iterator[PrintedSection]:
        slots = self.exam.slots
        by_heading = groupby(numbered(self.exam, version), lambda pair: slots[pair[1].slot].heading)
        return (self._section(index, list(tasks)) for index, tasks in by_heading)

    def _section(self, index: int, tasks: Sequence[tuple[int, Task]]) -> PrintedSection:
        """What holds for every question is said once, under the heading."""
        slots = [self.exam.slots[task.slot] for _, task in tasks]
        count = sum(slot.sheet_rows or 1 for slot in slots)
        each = {slot.points / slot.sheet_rows if slot.sheet_rows else None for slot in slots}
        common_points = each.pop() if len(each) == 1 < count else None
        penalties = {slot.penalty for slot in slots}
        rules = [self.wording.headings[index].instructions]
        if common_points:
            rules.append(self.say("exam.each", points=self.points(common_points)))
            rules.append(self._scoring([task for _, task in tasks], common_points))
        if any(penalties):
            share = self.language.notation.fraction(max(penalties)).text
            rule = "exam.penalty" if len(penalties) == 1 else "exam.penalty_as_shown"
            rules.append(self.say(rule, share=share))
        worth = self.points(sum((slot.points for slot in slots), Fraction(0)))
        if self.exam.restart_numbers and count > 1:
            worth = self.say("exam.count_and_points", count=count, points=worth)
        title = self.section_title(index)
        groups = [self._group(n, task, not common_points, len(penalties) > 1) for n, task in tasks]
        return PrintedSection(title and f"{title} ({worth})", " ".join(filter(None, rules)), groups)

    def _scoring(self, tasks: Sequence[Task], points: Fraction) -> str:
        scorings = {cluster_scoring(answer) for task in tasks for answer in task.any_item.answers}
        if len(scorings) > 1 or not (shares := scorings.pop()):
            return ""
        steps = (
            self.say("exam.scoring_step", count=count, points=self.points(share * points))
            for count, share in enumerate(shares, 1)
        )
        return self.say("exam.scoring", steps="; ".join(steps))

    def _group(
        self, first: int, task: Task, with_points: bool, with_penalty: bool
    ) -> QuestionGroup:
        slot, item = self.exam.slots[task.slot], task.items[self.code]

        def question(number: int, points: Fraction, own: Item) -> PrintedQuestion:
            notes = [self.points(points)] if with_points else []
            if with_penalty and slot.penalty:
                notes.append(self.say("exam.lost", points=self.points(slot.penalty * points)))
            name = self.say("exam.question", number=number)
            heading = f"{name} ({'; '.join(notes)})." if notes else f"{name}."
            return PrintedQuestion(heading, slot, task, own)

        if slot.sheet_rows < 2:
            return QuestionGroup("", Text(), [question(first, slot.points, item)])
        item = with_gaps_numbered(item, first)
        questions = [
            question(number, task.points_of(part.id), replace(item, givens=Text(), parts=(part,)))
            for number, part in enumerate(item.parts, first)
        ]
        lead = "exam.passage_of_two" if len(questions) == 2 else "exam.passage"
        last = first + len(questions) - 1
        return QuestionGroup(self.say(lead, first=first, last=last), item.givens, questions)
