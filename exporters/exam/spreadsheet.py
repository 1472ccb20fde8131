"""The keys and the matrix as XLSX."""

import datetime
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from xlsxwriter import Workbook

from .edition import Edition
from .keys import VersionKey
from .matrix import level_names, matrix_rows

Row = Sequence[str | float | None]

_CREATED = datetime.datetime(2000, 1, 1)  # so that the same keys give the same bytes
_NOT_IN_SHEET_NAMES = str.maketrans("", "", "[]:*?/\\'")
_WIDEST_COLUMN = 60


def write_sheets(path: Path, sheets: Mapping[str, Iterable[Row]]) -> None:
    """Text stays text, whatever it looks like. The first row is bold."""
    with Workbook(path, {"constant_memory": True}) as book:
        book.set_properties({"created": _CREATED})
        bold = book.add_format({"bold": True})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name.translate(_NOT_IN_SHEET_NAMES)[:31])
            widths: dict[int, int] = {}
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    if cell or cell == 0:
                        write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                        write(y, x, cell, None if y else bold)
                        widths[x] = max(widths.get(x, 0), len(str(cell)))
            for x, width in widths.items():
                sheet.set_column(x, x, min(width + 3, _WIDEST_COLUMN))


def write_keys(edition: Edition, keys: Sequence[VersionKey], path: Path) -> None:
    grid = [[edition.say("exam_teacher.by_version"), *edition.exam.codes], *key_grid(keys)]
    sheets: dict[str, Iterable[Row]] = {"keys": grid} if keys[0].bubbled else {}
    sheets |= {"details": _details(edition, keys), "matrix": _matrix(edition)}
    write_sheets(path, {edition.say(f"exam_teacher.{n}_sheet"): rows for n, rows in sheets.items()})


def key_grid(keys: Sequence[VersionKey]) -> Iterator[Row]:
    """A row for each bubbled question, and a column for each version."""
    for across in zip(*(version.bubbled for version in keys), strict=True):
        yield [across[0].number, *(key.compact for key in across)]


def _details(edition: Edition, keys: Sequence[VersionKey]) -> Iterator[Row]:
    columns = ("tolerance", "unit", "points", "variant")
    titles = ["exam.code", "exam_teacher.question", "term.answer"]
    yield [edition.say(title) for title in titles + [f"exam_teacher.{name}" for name in columns]]
    for version in keys:
        for key in sorted(version.bubbled + version.written, key=lambda key: key.number):
            answer = key.compact if key.value is None else key.value
            details = [key.tolerance, key.unit, key.points, key.variant_id]
            yield [version.code, key.label, answer, *details]


def _matrix(edition: Edition) -> Iterator[Row]:
    topic, count, points, share = (
        edition.say(f"exam_teacher.{name}") for name in ("topic", "count", "points", "share")
    )
    pairs = [f"{level}: {what}" for level in level_names(edition) for what in (count, points)]
    yield [topic, *pairs, f"{share} (%)"]
    rows = matrix_rows(edition)
    total = rows[-1][1][-1][1]
    for name, tallies in rows:
        numbers = [float(number) for tally in tallies for number in tally]
        yield [name, *numbers, float(round(100 * tallies[-1][1] / total, 1))]
