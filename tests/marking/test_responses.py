"""From tables of responses to scores."""

import shutil
from pathlib import Path

import pytest

from baitap.exam.record import RECORD, Record
from tests.marking.classroom import CHOICES, MIXED, TIMES, Classroom

SHEET_ONLY = "total = 8\n" + MIXED.partition('[[section]]\ntitle = "Written"')[0]


def test_every_kind_of_response_earns_what_its_rule_gives(room):
    exam = room(SHEET_ONLY)
    rows = [
        exam.row("all", "101"),
        exam.row("choices", "102", times_3=22, times_4="", times_5="a, b", evens=(2,)),
        exam.row("ticks", "101", evens=(2, 4, 5, 7)),
        exam.row("three", "102", facts="T F T T"),
        exam.row("two", "101", facts="đs--"),
        exam.row("one", "101", facts="S-S-S-Đ"),
        exam.row("numbers", "102", half="−1.50", double=7),
    ]
    expected = {"all": 8, "choices": 4.5, "ticks": 7, "three": 7.5, "two": 7.25, "one": 7.1}
    assert exam.grade(exam.table(rows, separator=";")) == expected | {"numbers": 7}
    assert exam.grade() == expected | {"numbers": 7}
    assert [student["code"] for student in exam.json["students"][:2]] == ["101", "102"]


def test_a_wrong_answer_costs_its_penalty_and_a_blank_none(room):
    exam = room(CHOICES + 'penalty = "1/5"\n')
    wrong = {name.replace("-", "_"): 7 + int(name[6:]) for name in TIMES}
    rows = [exam.row("1", "101", times_3=22, times_4=""), exam.row("2", "101", **wrong)]
    assert exam.grade(exam.table(rows)) == {"1": 4.5, "2": -2}
    assert exam.cells("grades.xlsx")[2][4:6] == [-2, 0]


def test_numbers_that_restart_are_read_with_or_without_their_part(room):
    exam = room("restart_numbers = true\n" + SHEET_ONLY)
    row = exam.row("1", "101", half="9")
    assert [*row][-3:] == ["II.1", "III.1", "III.2"]
    (exam.folder / "plain.csv").write_text(
        "Đề thi\n\nMSSV;Mã đề;Câu 1;2;3;4;5;1;1;2;Ghi chú\n"
        + ";".join(map(str, ["2", *[*row.values()][1:], "x"])),
        encoding="utf-8",
    )
    assert exam.grade(exam.table([row]), exam.folder / "plain.csv") == {"2": 7, "1": 7}


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"times_3": "E"}, "'E' is not among the letters A to D"),
        ({"times_3": "2"}, "'2' is not among"),
        ({"facts": "ĐSĐ"}, "each of 4 statements"),
        ({"half": "about 2"}, "not a"),
        ({"half": "0 ± 9"}, "not a plain number"),
    ],
)
def test_a_cell_that_is_no_response_holds_only_its_student(room, given, words):
    exam = room(SHEET_ONLY)
    rows = [exam.row("1", "101", **given), exam.row("2", "101")]
    assert exam.grade(exam.table(rows)) == {"1": None, "2": 8}
    assert words in exam.said
    assert "responses.csv:2" in exam.said


def test_ids_and_versions_are_reported_and_never_guessed(room):
    exam = room(CHOICES)
    rows = [
        exam.row("7", "101"),  # a spreadsheet took its zeros
        exam.row("b2", "102"),
        exam.row("B2", "102"),
        exam.row("C3", "101"),
        exam.row("C3", "101", times_3=22),
        exam.row("D4", "101") | {"code": "103"},
        exam.row("E5", "101") | {"code": ""},
        exam.row("F7", "101"),
        exam.row("", "101"),
        exam.row("=1+1", "101"),
    ]
    listed = exam.class_list("F6", "007", "B2", "C3", "D4", "E5")
    scores = exam.grade(exam.table(rows), "--class", listed)
    assert scores == {"007": 10, "B2": 10, "C3": None, "D4": None, "E5": None, "F7": None}
    for words in (
        "B2: responses.csv, row 4 has the same responses",
        "Different sheets have the id C3: responses.csv, row 5; responses.csv, row 6",
        "D4: the exam has no version '103'",
        "F7 is not in the class list",
        "responses.csv:10: The id '' does not tell",
        "Absent, or no sheet was found: F6",
    ):
        assert words in exam.said
    moodle = (exam.marking / "moodle.csv").read_text("utf-8")
    assert moodle.splitlines() == ["ID number,Grade", "007,10", "B2,10"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("student,code,1,2,3\n1,101,A,A,A", "no column: 4"),
        ("student,code,1,2,3,4,5\n1,101,A,A,A,A,A", "no question 5"),
        ("student,code,1,2,3,4,Câu 4\n1,101,A,A,A,A,A", "F (4), G (Câu 4)"),
        ("student,1,2,3,4\n1,A,A,A,A", "version"),
        ("MSSV,Họ và tên\n1,An", "--class"),
        ("student,code,1,2,3,4\n", "no student"),
    ],
)
def test_a_table_that_does_not_fit_is_refused_and_not_kept(room, text, words):
    exam = room(CHOICES)
    (exam.folder / "bad.csv").write_text(text, encoding="utf-8")
    assert words in exam.refusal(exam.folder / "bad.csv")
    assert "nothing to mark" in exam.refusal()


