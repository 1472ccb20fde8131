"""Key files for apps that grade bubble sheets with a phone's camera.

An app that is given part of a key gives wrong marks, so a file is written whole or not at all.
"""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path

from baitap.exam.numbering import zipgrade_letters
from baitap.messages import tr
from baitap.text.numbers import plain_number

from ..shared.spreadsheet import SheetCells, write_sheets
from .edition import Edition
from .keys import VersionKey

ZIPGRADE, _TNMAKER, _AZOTA = "zipgrade.csv", "tnmaker.xlsx", "azota.xlsx"

_ZIPGRADE_QUESTIONS = 100
_ZIPGRADE_LETTERS = 10  # of one response


def write_grader_files(edition: Edition, keys: Sequence[VersionKey], folder: Path) -> list[str]:
    """Returns notes. The headers are the apps' own, and so the same in every language."""
    for name in (ZIPGRADE, _TNMAKER, _AZOTA):
        (folder / name).unlink(missing_ok=True)  # of keys that have been corrected since
    if not keys[0].on_sheet:
        return []
    if refusal := _refusal(keys):
        return [refusal]
    codes = edition.exam.codes
    write_sheets(folder / _TNMAKER, {"Dữ liệu": [["Câu\\Mã đề", *codes], *_grid(keys)]})
    azota_header: list[SheetCells] = [["Câu hỏi", "Mã đề thi"], [None, *codes]]
    write_sheets(folder / _AZOTA, {"Sheet1": [*azota_header, *_grid(keys)]})
    notes = _write_zipgrade(edition, keys, folder / ZIPGRADE)
    if len({key.points for key in keys[0].on_sheet}) > 1:
        notes.append(
            tr("tnmaker.xlsx and azota.xlsx hold no points, and these questions differ in theirs.")
        )
    return notes


def _refusal(keys: Sequence[VersionKey]) -> str | None:
    every = [key for version in keys for key in version.on_sheet]
    numbers = [key.number for key in keys[0].on_sheet]
    if not all(key.is_plain_choice and not key.penalty for key in every):
        return tr(
            "There are no keys for phone graders, which hold only choices that are right or "
            "wrong, without a penalty. `baitap grade` marks this exam."
        )
    if numbers != sorted({*numbers}):
        return tr(
            "There are no keys for phone graders, as the numbers restart. "
            "`baitap grade` marks this exam."
        )
    return None


def _grid(keys: Sequence[VersionKey]) -> Iterator[SheetCells]:
    """Row n is question n, so a written question between the choices has an empty row."""
    letters = [{key.number: key.short for key in version.on_sheet} for version in keys]
    for number in range(1, max(letters[0]) + 1):
        yield [number, *(own.get(number) for own in letters)]


def _write_zipgrade(edition: Edition, keys: Sequence[VersionKey], path: Path) -> list[str]:
    letters = zipgrade_letters(edition.exam)
    rows = [(version.code, key) for version in keys for key in version.on_sheet]
    if not letters or any(
        key.number > _ZIPGRADE_QUESTIONS or len(key.option_ids) > _ZIPGRADE_LETTERS
        for _, key in rows
    ):
        return [
            tr("There is no zipgrade.csv: its limits are 26 versions, 100 questions, 10 options.")
        ]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Key", "Question", "Response", "Points", "Tag"])
        for code, key in rows:  # an id never starts like a formula
            writer.writerow(
                [letters[code], key.number, key.short, plain_number(key.points), key.source]
            )
    return []
