"""The record that every exporter reads: one variant of a question, in one language."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from operator import add
from typing import Any, Literal

from baitap.answers.carry import Carry
from baitap.answers.computed import Band
from baitap.text.language import Language
from baitap.text.numbers import Precision
from baitap.text.rich_text import Text, literal, slot
from baitap.variants.rng import Rng

Kind = Literal["choice", "exercise"]


@dataclass(frozen=True, slots=True)
class Step:
    """A step of a solution, or a point of a rubric."""

    text: Text
    weight: int = 1


@dataclass(frozen=True, slots=True)
class Mistake:
    id: str
    band: Band
    feedback: Text


@dataclass(frozen=True, slots=True)
class Option:
    id: str  # may name the mistake, so it is never shown to a student
    text: Text
    correct: bool
    feedback: Text = field(default_factory=Text)
    pinned: bool = False  # keeps its position when the others are shuffled
    value: Fraction | None = None


@dataclass(frozen=True, slots=True)
class ChoiceAnswer:
    id: str
    label: Text
    options: tuple[Option, ...]
    multiple: bool = False
    type: Literal["choice"] = "choice"

    def caption(self, language: Language) -> Text:
        """What stands before the options, if anything."""
        return self.label and _with_colon(self.label)

    def shuffled(self, rng: Rng) -> "ChoiceAnswer":
        free = iter(rng.shuffled(option for option in self.options if not option.pinned))
        return replace(self, options=tuple(o if o.pinned else next(free) for o in self.options))

    def key_text(self, language: Language) -> Text:
        right = [option.text for option in self.options if option.correct]
        pictures = tuple(picture for text in right for picture in text.pictures)
        return Text("; ".join(text.source for text in right), pictures)

    def instruction(self, language: Language) -> str:
        return language.say("format.multiple") if self.multiple else ""


@dataclass(frozen=True, slots=True)
class NumberAnswer:
    """The bands of the key and of the mistakes never overlap."""

    id: str
    label: Text
    unit: str
    key: Band
    precision: Precision
    mistakes: tuple[Mistake, ...] = ()
    carry: Carry | None = None
    type: Literal["number"] = "number"

    def caption(self, language: Language) -> Text:
        """What stands before the blank."""
        return _with_colon(self.label or Text(literal(language.say("term.answer"))))

    def quantity(self, value: Fraction, language: Language) -> Text:
        """A value rounded as this answer is, with its unit."""
        number = slot(language.notation.number(value, self.precision))
        gap = "" if self.unit in {"", "%", "°"} else "\u00a0"
        return Text(number + gap + literal(self.unit))

    def key_text(self, language: Language) -> Text:
        return self.quantity(self.key.value, language)

    def instruction(self, language: Language) -> str:
        return language.format_line(self.precision)

    def as_choice(self, language: Language, rng: Rng, count: int = 4) -> ChoiceAnswer:
        """The key among `count` - 1 mistakes, or among all of them if there are fewer.

        Each rank that the mistakes allow the key is equally likely.
        """
        below = [mistake for mistake in self.mistakes if mistake.band.value < self.key.value]
        above = [mistake for mistake in self.mistakes if mistake.band.value > self.key.value]
        wanted = min(count - 1, len(self.mistakes))
        lower = rng.integer(max(0, wanted - len(above)), min(wanted, len(below)))
        options = [Option("key", self.key_text(language), True, value=self.key.value)]
        for mistake in rng.sample(below, lower) + rng.sample(above, wanted - lower):
            value = mistake.band.value
            text = self.quantity(value, language)
            options.append(Option(mistake.id, text, False, mistake.feedback, value=value))
        return ChoiceAnswer(self.id, self.label, tuple(options)).shuffled(rng)


@dataclass(frozen=True, slots=True)
class OpenAnswer:
    """Marked by a person. The part's steps are the model answer."""

    id: str
    rubric: tuple[Step, ...]
    type: Literal["open"] = "open"


Answer = NumberAnswer | ChoiceAnswer | OpenAnswer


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


def _with_colon(label: Text) -> Text:
    is_closed = label.source.endswith((":", "?", ".", "=", "=$"))
    return label if is_closed else Text(f"{label.source}:", label.pictures)


def letter(index: int) -> str:
    """The letter of a part; in upper case, that of an option."""
    return chr(ord("a") + index)
