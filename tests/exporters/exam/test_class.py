"""A named paper and sheet for each student."""

import re
from itertools import pairwise

import pypdfium2
import pytest

from baitap.exam.record import Record
from tests.exam.exam_reading import blueprint, exam, files, pages, products, text
from tests.support import run, write_course

STUDENTS = {
    "B20XY001": "Trần Thị Mẫu",
    "00123": "=1+1 <b>Thử</b>",
    "B20XY003": "Công Tằng Tôn Nữ Thị Một Cái Tên Rất Dài Để Thử Dòng Này",
}
CLASS = "STT;MSSV;Họ và tên\n" + "".join(
    f"{number};{student};{name}\n" for number, (student, name) in enumerate(STUDENTS.items(), 1)
)
PLAN = """
versions = 2
[header]
institution = "TRƯỜNG ĐẠI HỌC KHOA HỌC XÃ HỘI VÀ NHÂN VĂN THÀNH PHỐ HỒ CHÍ MINH"
[[section]]
count = 4
points = 2.5
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    (root / "class.csv").write_text(CLASS, "utf-8")
    return write_course(root, products(4, languages=("vi",)) | blueprint(PLAN), ("vi",))


@pytest.fixture(scope="module")
def out(course):
    exam(course, course / "out", "--class", course / "class.csv")
    return course / "out"


def test_each_student_gets_a_sheet_and_the_paper_of_that_version(out):
    seats, sides = Record.read(out).exam.seats, pages(out / "students/vi/class.pdf")
    assert [(seat.id, seat.name) for seat in seats] == list(STUDENTS.items())
    assert all(one.code != other.code for one, other in pairwise(seats))
    assert len(sides) == 4 * (3 + 2)
    assert not any(sides[1::2])
    for seat, sheet, paper in zip(seats, sides[::4], sides[2::4], strict=False):
        assert all(words in side for words in (seat.name, seat.id) for side in (sheet, paper))
        own = text(out / f"students/vi/paper-{seat.code}.pdf")
        assert own[own.index("Câu 1") :] in paper
    spares = " ".join(sides[12:])
    assert not any(name in spares for name in STUDENTS.values())
    assert set(re.findall(r"Mã đề: (\d+)", spares)) == {"101", "102"}


def test_the_sign_in_list_has_everyone_in_order(out):
    listed = text(out / "students/vi/sign-in.pdf")
    assert "1 B20XY001 Trần Thị Mẫu 101 2 00123 =1+1 <b>Thử</b> 102 3 B20XY003" in listed


def test_a_long_name_of_an_institution_is_broken_between_its_phrases(out):
    page = pypdfium2.PdfDocument(out / "students/vi/paper-101.pdf")[0].get_textpage()
    lines = page.get_text_bounded(right=280).splitlines()
    assert lines[:2] == ["TRƯỜNG ĐẠI HỌC KHOA HỌC XÃ HỘI", "VÀ NHÂN VĂN THÀNH PHỐ HỒ CHÍ MINH"]


def test_a_reprint_keeps_the_class(out, tmp_path):
    run("exam", "--reprint", out, "--out", tmp_path, "--jobs", 1)
    assert files(tmp_path) == files(out)


def test_every_student_can_have_a_version_of_their_own(course, tmp_path):
    exam(course, tmp_path, "--class", course / "class.csv", "--one-each", "--spares", 1)
    record = Record.read(tmp_path)
    assert [seat.code for seat in record.exam.seats] == ["101", "102", "103"]
    assert record.exam.spare_codes == ("104",)
    assert "needs --class" in exam(course, tmp_path / "no", "--one-each", status=2).output


def test_a_named_paper_calls_the_id_what_the_header_does(course, tmp_path):
    plan = PLAN.replace("[header]", '[header]\nstudent = ["Họ tên thí sinh", "Lớp", "Số báo danh"]')
    write_course(tmp_path, products(4, languages=("vi",)) | blueprint(plan), ("vi",))
    exam(tmp_path, tmp_path / "out", "--class", course / "class.csv")
    paper = pages(tmp_path / "out/students/vi/class.pdf")[2]
    assert "Họ tên thí sinh: Trần Thị Mẫu Số báo danh: B20XY001" in paper
    assert "MSSV" not in text(tmp_path / "out/students/vi/sign-in.pdf")
