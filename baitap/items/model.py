"""The record that every exporter reads: one variant of a question, in one language."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import reduce
from operator import add
from typing import Any, Literal

from baitap.answers.choice import ChoiceAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer, Step
from baitap.text.rich_text import Text

Kind = Literal["choice", "exercise"]


@dataclass(frozen=True, slots=True)
class Part:
    """A part has one open answer, or one or more answers that a machine can grade."""

    id: str
    prompt: Text
    answers: tuple[Answer, ...]
    hint: Text
    steps: tuple[Step, ...]
    needs: tuple[str, ...]  # earlier parts
    recap: Text  # what a later part is told when this one is left out

    @property
    def is_open(self) -> bool:
        return isinstance(self.answers[0], OpenAnswer)

    @property
    def marking(self) -> tuple[Step, ...]:
        """What earns the marks: the rubric of an open part, otherwise the steps."""
        first = self.answers[0]
        return first.rubric if isinstance(first, OpenAnswer) else self.steps

    @property
    def weight(self) -> int:
        return sum(step.weight for step in self.marking) or 1

    @property
    def solution(self) -> Text:
        return reduce(add, (step.text for step in self.steps), Text())


@dataclass(frozen=True, slots=True)
class Item:
    question_id: str
    variant_id: str
    language: str
    title: str
    givens: Text
    parts: tuple[Part, ...]
    inputs: dict[str, Any]  # plain JSON, as are the values
    values: dict[str, Any]

    @property
    def answers(self) -> Iterator[Answer]:
        return (answer for part in self.parts for answer in part.answers)

    @property
    def kind(self) -> Kind:
        first, *others = self.answers
        return "choice" if isinstance(first, ChoiceAnswer) and not others else "exercise"

    def texts(self) -> Iterator[Text]:
        """Every text of the statement and the solution."""
        yield self.givens
        for part in self.parts:
            yield from (part.prompt, part.hint, *(step.text for step in part.steps))
        for answer in self.answers:
            if isinstance(answer, OpenAnswer):
                yield from (point.text for point in answer.rubric)
            elif isinstance(answer, NumberAnswer):
                yield from (answer.label, *(mistake.feedback for mistake in answer.mistakes))
            else:
                yield answer.label
                yield from (text for o in answer.options for text in (o.text, o.feedback))

    def only(self, part_ids: Collection[str]) -> "Item":
        """These parts, self-contained: each starts with the recap of absent parts that it needs."""
        recaps = {part.id: part.recap for part in self.parts if part.id not in part_ids}
        kept = [part for part in self.parts if part.id in part_ids]
        for index, part in enumerate(kept):
            known = [recaps.pop(needed) for needed in part.needs if needed in recaps]
            kept[index] = replace(part, prompt=reduce(add, [*known, part.prompt]))
        return replace(self, parts=tuple(kept))
