"""The sheet in which a person types the marks of written parts."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook

from baitap.answers.open import OpenAnswer
from baitap.marking.gradebook import Gradebook
from baitap.marking.papers import PaperQuestion
from baitap.marking.scores import StudentResult
from baitap.marking.written import WRITTEN_COLUMNS

from .cell_text import cell_text
from .words import MarkingWords

_TITLES = ("id", "name", "exam.code", "question", "expected", "maximum", "mark")
_WIDTHS = (14, 26, 9, 8, 80, 14, 10)
_FIRST_ROW, _EXPECTED, _POINTS, _MARK = 2, 4, 5, 6
_LOOKS: dict[int, dict[str, object]] = {
    _EXPECTED: {"text_wrap": True},
    _MARK: {"bg_color": "#FFF8DC", "border": 1},
}
_LONGEST_EXPECTED = 1500
_LINE_HEIGHT = 15


def written_sheet(book: Gradebook, rows: Sequence[tuple[StudentResult, PaperQuestion]]) -> bytes:
    """A row for each part of each student's paper, so that Enter goes on to the next part."""
    words, data = MarkingWords(book), BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}
    with Workbook(data, options) as workbook:
        sheet = workbook.add_worksheet(words("written_sheet"))
        sheet.write_row(0, 0, [*WRITTEN_COLUMNS, f"exam {book.exam.mark}"])
        sheet.set_row(0, None, None, {"hidden": True})
        sheet.write_row(1, 0, list(map(words, _TITLES)), workbook.add_format({"bold": True}))
        _write_rows(workbook, sheet, words, rows)
        for column, width in enumerate(_WIDTHS):
            sheet.set_column(column, column, width)
        last = _FIRST_ROW + len(rows) - 1
        limit = {"validate": "decimal", "criteria": "between", "minimum": 0}
        limit |= {"maximum": f"=F{_FIRST_ROW + 1}", "error_message": words("mark_range")}
        if not book.exam.sheet:  # so that an absence can be typed
            limit["error_type"] = "warning"
        sheet.data_validation(_FIRST_ROW, _MARK, last, _MARK, limit)
        sheet.autofilter(1, 0, last, _MARK)
        sheet.freeze_panes(_FIRST_ROW, 0)
        sheet.set_selection(_FIRST_ROW, _MARK, _FIRST_ROW, _MARK)
        sheet.set_landscape()
        sheet.fit_to_pages(1, 0)
    return data.getvalue()


def _write_rows(
    workbook: Any,
    sheet: Any,
    words: MarkingWords,
    rows: Sequence[tuple[StudentResult, PaperQuestion]],
) -> None:
    styles = {
        (column, is_first): workbook.add_format(
            {"valign": "top", "top": int(is_first), **_LOOKS.get(column, {})}
        )
        for column in range(len(_TITLES))
        for is_first in (False, True)
    }
    expected: dict[tuple[str | None, str], str] = {}
    for n, (result, question) in enumerate(rows):
        is_first, place = not n or rows[n - 1][0] is not result, (result.code, question.label)
        expected[place] = expected.get(place) or _expected(words, question)
        lines = sum(1 + len(line) // _WIDTHS[_EXPECTED] for line in expected[place].split("\n"))
        sheet.set_row(_FIRST_ROW + n, _LINE_HEIGHT * lines + 1)
        texts = (result.student.id, result.student.name, *place, expected[place])
        for column, text in enumerate(texts):
            sheet.write_string(_FIRST_ROW + n, column, text, styles[column, is_first])
        sheet.write_number(
            _FIRST_ROW + n, _POINTS, float(question.points), styles[_POINTS, is_first]
        )
        sheet.write_blank(_FIRST_ROW + n, _MARK, None, styles[_MARK, is_first])


def _expected(words: MarkingWords, question: PaperQuestion) -> str:
    """The keys, or the points of an open part's rubric."""
    lines = []
    for entry in question.entries:
        if isinstance(entry.answer, OpenAnswer):
            lines += [f"• {cell_text(step.text)}" for step in entry.part.marking]
        else:
            label, key = cell_text(entry.answer.label), entry.answer.short_key(words.book.language)
            lines.append(f"{label.rstrip(':')}: {key}" if label else key)
    text = "\n".join(lines)
    return text if len(text) <= _LONGEST_EXPECTED else f"{text[:_LONGEST_EXPECTED]}…"
