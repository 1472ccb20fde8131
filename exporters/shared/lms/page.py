"""The statement and the solution of one LMS question, as HTML."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.cluster import ClusterAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import Mistake, NumberAnswer
from baitap.answers.words import WordsAnswer
from baitap.items.model import Item, Part
from baitap.text.language import Language
from baitap.text.numbers import Notation, Precision
from baitap.text.rich_text import Text

from .boxes import AnyBox, WholeBox, box_for
from .lms_html import LmsRenderer
from .naming import variant_name

_EXAMPLE = "123456"
_BLOCK = re.compile("<(?:p|pre|ul|ol|table|blockquote|hr)[ />]")

Unexplained = Callable[[AnyBox], Iterable[Mistake]]


def paragraph(html: str) -> str:
    """A label or an option may hold blocks, which a <p> cannot."""
    tag = "div" if _BLOCK.search(html) else "p"
    return html and f"<{tag}>{html}</{tag}>"


def _unrecognised(box: AnyBox) -> Iterable[Mistake]:
    return box.unrecognised()


class LmsPage:
    def __init__(
        self,
        item: Item,
        part: str,
        renderer: LmsRenderer,
        language: Language,
        plain_decimals: bool = False,
    ) -> None:
        """`part` names what the item holds, if that is not the whole question."""
        self.name = variant_name(item, part)
        self.item, self.renderer, self.language = item, renderer, language
        self._plain_decimals = plain_decimals
        self._boxes: dict[str, AnyBox] = {}

    def box(self, answer: NumberAnswer) -> AnyBox:
        if answer.id not in self._boxes:
            self._boxes[answer.id] = box_for(answer, plain_decimals=self._plain_decimals)
        return self._boxes[answer.id]

    def say(self, key: str, **fields: object) -> str:
        return self.renderer.words(self.language.say(key, **fields))

    def statement(self, asked: Callable[[Part], str]) -> str:
        """`asked` gives a part's prompt with its inputs."""
        parts = "".join(self._lettered(n, asked(part)) for n, part in enumerate(self.item.parts))
        boxes = self._boxes.values()
        is_whole = boxes and all(isinstance(box, WholeBox) for box in boxes)
        has_words = any(isinstance(answer, WordsAnswer) for answer in self.item.answers)
        rule = (
            f"{self.say('lms.number_boxes' if has_words else 'lms.boxes')}<br/>" if is_whole else ""
        )
        footer = f"<p><small>{rule}{self.say('term.variant', id=self.item.variant_id)}</small></p>"
        return self.renderer.block(self.item.givens) + parts + footer

    def request(self, answer: Answer) -> str:
        return paragraph(self.renderer.inline(answer.request(self.language)))

    def entry_line(self, answer: NumberAnswer | WordsAnswer, field: str) -> str:
        """The label, the target's input field, its scale and unit, and how to fill it in."""
        line = answer.request(self.language, *self.unit_and_instruction(answer))
        return self.renderer.inline(line, {answer.id: field})

    def unit_and_instruction(self, answer: NumberAnswer | WordsAnswer) -> tuple[str, str]:
        if isinstance(answer, WordsAnswer):
            return answer.unit, answer.instruction(self.language)
        box, language = self.box(answer), self.language
        unit = f"{_times(box.power, language.notation)} {answer.unit}".strip()
        rounding = language.format_line(box.precision)
        if box.power:
            typed, meant = _example(box.power, box.precision, language.notation)
            meant += answer.unit and f"\u00a0{answer.unit}"
            return unit, f"{rounding}; {language.say('lms.scaled', typed=typed, meant=meant)}"
        if not isinstance(box, WholeBox):
            example = f"1234{language.notation.decimal_sign}5"
            return unit, f"{rounding}; {language.say('lms.decimal', example=example)}"
        if box.precision.digits is not None:
            return unit, f"{rounding}; {language.say('lms.whole')}"
        return unit, rounding

    def option_texts(self, answer: ChoiceAnswer) -> list[str]:
        """With their letters, if the text names them by letter."""
        labels = [
            f"{letter(n).upper()}. " if answer.is_lettered else ""
            for n in range(len(answer.options))
        ]
        return [
            label + self.renderer.inline(o.text)
            for label, o in zip(labels, answer.options, strict=True)
        ]

    def listed(self, entries: Iterable[tuple[str, Text]]) -> str:
        inline = self.renderer.inline
        return "".join(
            paragraph(f"<strong>{label}</strong> {inline(text)}") for label, text in entries
        )

    def solution(self, unexplained: Unexplained = _unrecognised) -> str:
        """Under each key stands what the target gives no feedback on."""
        html = []
        for index, part in enumerate(self.item.parts):
            steps = "".join(self.renderer.block(step.text) for step in part.steps)
            for answer in part.answers:
                steps += self.key_line(answer)
                if isinstance(answer, NumberAnswer):
                    steps += self._mistakes(answer, unexplained(self.box(answer)))
                elif isinstance(answer, ClusterAnswer):
                    explained = enumerate(statement.feedback for statement in answer.statements)
                    steps += self.listed((f"{letter(n)})", text) for n, text in explained if text)
            html.append(self._lettered(index, steps))
        return "".join(html)

    def key_line(self, answer: Answer) -> str:
        line = self.renderer.inline(answer.key_line(self.language))
        if isinstance(answer, NumberAnswer) and (box := self.box(answer)).power:
            line += f" ({self.say('lms.typed', typed=box.key)})"
        return paragraph(line)

    def hints(self) -> str:
        parts = enumerate(self.item.parts)
        return "".join(self._lettered(n, self.renderer.block(p.hint)) for n, p in parts if p.hint)

    def hints_and_solution(self, unexplained: Unexplained = _unrecognised) -> str:
        if hints := self.hints():
            hints = f"{self._heading('term.hint')}{hints}{self._heading('term.solution')}"
        return hints + self.solution(unexplained)

    def rubric(self) -> str:
        points = (point for part in self.item.parts for point in part.rubric)
        lines = (f"({point.weight}) {self.renderer.inline(point.text)}" for point in points)
        return self._bulleted("term.rubric", lines)

    def _mistakes(self, answer: NumberAnswer, mistakes: Iterable[Mistake]) -> str:
        explained = (
            (answer.quantity(mistake.band.value, self.language), mistake.feedback)
            for mistake in mistakes
            if mistake.feedback
        )
        lines = (": ".join(map(self.renderer.inline, texts)) for texts in explained)
        return self._bulleted("term.mistakes", lines)

    def _heading(self, key: str) -> str:
        return f"<p><strong>{self.say(key)}</strong></p>"

    def _bulleted(self, heading: str, lines: Iterable[str]) -> str:
        entries = "".join(f"<li>{line}</li>" for line in lines)
        return entries and f"{self._heading(heading)}<ul>{entries}</ul>"

    def _lettered(self, index: int, html: str) -> str:
        if len(self.item.parts) == 1:
            return html
        mark = f"<p><strong>{letter(index)})</strong>"
        return f"{mark} {html[3:]}" if html.startswith("<p>") else f"{mark}</p>{html}"


@lru_cache(maxsize=256)
def _times(power: int, notation: Notation) -> str:
    one_times_power = notation.number(Fraction(10) ** power, scientific=True).text
    return one_times_power.removeprefix("1").strip()


@lru_cache(maxsize=256)
def _example(power: int, precision: Precision, notation: Notation) -> tuple[int, str]:
    """An entry and what it means. It does not depend on the key."""
    typed = int(_EXAMPLE[: precision.digits or abs(power) + 1])
    return typed, notation.number(typed * Fraction(10) ** power, scientific=power > 0).text
