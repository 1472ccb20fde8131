"""The Ministry's format of 2025, outcomes and levels, and negative marking."""

import re
from fractions import Fraction

import pytest

from baitap.exam.numbering import entries
from baitap.exam.record import Record
from tests.exam.exam_reading import assemble, blueprint, exam, picked, products, text
from tests.samples import sum_question
from tests.support import write_course

VI = ("vi",)


def own(front, body):
    return f"---\nuse: exam\n{front}\n---\n# vi: Tiêu đề\n\n{body}\n"


def cluster(number):
    lines = (f"- [{'T' if number % d == 0 else 'F'}] Nó chia hết cho {d}.\n" for d in (2, 3, 5, 7))
    front = "outcomes: CLO1, CLO2\nlevel: thông hiểu\nscoring: 0.25, 0.5, 0.75, 1"
    return own(front, f"Cho số {number}.\n\n{''.join(lines)}")


COURSE = {
    "bank/course.toml": 'format_version = 1\nid = "t"\ntitle = "Toán"\nlanguages = ["vi"]\n'
    'levels = ["nhận biết", "thông hiểu", "vận dụng"]\n',
    **products(12, front="outcomes: CLO1\nlevel: nhận biết", languages=VI),
    **{f"cluster-{n}.md": cluster(n) for n in (10, 21, 30, 35)},
    **{
        f"half-{n}.md": own("level: vận dụng", f"Tính -{n}/2.\n\n- [=] {-n / 2}")
        for n in (1, 3, 5, 7, 9)
    },
    "too-long.md": own("", "Tính -25/2.\n\n- [=] -12.5"),
    "three-options.md": own("", "Chọn số chẵn.\n\n- [x] 2\n- [ ] 3\n- [ ] 5"),
    **sum_question(
        "rng.integer(3, 20000), rng.integer(3, 500)", front="level: vận dụng\n", languages=VI
    ),
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    root = write_course(tmp_path_factory.mktemp("ministry"), COURSE)
    exam(root, root / "out", "ministry", "--versions", 2)
    return root / "out"


def test_the_paper_has_three_parts_whose_numbers_restart(out):
    paper = text(out / "students/vi/paper-101.pdf")
    titles = re.findall(r"PHẦN (I+)\. [^(]*\((\d+) CÂU, (\d) ĐIỂM\)", paper)
    assert titles == [("I", "12", "3"), ("II", "4", "4"), ("III", "6", "3")]
    numbers = [int(n) for n in re.findall(r"Câu (\d+)\.", paper)]
    assert numbers == [*range(1, 13), *range(1, 5), *range(1, 7)]
    assert "1 ý được 0,1 điểm; 2 ý được 0,25 điểm; 3 ý được 0,5 điểm; 4 ý được 1 điểm" in paper
    assert "25/2" not in paper
    assert "số chẵn" not in paper


@pytest.mark.parametrize("code", ["101", "102"])
def test_the_key_has_true_and_false_the_scoring_table_and_short_answers(out, code):
    paper, key = text(out / f"students/vi/paper-{code}.pdf"), text(out / "teacher/vi/key.pdf")
    numbers = map(int, re.findall(r"Cho số (\d+)", paper))
    truths = " ".join("S" if number % d else "Đ" for number in numbers for d in (2, 3, 5, 7))
    assert f"{code} {truths}" in key
    assert "1 2 3 4 Điểm 0,1 0,25 0,5 1" in key
    asked = re.findall(r"Tính -(\d)/2|is ([\d ]+) plus (\d+)", paper)
    short = [
        f"-{int(half) // 2},5" if half else str(int(a.replace(" ", "")) + int(b))
        for half, a, b in asked
    ]
    assert f"{code} {' '.join(short)}" in key


def test_marking_tells_the_parts_apart(out):
    record = Record.read(out)
    found = entries(record.exam, record.version("101"))
    assert [entry.label for entry in found[11:18:2]] == ["I.12", "II.2", "II.4", "III.2"]
    assert len(record.exam.sheet.pages) == 1


def test_the_matrix_shows_the_courses_levels_and_the_outcomes(out):
    matrix = text(out / "teacher/vi/matrix.pdf")
    assert "Nhận biết Thông hiểu Vận dụng Tổng" in matrix
    assert "1. Basics 12 3 4 4 6 3 22 10 100%" in matrix
    assert "CLO1 12 3 4 4 16 7 70% CLO2 4 4 4 4 40% Không ghi 6 3 6 3 30%" in matrix


def test_a_variant_whose_key_does_not_fit_the_columns_is_drawn_again(tmp_path):
    plan = blueprint("[[section]]\nids = 'sum'\nbubbled = true\npoints = 10")
    versions = assemble(write_course(tmp_path, COURSE | plan), 20).versions()
    assert max(sum(version.tasks[0].any_item.inputs.values()) for version in versions) <= 9999


def test_a_section_filters_by_outcome_and_level(tmp_path):
    plan = "[[section]]\ncount = 'all'\noutcomes = 'CLO1'\nlevel = 'thông hiểu'"
    found = picked(assemble(write_course(tmp_path, COURSE | blueprint(plan))))
    assert found == [f"cluster-{n}" for n in (10, 21, 30, 35)]


def test_each_number_of_a_bubbled_exercise_is_a_question_of_its_own(tmp_path):
    answers = '{"total": Number(a + b), "twice": Number(2 * a)}'
    body = "Take << a >> and << b >>.\n\n- [?] total: Sum\n- [?] twice: Twice the first\n"
    plan = "versions = 1\n[[section]]\nids = 'sum'\nbubbled = true\npoints = 10\npenalty = '1/4'"
    write_course(tmp_path, sum_question(answers=answers, text=body) | blueprint(plan))
    exam(tmp_path, out := tmp_path / "out")
    paper = text(out / "students/en/paper-101.pdf")
    a, b = map(int, re.search(r"Take (\d+) and (\d+)", paper).groups())
    assert re.search("wrong answer costs 1/4.*Question 1.*Sum:.*Question 2.*Twice", paper)
    assert f"101 {a + b} {2 * a}" in text(out / "teacher/en/key.pdf")
    record = Record.read(out)
    assert [e.penalty for e in entries(record.exam, record.version("101"))] == [Fraction(5, 4)] * 2
