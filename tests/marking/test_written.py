"""Marks that a person types are checked, and never lost."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from filelock import FileLock
from openpyxl import load_workbook

from baitap.exam.model import Seat
from baitap.exam.record import RECORD
from baitap.exporters.marking.cell_text import cell_text
from baitap.text.rich_text import Text
from tests.marking.classroom import CHOICES, MIXED


@pytest.fixture
def exam(room):
    exam = room(MIXED)
    exam.grade(exam.table([exam.row("01", "101"), exam.row("02", "102", times_3=22)]))
    return exam


def test_a_grade_waits_for_every_written_mark(exam):
    assert [student["score"] for student in exam.json["students"]] == [None, None]
    assert "2 students lack written marks" in exam.said
    rows = exam.cells("written.xlsx")[2:]
    assert [row[:1] + row[2:4] + row[5:7] for row in rows[:2]] == [
        ["01", "101", "9a", 1, None],
        ["01", "101", "9b", 1, None],
    ]
    assert "1234" in rows[0][4].replace(",", "").replace("\u00a0", "")
    assert "units add up" in rows[1][4]
    exam.type_marks({("01", "9a"): 0, ("01", "9b"): "0,75", ("02", "9a"): 1})
    assert exam.grade() == {"01": 8.75, "02": None}
    assert exam.cells("grades.xlsx")[1] == [1, "01", None, "101", 5, 1, 2, 0.75, 8.75, 8.8, None]
    assert exam.cells("grades.xlsx")[2][4:10] == [4, 1, 2, None, None, None]


@pytest.mark.parametrize("mark", [1.25, -1, "one", "1/0"])
def test_an_invalid_mark_holds_the_grade(exam, mark):
    exam.type_marks({("01", "9a"): mark, ("01", "9b"): 1})
    assert exam.grade()["01"] is None
    assert f"written.xlsx:3: 01, question 9a: '{mark}' is not a mark from 0 to 1" in exam.said


def test_later_students_get_a_second_sheet_once_the_first_was_saved(exam):
    exam.grade(exam.table([exam.row("03", "101")], "more.csv"))
    assert len(exam.cells("written.xlsx")) == 2 + 6
    exam.type_marks({("01", "9a"): 1, ("01", "9b"): 1})
    typed = (exam.marking / "written.xlsx").read_bytes()
    assert exam.grade(exam.table([exam.row("04", "101")], "late.csv"))["01"] == 10
    assert (exam.marking / "written.xlsx").read_bytes() == typed
    assert [row[0] for row in exam.cells("written-2.xlsx")[2:]] == ["04", "04"]
    assert typed in [path.read_bytes() for path in (exam.marking / "earlier").iterdir()]


@pytest.mark.parametrize("lock", ["~$written.xlsx", ".~lock.written.xlsx#"])
def test_a_sheet_that_is_open_is_left_alone(exam, lock):
    (exam.marking / lock).write_text("someone")
    before = (exam.marking / "written.xlsx").read_bytes()
    exam.grade(exam.table([exam.row("03", "101")], "more.csv"))
    assert (exam.marking / "written.xlsx").read_bytes() == before
    assert len(exam.cells("written-2.xlsx")) == 2 + 2


def test_a_second_markers_copy_is_merged_and_a_disagreement_named(exam):
    shutil.copy(exam.marking / "written.xlsx", exam.folder / "theirs.xlsx")
    exam.type_marks({("01", "9a"): 1, ("02", "9a"): 1, ("02", "9b"): 1})
    exam.type_marks({("01", "9b"): 0.5, ("02", "9a"): 0}, exam.folder / "theirs.xlsx")
    assert exam.grade(exam.folder / "theirs.xlsx") == {"01": 9.5, "02": None}
    assert "the mark is 1, but 0 in theirs.xlsx" in exam.said


def test_marks_for_another_version_are_not_carried_over(exam):
    exam.type_marks({("01", "9a"): 1, ("01", "9b"): 1})
    assert exam.grade(exam.table([exam.row("01", "102"), exam.row("02", "102")]))["01"] is None
    assert "This mark is not used" in exam.said


def test_a_written_result_in_a_table_is_marked_unless_a_person_marks_it(exam):
    rows = [
        {"student": "01", "code": "101", "9a": "1234"},
        {"student": "02", "code": "102", "9a": "7"},
    ]
    exam.type_marks({("01", "9b"): 0, ("02", "9b"): 0})
    assert exam.grade(exam.table(rows, "results.csv")) == {"01": 9, "02": 7}
    exam.type_marks({("02", "9a"): 0.5})
    assert exam.grade() == {"01": 9, "02": 7.5}
    rows[0]["9a"] = "1.234"
    assert exam.grade(exam.table(rows, "results.csv"))["01"] is None
    assert "ambiguous" in exam.said


def test_marks_in_a_table_of_responses_are_refused(exam):
    rows = [{"student": n, "code": "101", "9a": mark} for n, mark in enumerate(["1", "0,5", "0"])]
    assert "seems to hold marks" in exam.refusal(exam.table(rows, "marks.csv"))


def test_an_edited_result_is_set_aside_before_it_is_replaced(exam):
    book = load_workbook(exam.marking / "grades.xlsx")
    book.active["M2"] = "bonus"
    book.save(exam.marking / "grades.xlsx")
    exam.grade()
    (copy,) = (exam.marking / "earlier").glob("grades-*")
    assert copy.name in exam.said
    assert load_workbook(copy).active["M2"].value == "bonus"


def test_a_result_that_excel_holds_is_named_and_the_next_run_mends_it(room, monkeypatch):
    exam = room(CHOICES)
    exam.grade(exam.table([exam.row("1", "101", times_3=22)]))
    move = Path.replace

    def as_on_windows(self, target):
        if target == exam.marking / "grades.xlsx":
            raise PermissionError
        return move(self, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        assert "grades.xlsx: The file is out of date" in exam.refusal("--void", "times-3")
    assert exam.grade() == {"1": 10}
    assert "7.5 (7.5) → 10 (10)" in exam.said
    assert exam.cells("grades.xlsx")[1][5] == 10


def test_two_runs_never_share_the_folder(exam):
    with FileLock(exam.marking / ".lock"):
        assert "Another run" in exam.refusal()


def test_an_exam_without_a_sheet_is_marked_from_its_named_papers(room):
    exam = room('[[section]]\nids = ["essay"]\npoints = 10\n')
    seated = exam.record.exam.model_copy(update={"seats": (Seat(id="7", name="An", code="102"),)})
    replace(exam.record, exam=seated).write(exam.exam / RECORD)
    assert exam.grade() == {"7": None}
    exam.type_marks({("7", "1a"): 5, ("7", "1b"): 2.25})
    assert exam.grade() == {"7": 7.25}
    exam.type_marks({("7", "1a"): "Vắng", ("7", "1b"): ""})
    assert exam.grade() == {}
    assert "Absent, or no sheet was found: 7" in exam.said
    assert "Warning" not in exam.said


def test_expected_answers_show_formulas_without_tex():
    source = r"Rate $\frac{\partial p}{x^2} \cdot \sqrt{d_k} = 0{,}5$" + "\n\nand *more*"
    assert cell_text(Text(source)) == "Rate (∂p)/(x^2) ⋅ √d_k = 0,5 and more"


def test_two_markers_copies_of_one_name_are_both_kept(exam):
    blank, copy = (exam.marking / "written.xlsx").read_bytes(), exam.folder / "written.xlsx"
    for label in ("9a", "9b"):
        copy.write_bytes(blank)
        exam.type_marks({("01", label): 1, ("02", label): 0.5}, copy)
        scores = exam.grade(copy)
    assert scores == {"01": 10, "02": 8}


def test_a_part_that_was_typed_for_one_version_is_not_a_blank_in_another(exam):
    rows = [
        {"student": "01", "code": "101", "9a": "1234", "9b": ""},
        {"student": "02", "code": "102", "9a": "", "9b": ""},
    ]
    exam.type_marks({("01", "9b"): 1, ("02", "9b"): 1})
    assert exam.grade(exam.table(rows, "results.csv")) == {"01": 10, "02": None}
