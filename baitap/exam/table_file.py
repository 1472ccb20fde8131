"""Spreadsheets and CSV files, as rows of text."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from baitap.errors import BaitapError, Problem, reason_for
from baitap.messages import tr

MAX_TABLE_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_CELLS = 3_000_000

TEXT_SUFFIXES = (".csv", ".tsv", ".txt")
TABLE_SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods", *TEXT_SUFFIXES)

_SEPARATORS = ",;\t"
_WIDEST_SPAN = 100


@dataclass(frozen=True, slots=True)
class TableSheet:
    """One sheet. Its rows are of one length, and start at the cell A1."""

    path: Path
    name: str  # empty in a file that has no sheets
    rows: tuple[tuple[str, ...], ...]
    lengths: tuple[int, ...]  # of the rows as the file has them, which can differ in CSV

    @property
    def is_xlsx(self) -> bool:
        return bool(self.name) and self.path.suffix.lower() == ".xlsx"

    def problem(self, cause: str, row: int | None = None, fix: str = "") -> Problem:
        """`row` counts from 0."""
        return Problem(cause, self.path, None if row is None else row + 1, fix)


def read_sheets(path: Path) -> list[TableSheet]:
    """The visible sheets of the file."""
    if path.suffix.lower() not in TABLE_SUFFIXES:
        cause, fix = tr("This kind of file is not read as a table."), tr("Save it as XLSX or CSV.")
        raise BaitapError(Problem(cause, path, fix=fix))
    try:
        if path.stat().st_size > MAX_TABLE_BYTES:
            raise _too_large(path)
        data = path.read_bytes()
    except OSError as error:
        cause = tr("The file cannot be read: {reason}.", reason=reason_for(error))
        raise BaitapError(Problem(cause, path)) from None
    if path.suffix.lower() in TEXT_SUFFIXES:
        return [_sheet(path, "", _csv_rows(path, data))]
    return _workbook_sheets(path, data)


def zero_padding(sheet: TableSheet, column: int) -> dict[int, int]:
    """By row, from 1, the digits that a format such as 00000 gives a number in an XLSX file.

    calamine reads no formats.
    """
    from openpyxl import load_workbook

    with warnings.catch_warnings(action="ignore"), sheet.path.open("rb") as file:
        try:
            cells = load_workbook(file, read_only=True, data_only=True)[sheet.name].iter_rows(
                1, len(sheet.rows), column + 1, column + 1
            )
            return {
                row: len(cell.number_format)
                for row, (cell,) in enumerate(cells, 1)
                if isinstance(cell.value, int | float) and {*cell.number_format} == {"0"}
            }
        except (zipfile.BadZipFile, LookupError, TypeError, ValueError):
            return {}  # openpyxl refuses styles that Excel and calamine let pass


def folded(title: str) -> str:
    """A title without its case, accents, spaces, punctuation or remark in brackets."""
    letters = unicodedata.normalize("NFKD", title).casefold().replace("đ", "d")
    return re.sub(r"\(.*?\)|[^a-z0-9]", "", letters)


def column_name(index: int) -> str:
    """A, B, … Z, AA."""
    high, low = divmod(index, 26)
    return (column_name(high - 1) if high else "") + chr(ord("A") + low)


def _csv_rows(path: Path, data: bytes) -> list[list[str]]:
    """The separator is the one that gives the most cells."""
    try:
        text = data.decode("utf-8-sig")
        readings = [
            list(csv.reader(io.StringIO(text, newline=""), delimiter=sign, skipinitialspace=True))
            for sign in _SEPARATORS
        ]
    except (UnicodeDecodeError, csv.Error):
        fix = tr("Save it as XLSX, or as 'CSV UTF-8'.")
        raise BaitapError(Problem(tr("The file is not CSV in UTF-8."), path, fix=fix)) from None
    return max(readings, key=lambda rows: sum(map(len, rows)))


def _workbook_sheets(path: Path, data: bytes) -> list[TableSheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if _unpacked_size(data) > MAX_UNPACKED_BYTES:
            raise _too_large(path)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except (CalamineError, zipfile.BadZipFile):
        if rows := _html_rows(data):
            return [_sheet(path, "", rows)]
        cause = tr("The file is not a spreadsheet, or it is damaged or has a password.")
        fix = tr("Open it in Excel, and save it as XLSX.")
        raise BaitapError(Problem(cause, path, fix=fix)) from None
    if any(sheet.total_height * sheet.total_width > MAX_CELLS for sheet in sheets):
        raise _too_large(path)
    return [
        _sheet(path, sheet.name, sheet.to_python(skip_empty_area=False, preserve_errors=True))
        for sheet in sheets
    ]


def _unpacked_size(data: bytes) -> int:
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return len(data)
    return sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(data)).infolist())


def _html_rows(data: bytes) -> list[list[str]]:
    """Some student systems export a web page under the name of an XLS file."""
    from lxml import etree

    page = etree.HTML(data) if data else None
    rows: list[dict[int, str]] = []
    for y, row in enumerate([] if page is None else page.iter("tr")):
        for cell in row.iterchildren("td", "th"):
            height, width = (_span(cell.get(name, "")) for name in ("rowspan", "colspan"))
            rows += [{} for _ in range(y + height - len(rows))]
            x = next(x for x in range(len(rows[y]) + 1) if x not in rows[y])
            for down, across in product(range(height), range(width)):
                rows[y + down][x + across] = ""
            rows[y][x] = " ".join(cell.itertext())
    return [[row.get(x, "") for x in range(max(row, default=0) + 1)] for row in rows]


def _span(given: str) -> int:
    return min(max(int(given), 1), _WIDEST_SPAN) if given.isdecimal() else 1


def _sheet(path: Path, name: str, rows: Sequence[Sequence[object]]) -> TableSheet:
    width = max(map(len, rows), default=0)
    if width * len(rows) > MAX_CELLS:
        raise _too_large(path)
    padded = tuple((*_texts(row), *[""] * (width - len(row))) for row in rows)
    return TableSheet(path, name, padded, tuple(map(len, rows)))


def _texts(cells: Iterable[object]) -> Iterator[str]:
    for cell in cells:
        match cell:
            case float():
                yield f"{cell:.15g}"
            case datetime.date():
                yield f"{cell:%d/%m/%Y}"
            case _:
                yield _tidy(str(getattr(cell, "value", cell)))  # an error cell has a value: #N/A


def _tidy(text: str) -> str:
    """In NFC, on one line, with single spaces and nothing invisible."""
    if text.isascii() and text.isalnum():
        return text
    words = unicodedata.normalize("NFC", text).split()
    return " ".join("".join(filter(str.isprintable, " ".join(words))).split())


def _too_large(path: Path) -> BaitapError:
    cause = tr(
        "The table is past the limit of {megabytes} MB or {cells} cells.",
        megabytes=MAX_TABLE_BYTES // 10**6,
        cells=MAX_CELLS,
    )
    return BaitapError(Problem(cause, path, fix=tr("Copy the rows that matter into a new file.")))