def test_a_mended_table_replaces_its_copy_and_another_of_its_name_does_not(room):
    exam = room(CHOICES)
    exam.grade(exam.table([exam.row(n, "101", times_3=22) for n in "123"]))
    mended = [exam.row("1", "101"), exam.row("2", "101", times_3=22)]
    assert exam.grade(exam.table(mended)) == {"1": 10, "2": 7.5}
    assert "which also had: 3" in exam.said
    assert "1: 7.5 (7.5) → 10 (10)" in exam.said
    assert len([*(exam.marking / "earlier").glob("responses-*.csv")]) == 1
    assert exam.grade(exam.table([exam.row("4", "102")])) == {"4": 10, "1": 10, "2": 7.5}


def zipgrade_row(row, letter, key):
    head = {"QuizName": "Final", "FirstName": "", "StudentID": row["student"], "CustomID": ""}
    cells = {
        f"{prefix}{n}": value
        for n in range(1, 21)
        for prefix, value in (("Stu", row.get(str(n))), ("PriKey", key.get(str(n))), ("Points", 9))
    }
    return head | {"Key Version": letter} | cells


def test_zipgrades_export_is_marked_from_the_responses(room):
    exam = room(CHOICES)
    first, second = exam.row("11", "101", times_3=22), exam.row("12", "102")
    rows = [zipgrade_row(first, "A", exam.row("", "101")), zipgrade_row(second, "B", second)]
    assert exam.grade(exam.table(rows)) == {"11": 7.5, "12": 10}
    assert "Warning" not in exam.said


def test_an_export_with_other_keys_holds_all_of_its_students(room):
    exam = room(CHOICES)
    first, second = exam.row("11", "101"), exam.row("12", "102")
    rows = [zipgrade_row(first, "A", dict.fromkeys("1234", "E")), zipgrade_row(second, "B", second)]
    assert exam.grade(exam.table(rows)) == {"11": None, "12": None}
    assert "not this exam's" in exam.said
    assert exam.grade("--keep-versions") == {"11": 10, "12": 10}


def test_a_record_of_format_1_is_marked_and_left_as_it_was(room, tmp_path):
    fixture = Path(__file__).parents[1] / "exam/record-format-1.json"
    (tmp_path / "exam/teacher").mkdir(parents=True)
    shutil.copy(fixture, tmp_path / "exam" / RECORD)
    exam = Classroom(tmp_path, Record.read(fixture))
    code = exam.record.exam.codes[0]
    rows = [
        {"student": "1", "code": code, "1": "AC", "2": "A", "3": "C"},  # the fixture's keys
        {"student": "2", "code": code, "1": "B", "2": "A", "3": "D"},
    ]
    exam.grade(exam.table(rows))
    exam.type_marks({(ident, label): 0 for ident in "12" for label in ("4a", "4b", "4c", "5")})
    assert exam.grade() == pytest.approx({"1": 1, "2": 1 / 3})
    assert (exam.exam / RECORD).read_bytes() == fixture.read_bytes()


def test_a_row_whose_cells_may_have_shifted_is_held(room):
    exam = room(CHOICES)
    text = "student,code,1,2,3,4\n1,101,A,B,C\n2,101,A,B,C,D,A\n3,101,A,B,C,,\n"
    (exam.folder / "typed.csv").write_text(text, encoding="utf-8")
    scores = exam.grade(exam.folder / "typed.csv")
    assert [score is None for score in scores.values()] == [True, True, False]
    assert "typed.csv:3: 2: the row does not have one cell" in exam.said
