"""Plain tables as XLSX."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path

from xlsxwriter import Workbook

Cell = str | float | Decimal | None
SheetCells = Sequence[Cell]

_CREATED = datetime.datetime(2000, 1, 1)  # so that the same cells give the same bytes
_NOT_IN_SHEET_NAMES = str.maketrans("", "", "[]:*?/\\'")
_A4 = 9
_WIDEST_COLUMN = 60
_MOST_DIGITS = 10  # a spreadsheet rounds a longer number when it shows it


def write_sheets(path: Path, sheets: Mapping[str, Iterable[SheetCells]]) -> None:
    """The first row is a header. Text stays text, and a Decimal is shown with all of its digits."""
    with Workbook(path, {"constant_memory": True}) as book:
        book.set_properties({"created": _CREATED})
        head = book.add_format({"bold": True, "align": "center"})
        centred = book.add_format({"align": "center"})  # so that it does not run into a text
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name.translate(_NOT_IN_SHEET_NAMES)[:31])
            sheet.freeze_panes(1, 0)
            sheet.repeat_rows(0)
            sheet.set_paper(_A4)
            sheet.set_landscape()
            sheet.fit_to_pages(1, 0)  # one page wide
            widths: dict[int, int] = {}
            for y, row in enumerate(rows):
                for x, cell in enumerate(map(_shown_exactly, row)):
                    if cell or cell == 0:
                        if isinstance(cell, str):
                            sheet.write_string(y, x, cell, None if y else head)
                        else:
                            sheet.write_number(y, x, cell, centred if y else head)
                        widths[x] = max(widths.get(x, 0), len(str(cell)))
            for x, width in widths.items():
                sheet.set_column(x, x, min(width + 3, _WIDEST_COLUMN))


def _shown_exactly(cell: Cell) -> str | float | None:
    if not isinstance(cell, Decimal):
        return cell
    digits = sum(map(str.isdigit, f"{cell:f}"))
    is_short = digits <= _MOST_DIGITS or len(cell.as_tuple().digits) <= _MOST_DIGITS // 2
    return float(cell) if is_short else f"{cell:f}"
