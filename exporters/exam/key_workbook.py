"""The keys and the matrix as XLSX."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from baitap.answers.base import letter

from ..shared.spreadsheet import SheetCells, write_sheets
from .edition import Edition
from .keys import VersionKey
from .matrix import matrix_tables


def write_key_workbook(edition: Edition, keys: Sequence[VersionKey], path: Path) -> None:
    sheets: dict[str, Iterable[SheetCells]] = {}
    if keys[0].on_sheet:
        sheets["keys"] = _grid(edition, keys)
    sheets["details"] = _details(edition, keys)
    if any(key.option_ids for key in keys[0].every):
        sheets["sources"] = _sources(edition, keys)
    sheets["matrix"] = _matrix(edition)
    write_sheets(path, {_say(edition, f"{name}_sheet"): rows for name, rows in sheets.items()})


def _grid(edition: Edition, keys: Sequence[VersionKey]) -> Iterator[SheetCells]:
    """A row for each question on the sheet, and a column for each version."""
    yield [_say(edition, "by_version"), *edition.exam.codes]
    for across in zip(*(version.on_sheet for version in keys), strict=True):
        label = across[0].label
        yield [int(label) if label.isdigit() else label, *(key.short for key in across)]


def _details(edition: Edition, keys: Sequence[VersionKey]) -> Iterator[SheetCells]:
    titles = (_say(edition, name) for name in ("tolerance", "unit", "points", "variant", "mark"))
    yield [edition.say("exam.code"), _say(edition, "question"), edition.say("term.answer"), *titles]
    for version in keys:
        for key in version.every:
            answer = key.short if key.value is None else key.value
            tolerance = None if key.tolerance is None else float(key.tolerance)
            details = [tolerance, key.unit, float(key.points), key.variant_id, edition.exam.mark]
            yield [version.code, key.label, answer, *details]


def _sources(edition: Edition, keys: Sequence[VersionKey]) -> Iterator[SheetCells]:
    """Under each printed letter, which option of the question's file it is."""
    most = max(len(key.option_ids) for version in keys for key in version.every)
    titles = [_say(edition, "question"), _say(edition, "source"), edition.say("term.answer")]
    yield [edition.say("exam.code"), *titles, *(letter(index).upper() for index in range(most))]
    for version in keys:
        for key in version.every:
            if key.option_ids:
                yield [version.code, key.label, key.source, key.short, *key.option_ids]


def _matrix(edition: Edition) -> Iterator[SheetCells]:
    count, points, share = (_say(edition, name) for name in ("count", "points", "share"))
    for index, table in enumerate(matrix_tables(edition)):
        if index:
            yield []
        pairs = (f"{level}: {what}" for level in table.columns for what in (count, points))
        yield [table.corner, *pairs, f"{share} (%)"]
        for name, tallies in table.rows:
            numbers = (float(number) for tally in tallies for number in tally)
            yield [name, *numbers, float(round(100 * tallies[-1].points / edition.exam.total, 1))]


def _say(edition: Edition, name: str) -> str:
    return edition.say(f"exam_teacher.{name}")
