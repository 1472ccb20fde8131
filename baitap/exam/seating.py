"""Hand an exam's versions out to a class."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, islice
from math import ceil

from baitap.exam.class_list import Student
from baitap.exam.model import Seat
from baitap.exam.record import Record
from baitap.exam.sheet import Sheet, bubbled_form
from baitap.exam.sheet_layout import columns_for, lay_out

_FEWEST_SPARES = 2
_STUDENTS_FOR_A_SPARE = 20


def spare_count(students: Sequence[Student], asked: int | None) -> int:
    usual = max(_FEWEST_SPARES, ceil(len(students) / _STUDENTS_FOR_A_SPARE))
    return usual if asked is None else asked


def seated(record: Record, students: Sequence[Student], spares: int) -> Record:
    """The versions go round in the list's order, so that neighbours differ."""
    exam, codes = record.exam, cycle(record.exam.codes)
    seats = tuple(Seat(id=student.id, name=student.name, code=next(codes)) for student in students)
    sheet, ids = exam.sheet, [student.id for student in students]
    if sheet and not _holds(sheet, ids):
        sheet = lay_out(sheet.rows, exam.codes, exam.mark, columns_for(ids))
    changes = {"seats": seats, "spare_codes": tuple(islice(codes, spares)), "sheet": sheet}
    return replace(record, exam=exam.model_copy(update=changes))


def _holds(sheet: Sheet, ids: Sequence[str]) -> bool:
    columns = next(block.lines for block in sheet.pages[0].blocks if block.kind == "student")
    return all(
        len(text) <= len(columns) and all(map(str.__contains__, columns, text))
        for text in map(bubbled_form, ids)
    )
