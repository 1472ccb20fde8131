"""The statement and the solution of one LMS question, as HTML."""

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import Mistake, NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.items.model import Item
from baitap.text.language import Language
from baitap.text.numbers import Notation, Precision

from .boxes import Box, box_for
from .lms_html import LmsRenderer
from .naming import variant_name

_EXAMPLE = "123456"
_BLOCK = re.compile("<(?:p|pre|ul|ol|table|blockquote|hr)[ />]")

Unexplained = Callable[[Box], Iterable[Mistake]]


def split(item: Item) -> Iterator[tuple[str, Item]]:
    """The parts that a machine grades, then each open part, named if it has siblings."""
    if graded := [part.id for part in item.parts if not part.is_open]:
        yield "", item.only(graded)
    for part in item.parts:
        if part.is_open:
            yield part.id if len(item.parts) > 1 else "", item.only([part.id])


def shares(answer: ChoiceAnswer) -> list[float]:
    """What each ticked option adds to a mark of 1. Ticking them all earns nothing."""
    right = sum(option.correct for option in answer.options)
    penalty = -1 / (len(answer.options) - right) if answer.multiple else 0
    return [1 / right if option.correct else penalty for option in answer.options]


def paragraph(html: str) -> str:
    """A label or an option may hold blocks, which a <p> cannot."""
    tag = "div" if _BLOCK.search(html) else "p"
    return html and f"<{tag}>{html}</{tag}>"


class Sheet:
    def __init__(self, item: Item, part: str, renderer: LmsRenderer, language: Language) -> None:
        """`part` names what the item holds, if that is not the whole question."""
        self.name = variant_name(item, part)
        self.item, self.renderer, self.language = item, renderer, language
        self.boxes = {a.id: box_for(a) for a in item.answers if isinstance(a, NumberAnswer)}

    def say(self, key: str, **fields: object) -> str:
        return self.renderer.words(self.language.say(key, **fields))

    def statement(self, control: Callable[[Answer], str]) -> str:
        """`control` gives the HTML that asks for an answer."""
        html = [self.renderer.block(self.item.givens)]
        for index, part in enumerate(self.item.parts):
            html.append(self._lettered(index, self.renderer.block(part.prompt)))
            html += map(control, part.answers)
        return "".join(html)

    def footer(self) -> str:
        rule = f"{self.say('lms.boxes')}<br/>" if self.boxes else ""
        return f"<p><small>{rule}{self.say('term.variant', id=self.item.variant_id)}</small></p>"

    def number_line(self, answer: NumberAnswer, field: str) -> str:
        """The label, the target's input field, its scale and unit, and how to fill it in."""
        box, words = self.boxes[answer.id], self.renderer.words
        label = self.renderer.inline(answer.caption(self.language))
        unit = words(f"{_times(box.power, self.language.notation)} {answer.unit}".strip())
        return f"{label} {field}\u00a0{unit} <em>({words(self._instruction(box))})</em>"

    def caption(self, answer: ChoiceAnswer) -> str:
        label = self.renderer.inline(answer.label)
        if instruction := answer.instruction(self.language):
            return f"{label} <em>({self.renderer.words(instruction)})</em>".lstrip()
        return label

    def solution(self, unexplained: Unexplained = Box.unrecognised) -> str:
        """Under each key stand the mistakes that the target gives no feedback on."""
        html = []
        for index, part in enumerate(self.item.parts):
            steps = "".join(self.renderer.block(step.text) for step in part.steps)
            for answer in part.answers:
                steps += self.key_line(answer)
                if box := self.boxes.get(answer.id):
                    steps += self._mistakes(box.answer, unexplained(box))
            html.append(self._lettered(index, steps))
        return "".join(html)

    def key_line(self, answer: Answer) -> str:
        if isinstance(answer, OpenAnswer):
            return ""
        label = f" – {self.renderer.inline(answer.label)}" if answer.label else ""
        key = self.renderer.inline(answer.key_text(self.language))
        if (box := self.boxes.get(answer.id)) and box.power:
            key += f" ({self.say('lms.typed', typed=box.key)})"
        return paragraph(f"<strong>{self.say('term.answer')}</strong>{label}: {key}")

    def hints(self) -> str:
        parts = enumerate(self.item.parts)
        return "".join(self._lettered(n, self.renderer.block(p.hint)) for n, p in parts if p.hint)

    def hints_and_solution(self, unexplained: Unexplained = Box.unrecognised) -> str:
        if hints := self.hints():
            hints = f"{self._heading('term.hint')}{hints}{self._heading('term.solution')}"
        return hints + self.solution(unexplained)

    def rubric(self) -> str:
        points = (point for part in self.item.parts for point in part.marking)
        lines = (f"({point.weight}) {self.renderer.inline(point.text)}" for point in points)
        return self._listed("term.rubric", lines)

    def _mistakes(self, answer: NumberAnswer, mistakes: Iterable[Mistake]) -> str:
        explained = (
            (answer.quantity(mistake.band.value, self.language), mistake.feedback)
            for mistake in mistakes
            if mistake.feedback
        )
        lines = (": ".join(map(self.renderer.inline, texts)) for texts in explained)
        return self._listed("term.mistakes", lines)

    def _heading(self, key: str) -> str:
        return f"<p><strong>{self.say(key)}</strong></p>"

    def _listed(self, heading: str, lines: Iterator[str]) -> str:
        entries = "".join(f"<li>{line}</li>" for line in lines)
        return entries and f"{self._heading(heading)}<ul>{entries}</ul>"

    def _lettered(self, index: int, html: str) -> str:
        if len(self.item.parts) == 1:
            return html
        mark = f"<p><strong>{letter(index)})</strong>"
        return f"{mark} {html[3:]}" if html.startswith("<p>") else f"{mark}</p>{html}"

    def _instruction(self, box: Box) -> str:
        rounding = self.language.format_line(box.precision)
        if box.power:
            typed, meant = _example(box.power, box.precision, self.language.notation)
            meant += box.answer.unit and f"\u00a0{box.answer.unit}"
            return f"{rounding}; {self.language.say('lms.scaled', typed=typed, meant=meant)}"
        if box.precision.digits is not None:
            return f"{rounding}; {self.language.say('lms.whole')}"
        return rounding


@lru_cache(maxsize=256)
def _times(power: int, notation: Notation) -> str:
    one_times_power = notation.number(Fraction(10) ** power, scientific=True).text
    return one_times_power.removeprefix("1").strip()


@lru_cache(maxsize=256)
def _example(power: int, precision: Precision, notation: Notation) -> tuple[int, str]:
    """An entry and what it means. It does not depend on the key."""
    typed = int(_EXAMPLE[: precision.digits or abs(power) + 1])
    return typed, notation.number(typed * Fraction(10) ** power, scientific=power > 0).text
