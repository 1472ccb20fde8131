"""The work of `baitap scan`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from baitap.errors import BaitapError, Problem
from baitap.exam.sheet import Sheet
from baitap.marking.sheets.reading import PageReading
from baitap.messages import tr


def scan(
    files: Sequence[Path],
    *,
    exam: Path | None = None,
    forms: Sequence[Path] = (),
    jobs: int | None = None,
) -> Iterator[PageReading]:
    """What each page of these files, folders and archives holds. Nothing is stored.

    `exam` is the folder of the exam whose own sheets they are; `forms` describe other forms.
    """
    from baitap.marking.sheets.batch import read_files
    from baitap.marking.sheets.forms import forms_for

    return read_files(files, forms_for(_sheet_of(exam) if exam else None, forms), jobs)


def _sheet_of(exam: Path) -> Sheet:
    from baitap.exam.record import Record

    record = Record.read(exam)
    if (sheet := record.exam.sheet) is None:
        raise BaitapError(Problem(tr("This exam has no answer sheet."), exam))
    return sheet
