"""Key files for apps that grade bubble sheets with a phone's camera."""

import csv
from collections.abc import Sequence
from pathlib import Path
from string import ascii_uppercase

from baitap.exam.model import Exam

from .edition import Edition
from .keys import VersionKey
from .spreadsheet import Row, key_grid, write_sheets

_ZIPGRADE_QUESTIONS = 100


def write_grader_files(edition: Edition, keys: Sequence[VersionKey], folder: Path) -> list[str]:
    """The headers belong to the apps' layouts, so they are the same in every language."""
    codes = edition.exam.codes
    headers: dict[str, list[Row]] = {
        "tnmaker": [["Câu/Mã đề", *codes]],
        "azota": [["Câu hỏi", "Mã đề thi"], [None, *codes]],
    }
    for app, header in headers.items():
        write_sheets(folder / f"{app}.xlsx", {"Sheet1": [*header, *key_grid(keys)]})
    if not (letters := zipgrade_letters(edition.exam)):
        limits = f"{len(ascii_uppercase)} versions and {_ZIPGRADE_QUESTIONS} questions"
        return [f"There is no zipgrade.csv: its layout holds at most {limits}."]
    with (folder / "zipgrade.csv").open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["Key", "Question", "Response", "Points", "Tag"])
        for version in keys:
            for key in version.bubbled:
                tag = key.variant_id.partition(".")[0]  # an id never starts like a formula
                writer.writerow([letters[version.code], key.number, key.compact, key.points, tag])
    return []


def zipgrade_letters(exam: Exam) -> dict[str, str]:
    """ZipGrade's one-character name of each version, if it can take the exam."""
    if len(exam.codes) > len(ascii_uppercase):
        return {}
    if not 0 < max(exam.choice_numbers, default=0) <= _ZIPGRADE_QUESTIONS:
        return {}
    own = {*exam.codes} <= {*ascii_uppercase}
    return dict(zip(exam.codes, exam.codes if own else ascii_uppercase, strict=False))
