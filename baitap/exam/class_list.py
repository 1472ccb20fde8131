"""A class list, as an office sends it."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from baitap.errors import BaitapError, Problem
from baitap.exam.class_columns import NAME_ROLES, ClassColumns, find_columns, role_of
from baitap.exam.table_file import TableSheet, read_sheets, zero_padding
from baitap.messages import tr

MAX_STUDENTS = 20_000

_SHORTEST_CODED_ID = 4  # shorter ids are counted from 1, and so differ in length
_ID = re.compile(r"[^\W_][\w./-]*")
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?e\+\d+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str
    group: str = ""
    born: str = ""
    row: int = 0  # in the list's file, from 1


@dataclass(frozen=True, slots=True)
class ClassList:
    students: tuple[Student, ...]
    warnings: tuple[Problem, ...]
    sheet: TableSheet
    columns: ClassColumns


def read_class_list(
    path: Path, id_column: str | None = None, known_ids: Collection[str] = ()
) -> ClassList:
    """The students in the order of the file, or all that makes the list unsafe to use."""
    found = [
        (sheet, columns)
        for sheet in read_sheets(path)
        if (columns := find_columns(sheet, id_column, known_ids))
    ]
    if not found:
        cause = tr("No header names both a column of ids and a column of names.")
        fix = tr("Title them 'MSSV' and 'Họ và tên', or 'Student ID' and 'Name'.")
        raise BaitapError(Problem(cause, path, fix=fix))
    lists = [listed for place in found if (listed := _read_sheet(*place)).students]
    if not lists:
        raise BaitapError(Problem(tr("There is no student under the header."), path))
    if len({frozenset(student.id for student in listed.students) for listed in lists}) > 1:
        names = ", ".join(f"'{listed.sheet.name}'" for listed in lists)
        cause = tr("The sheets {sheets} hold different class lists.", sheets=names)
        fix = tr("Put the students of this exam in one sheet, and hide or delete the others.")
        raise BaitapError(Problem(cause, path, fix=fix))
    return lists[0]


def plain_id(cell: str) -> str:
    """An id without what spreadsheets add to it: '007, ="007" and 123.0."""
    text = unicodedata.normalize("NFKC", cell)
    wrapped = re.fullmatch(r"""'(.+)|="(.+)"|(\d+)[.,]0""", text)
    return next(filter(None, wrapped.groups())) if wrapped else text


def _read_sheet(sheet: TableSheet, columns: ClassColumns) -> ClassList:
    rows = range(columns.header.stop, len(sheet.rows))
    students = {row: student for row in rows if (student := _student(sheet, columns, row))}
    if len(students) > MAX_STUDENTS:
        cause = tr("The list is past the limit of {limit} students.", limit=MAX_STUDENTS)
        raise BaitapError(sheet.problem(cause))
    faults, warnings = list(_repeated_ids(sheet, students)), []
    for row in rows:
        if row not in students and (problem := _incomplete(sheet, columns, row)):
            neighbours = len(students.keys() & {row - 1, row + 1})
            if neighbours == 2 or _is_numbered(sheet.rows[row], columns):
                faults.append(problem)
            elif neighbours or _ROUNDED_ID.fullmatch(columns.cell(sheet.rows[row], "id")):
                warnings.append(problem)
    if faults or (warnings and not students):
        raise BaitapError(*sorted(faults or warnings, key=lambda problem: problem.line or 0))
    listed = _with_displayed_zeros(sheet, columns, list(students.values()))
    return ClassList(tuple(listed), (*warnings, *_lost_zeros(sheet, listed)), sheet, columns)


def _student(sheet: TableSheet, columns: ClassColumns, row: int) -> Student | None:
    cells = sheet.rows[row]
    ident, name = plain_id(columns.cell(cells, "id")), _name(cells, columns)
    is_labelled = any(map(str.isalpha, columns.cell(cells, "ordinal")))
    is_tally = is_labelled and ident.isdecimal() and int(ident) < row  # Tổng số | 40 | sinh viên
    is_id = _ID.fullmatch(ident) and (any(map(str.isdigit, ident)) or _is_numbered(cells, columns))
    if is_tally or not is_id or not any(map(str.isalpha, name)):
        return None
    return Student(ident, name, columns.cell(cells, "group"), columns.cell(cells, "born"), row + 1)


def _name(cells: Sequence[str], columns: ClassColumns) -> str:
    whole, family, middle, given = (columns.cell(cells, role) for role in NAME_ROLES)
    return whole or " ".join(filter(None, (family, middle, given)))


def _is_numbered(cells: Sequence[str], columns: ClassColumns) -> bool:
    return re.fullmatch(r"\d+(\.0?)?", columns.cell(cells, "ordinal")) is not None


def _incomplete(sheet: TableSheet, columns: ClassColumns, row: int) -> Problem | None:
    """Why a row that has an id or a name is not a student."""
    ident, name = columns.cell(sheet.rows[row], "id"), _name(sheet.rows[row], columns)
    if not (ident or name) or role_of(ident) == "id":  # each printed page repeats the header
        return None
    if _ROUNDED_ID.fullmatch(ident):
        cause = tr("The id {id} has lost digits in a spreadsheet.", id=ident)
        return sheet.problem(cause, row, tr("Format the column as text, and enter the ids again."))
    cause = tr(
        "This row is not read as a student: its id is '{id}', and its name is '{name}'.",
        id=ident,
        name=name,
    )
    return sheet.problem(cause, row, tr("Give it an id without spaces and a name, or delete it."))


def _repeated_ids(sheet: TableSheet, students: dict[int, Student]) -> Iterator[Problem]:
    first: dict[str, Student] = {}
    for row, student in students.items():
        if (earlier := first.setdefault(student.id.casefold(), student)) is not student:
            cause = tr("The id {id} is also in row {row}.", id=student.id, row=earlier.row)
            yield sheet.problem(cause, row, tr("Correct one of the two, or delete it."))


def _with_displayed_zeros(
    sheet: TableSheet, columns: ClassColumns, students: list[Student]
) -> list[Student]:
    if not sheet.is_xlsx or not any(s.id.isdecimal() and s.id[0] != "0" for s in students):
        return students
    widths = zero_padding(sheet, columns.places["id"])
    return [replace(s, id=s.id.zfill(widths.get(s.row, 0))) for s in students]


def _lost_zeros(sheet: TableSheet, students: Sequence[Student]) -> Iterator[Problem]:
    numeric = [student for student in students if student.id.isdecimal()]
    longest = max((len(student.id) for student in numeric), default=0)
    shorter = [student for student in numeric if _SHORTEST_CODED_ID <= len(student.id) < longest]
    if shorter:
        cause = tr("The id {id} is shorter than others, and may have lost a 0.", id=shorter[0].id)
        fix = tr("If it has, format the column as text, and enter the ids again.")
        yield sheet.problem(cause, shorter[0].row - 1, fix)
