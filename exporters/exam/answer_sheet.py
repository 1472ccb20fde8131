"""The bubble sheet, which is the same for every version.

A bubble is a circled character of the math font: hundreds of boxes would be slow to lay out.
"""

from collections.abc import Sequence
from math import ceil

from .document import header, paragraphs, print_document, student_fields, table
from .edition import Edition

_DIGITS = "⓪①②③④⑤⑥⑦⑧⑨"
_STUDENT_DIGITS = 10
_SHEET_WIDTH = 30  # in bubbles
_NUMBER_WIDTH = 3
_MOST_ROWS = 15  # of one block; they go in fives


def answer_sheet(edition: Edition) -> bytes:
    title, codes = edition.say("exam_sheet.title"), edition.exam.codes
    grids = _grid(edition.say("exam_sheet.student_number"), _STUDENT_DIGITS, has_digits=True)
    grids += _grid(edition.say("exam.code"), max(map(len, codes)), "".join(codes).isdigit())
    boxes = "".join(
        table([edition.say(f"exam_sheet.{name}")], [[""]], "box")
        for name in ("invigilator", "marker", "score")
    )
    body = header(edition, title) + student_fields(edition)
    body += f'<div class="identity"><div class="boxes">{boxes}</div>{grids}</div>'
    body += paragraphs([edition.say("exam_sheet.instructions")], "instructions")
    return print_document(edition, title, body + _answers(edition), "sheet").data


def _grid(caption: str, columns: int, has_digits: bool) -> str:
    squares = "<span></span>" * columns
    rows = "<br/>".join(digit * columns for digit in _DIGITS) if has_digits else ""
    grid = f'<p class="squares">{squares}</p><p class="bubbles">{rows}</p>'
    return f'<div class="grid">{paragraphs([caption], "strong")}{grid}</div>'


def _answers(edition: Edition) -> str:
    """Every row has as many bubbles as the longest choice."""
    numbers, options = edition.exam.choice_numbers, max(s.options for s in edition.exam.slots)
    columns = max(1, _SHEET_WIDTH // (options + _NUMBER_WIDTH))
    rows = min(_MOST_ROWS, 5 * ceil(len(numbers) / columns / 5))
    bubbles = "".join(chr(ord("Ⓐ") + index) for index in range(options))

    def column(some: Sequence[int]) -> str:
        lines = "".join(f'<p class="bubbles"><b>{number}</b>{bubbles}</p>' for number in some)
        return f'<div class="answers" style="width:{99.9 / columns:.1f}%">{lines}</div>'

    return "".join(column(numbers[start : start + rows]) for start in range(0, len(numbers), rows))
