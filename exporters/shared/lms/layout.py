"""Where each kind of answer puts its boxes and choices in an LMS question."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Protocol, assert_never

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.cluster import ClusterAnswer
from baitap.answers.formula_answer import FormulaAnswer
from baitap.answers.grid import GridAnswer
from baitap.answers.kinds import Answer
from baitap.answers.matching import MatchingAnswer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.answers.ordering import OrderingAnswer
from baitap.answers.words import WordsAnswer
from baitap.items.model import Part
from baitap.text.rich_text import Text

from .boxes import AnyBox
from .page import LmsPage, paragraph
from .simplifying import pieces_of


class Controls(Protocol):
    """A target's inputs, as HTML. `share` is the points that one is worth."""

    def number(self, box: AnyBox, share: Fraction) -> str: ...
    def words(self, answer: WordsAnswer, share: Fraction) -> str: ...
    def choice(self, answer: ChoiceAnswer, share: Fraction) -> str: ...
    def menu(self, answer: ChoiceAnswer, share: Fraction) -> str | None:
        """The choice inside a line of text, if the target can put this one there."""

    def cluster(self, answer: ClusterAnswer, share: Fraction) -> str:
        """The statements with their inputs, scored by the cluster's table."""

    def essay(self) -> str: ...
    def spaced(self, html: str) -> str:
        """One answer's HTML, as a block."""


def statement(page: LmsPage, controls: Controls) -> str:
    return page.statement(lambda part: _PartLayout(page, controls).html(part))


def choices_of(page: LmsPage, answer: ClusterAnswer | MatchingAnswer) -> list[ChoiceAnswer]:
    return [c for c in pieces_of(answer, page.item, page.language) if isinstance(c, ChoiceAnswer)]


class _PartLayout:
    def __init__(self, page: LmsPage, controls: Controls) -> None:
        self._page, self._controls = page, controls
        self._blanks: dict[str, str] = {}

    def html(self, part: Part) -> str:
        shares = part.shares()
        below = "".join(self._answer(answer, shares[answer.id]) for answer in part.answers)
        return self._page.renderer.block(part.prompt, self._blanks) + below

    def _answer(self, answer: Answer, share: Fraction) -> str:
        page, controls = self._page, self._controls
        match answer:
            case NumberAnswer():
                html = self._typed(answer, controls.number(page.box(answer), share))
            case WordsAnswer():
                html = self._typed(answer, controls.words(answer, share))
            case ChoiceAnswer():
                if answer.is_inline and (menu := controls.menu(answer, share)):
                    self._blanks[answer.id] = f"{page.renderer.inline(answer.label)}\u00a0{menu}"
                    return ""
                html = page.request(answer) + controls.choice(answer, share)
            case ClusterAnswer():
                html = page.request(answer) + controls.cluster(answer, share)
            case MatchingAnswer():
                html = page.request(answer) + self._matching(answer, share)
            case OrderingAnswer():
                positions = answer.as_matching(page.language)
                html = page.request(answer) + self._matching(positions, share, is_numbered=False)
            case GridAnswer():
                html = self._grid(answer, share)
            case OpenAnswer():
                return controls.essay()
            case FormulaAnswer():
                raise TypeError("an item goes through without_formulas first")
            case _:
                assert_never(answer)
        return html and controls.spaced(html)

    def _typed(self, answer: NumberAnswer | WordsAnswer, field: str) -> str:
        """In the prompt, only the box and its unit; how to fill it in then stands below."""
        page = self._page
        if not answer.is_inline:
            return paragraph(page.entry_line(answer, field))
        unit, instruction = page.unit_and_instruction(answer)
        after = page.renderer.words(unit and f"\u00a0{unit}")
        number = page.renderer.inline(answer.label)
        self._blanks[answer.id] = f"{number}\u00a0{field}{after}"
        return instruction and paragraph(f"{number} <em>{page.renderer.words(instruction)}</em>")

    def _matching(self, answer: MatchingAnswer, share: Fraction, is_numbered: bool = True) -> str:
        """The targets under letters, since a menu shows no formula; then the prompts."""
        page, controls = self._page, self._controls
        html = page.listed(answer.offered(page.language)[len(answer.pairs) :])
        for number, choice in enumerate(choices_of(page, answer), 1):
            options = (
                replace(o, text=Text(letter(n).upper())) for n, o in enumerate(choice.options)
            )
            lettered, worth = replace(choice, options=tuple(options)), share / len(answer.pairs)
            prompt = page.renderer.inline(choice.label)
            line = f"{number}. {prompt}" if is_numbered else prompt
            menu = controls.menu(lettered, worth)
            html += (
                paragraph(f"{line} {menu}")
                if menu
                else paragraph(line) + controls.choice(lettered, worth)
            )
        return html

    def _grid(self, answer: GridAnswer, share: Fraction) -> str:
        page, width = self._page, len(answer.rows[0])
        cells = [
            c for c in pieces_of(answer, page.item, page.language) if isinstance(c, NumberAnswer)
        ]
        fields = [self._controls.number(page.box(cell), share / len(cells)) for cell in cells]
        asides = [page.unit_and_instruction(cell) for cell in cells]
        if len(set(asides)) > 1:  # each has a scale of its own
            return "".join(map(paragraph, map(page.entry_line, cells, fields)))
        scale, instruction = map(page.renderer.words, asides[0])
        rows = [
            [f"{f}\u00a0{scale}" for f in fields[n : n + width]]
            for n in range(0, len(cells), width)
        ]
        caption = page.renderer.inline(answer.caption(page.language))
        return paragraph(f"{caption} <em>({instruction})</em>") + self._table(rows)

    def _table(self, rows: Sequence[Sequence[str]]) -> str:
        start = self._page.renderer.open
        cells = ("".join(f"{start('td', ())}{cell}</td>" for cell in row) for row in rows)
        body = "".join(f"<tr>{row}</tr>" for row in cells)
        return f"{start('table', ())}<tbody>{body}</tbody></table>"
