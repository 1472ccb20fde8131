"""Read the printed files back, and solve each paper from its own text."""

import csv
import re
from collections import Counter
from fractions import Fraction

import openpyxl
import pypdfium2
import pytest

from tests.exam.exam_reading import (
    blueprint,
    exam,
    files,
    options,
    pages,
    products,
    questions,
    record,
    text,
)
from tests.samples import sum_question
from tests.support import write_course

LANGUAGES = ("vi", "en")
CODES = ["008", "009", "010"]
SEED = "a-seed-to-keep-secret"
ANSWER = 'Number(a + b, mistakes={"product": a * b, "difference": a - b, "doubled": 2 * (a + b)})'
PROOF = """\
Secret title

Take an even number.

## Part square

Show that its square is even.

### Solution

Secret working.

### Rubric

- Writes it as $2k$.
- (2) Squares it.

## Part half

Halve 9.

- [=] 4.5 kg
"""
BLUEPRINT = """
versions = 3
first_code = "008"

[header]
institution = "ĐẠI HỌC <b>A & B</b>"
date = 2027-06-05
minutes = 45

[[section]]
kind = "choice"
count = 10
points = 0.5

[[section]]
ids = ["sum", "sum"]
as_choice = true
points = 1

[[section]]
ids = "proof"
points = 1.75
lines = 3

[[section]]
ids = "sum"
points = 1.25
"""


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    root = tmp_path_factory.mktemp("papers")
    course = {
        **products(14, languages=LANGUAGES),
        **sum_question(answer=ANSWER, languages=LANGUAGES),
        "bank/02-proofs/proof.md": "---\ndifficulty: advanced\n---\n"
        + "".join(f"# {code}: {PROOF}" for code in LANGUAGES),
        **blueprint(BLUEPRINT),
    }
    exam(write_course(root, course, LANGUAGES), root / "out", "--seed", SEED)
    return root / "out"


def solve(question):
    a, operation, b = re.search(r"What is (\d+) (plus|times) (\d+)", question).groups()
    return int(a) + int(b) if operation == "plus" else int(a) * int(b)


def right_letters(path):
    asked = questions(path)
    return [
        next(letter for letter, value in options(asked[n]).items() if value == solve(asked[n]))
        for n in range(1, 13)
    ]


def rows(path, sheet=0):
    return [list(row) for row in openpyxl.load_workbook(path).worksheets[sheet].values]


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("code", CODES)
def test_every_key_names_the_right_option_of_the_printed_page(out, language, code):
    right = right_letters(out / f"students/{language}/paper-{code}.pdf")
    teacher, column = out / "teacher" / language, CODES.index(code) + 1
    assert f"{code} {' '.join(right)}" in text(teacher / "key.pdf")
    worked = questions(teacher / f"solutions-{code}.pdf")
    assert [re.search(r": ([A-D])\.", worked[n])[1] for n in range(1, 13)] == right
    for name, header in ("keys", 1), ("tnmaker", 1), ("azota", 2):
        grid = rows(teacher / f"{name}.xlsx")
        assert grid[header - 1][column] == code
        assert [(row[0], row[column]) for row in grid[header:]] == list(enumerate(right, 1))
    with (teacher / "zipgrade.csv").open(encoding="utf-8") as file:
        mine = [row for row in csv.reader(file) if row[0] == "ABC"[column - 1]]
    assert [(int(row[1]), row[2]) for row in mine] == list(enumerate(right, 1))
    asked = questions(out / f"students/{language}/paper-{code}.pdf")
    assert [row[3] for row in mine] == ["1" if "plus" in asked[n] else "0.5" for n in range(1, 13)]


@pytest.mark.parametrize("code", CODES)
def test_written_keys_fit_the_printed_numbers(out, code):
    asked = questions(out / f"students/vi/paper-{code}.pdf")
    number = 13 if "plus" in asked[13] else 14
    table = text(out / "teacher/vi/key.pdf").partition("ĐÁP SỐ PHẦN TỰ LUẬN")[2]
    cells = re.findall(r"\b(1[34][ab]?) (xem thang điểm|[\d, ]+ kg)", table)
    results = dict(cells[CODES.index(code) :: len(CODES)])
    proof = 27 - number
    assert results == {
        str(number): f"{solve(asked[number])} kg",
        f"{proof}a": "xem thang điểm",
        f"{proof}b": "4,5 kg",
    }
    details = rows(out / "teacher/vi/keys.xlsx", 1)
    assert [code, str(number), solve(asked[number])] in [row[:3] for row in details]


def test_versions_differ_and_languages_agree(out):
    def content(language, code):
        asked = questions(out / f"students/{language}/paper-{code}.pdf")
        return [(solve(asked[n]), options(asked[n])) for n in range(1, 13)]

    versions = [content("vi", code) for code in CODES]
    assert versions == [content("en", code) for code in CODES]
    assert len({tuple(key for key, _ in version) for version in versions}) == 3
    merged = text(out / "students/en/all-versions.pdf")
    assert len(set(re.findall(r"\d+ plus \d+", merged))) == 9
    assert set(Counter(re.findall(r"\d+ times \d+", merged)).values()) == {3}


def test_the_paper_has_what_a_vietnamese_lecturer_expects(out):
    sheets = pages(out / "students/vi/paper-009.pdf")
    for words in (
        "ĐẠI HỌC <b>A & B</b>",
        "ĐỀ THI KẾT THÚC HỌC PHẦN",
        "Thời gian: 45 phút",
        "Ngày thi: 05/06/2027",
        f"Đề thi gồm {len(sheets)} trang",
        "Họ và tên:",
        "PHẦN I. TRẮC NGHIỆM (7 ĐIỂM)",
        "(0,5 điểm).",
    ):
        assert words in sheets[0]
    assert "(1,75 điểm). Take an even number. a) (1,25 điểm)" in " ".join(sheets)
    assert re.search("Câu 14.*HẾT.*không giải thích.*Trưởng bộ môn", sheets[-1])
    for number, sheet in enumerate(sheets, 1):
        assert re.search(f"Mã đề: 009 · .* Trang {number}/{len(sheets)}", sheet)
        assert sheet.count(" times ") + sheet.count(" plus ") - sheet.count("Sum: …") == len(
            re.findall(r"\bD\. ", sheet)
        )
    assert "ĐỀ MẪU" not in " ".join(sheets)


def test_an_open_part_has_its_lines_to_write_on(out):
    asked = " ".join(questions(out / "students/en/paper-008.pdf").values())
    assert re.search(r"its square is even\.( \.{150,170}){3} b\)", asked)


def test_nothing_for_students_leads_to_a_key(out):
    names = {f"paper-{code}.pdf" for code in CODES} | {"all-versions.pdf", "answer-sheet.pdf"}
    assert set(files(out / "students")) == {f"{c}/{name}" for c in LANGUAGES for name in names}
    variants = [q["variant"] for version in record(out)["versions"] for q in version["questions"]]
    for path in (out / "students").rglob("*.pdf"):
        document = pypdfium2.PdfDocument(path.read_bytes())
        everything = text(path) + str(document.get_metadata_dict())
        for secret in (SEED, "Secret", "You multiplied", "Squares it", *variants):
            assert secret not in everything
        assert not list(document.get_toc())
        assert not document.count_attachments()


def test_the_seed_is_only_in_the_record(out):
    assert record(out)["exam"]["seed"] == SEED
    assert not any(SEED in text(path) for path in out.rglob("*.pdf"))
    assert not any(SEED in str(rows(path, -1) + rows(path)) for path in out.rglob("*.xlsx"))


@pytest.mark.parametrize("code", CODES)
def test_the_printed_marks_add_up_to_the_total(out, code):
    marks = []
    for page in pypdfium2.PdfDocument((out / f"teacher/vi/solutions-{code}.pdf").read_bytes()):
        margin = page.get_textpage().get_text_bounded(left=page.get_width() - 78, bottom=55)
        marks += margin.split()
    *steps, total = [Fraction(m.replace(",", ".")) for m in marks if re.fullmatch(r"[\d,]+", m)]
    assert sum(steps) == total == 10
    assert all(step % Fraction(1, 4) == 0 for step in steps)
    assert len(steps) == 12 + 3 + 1


def test_the_matrix_tallies_topics_against_levels(out):
    matrix = text(out / "teacher/vi/matrix.pdf")
    assert "1. Basics 13 8,25 13 8,25 82,5%" in matrix
    assert "2. Proofs 1 1,75 1 1,75 17,5%" in matrix
    assert rows(out / "teacher/en/keys.xlsx", 3)[-1] == [
        "Total",
        13,
        8.25,
        0,
        0,
        1,
        1.75,
        14,
        10,
        100,
    ]


def test_papers_keys_and_sheet_carry_one_mark(out):
    mark = record(out)["exam"]["mark"]
    assert re.fullmatch("[0-9A-F]{4}-[0-9A-F]{4}", mark)
    assert all(mark in page for path in out.rglob("*.pdf") for page in pages(path) if page)
    assert rows(out / "teacher/vi/keys.xlsx", 1)[1][-1] == mark


def test_the_answer_sheet_has_a_row_for_each_choice(out):
    found = [(row["label"], row["size"]) for row in record(out)["exam"]["sheet"]["rows"]]
    assert found == [(str(number), 4) for number in range(1, 13)]
    assert "A B C D" in text(out / "students/vi/answer-sheet.pdf")


def test_the_workbook_maps_each_letter_back_to_the_source(out):
    """The files give the product, then 1 more, 1 less and 10 more."""
    asked = questions(out / "students/en/paper-009.pdf")
    mapped = [row for row in rows(out / "teacher/en/keys.xlsx", 2) if row[0] == "009"]
    assert len(mapped) == 12
    for _, number, source, _, *positions in (row for row in mapped if "product" in row[2]):
        product = (int(source.removeprefix("product-")) + 3) * 7
        in_file = [product, product + 1, product - 1, product + 10]
        assert list(options(asked[int(number)]).values()) == [
            in_file[int(n) - 1] for n in positions
        ]


@pytest.mark.parametrize(("count", "sides"), [(2, 1), (20, 2), (38, 3)])
def test_each_version_starts_on_a_new_sheet(tmp_path, count, sides):
    plan = f"versions = 2\ntotal = {count}\n[[section]]\ncount = {count}\npoints = 1"
    exam(write_course(tmp_path, {**products(count), **blueprint(plan)}), tmp_path / "out")
    first, second = (pages(tmp_path / f"out/students/en/paper-{code}.pdf") for code in (101, 102))
    assert len(first) == sides
    blank = [""] * (sides % 2)
    assert pages(tmp_path / "out/students/en/all-versions.pdf") == first + blank + second + blank


def test_the_merged_file_looks_like_the_papers(out):
    merged = pypdfium2.PdfDocument((out / "students/vi/all-versions.pdf").read_bytes())
    last = pypdfium2.PdfDocument((out / "students/vi/paper-010.pdf").read_bytes())
    start = len(merged) - len(last) - len(last) % 2
    assert merged[start].render().to_pil().tobytes() == last[0].render().to_pil().tobytes()


def test_a_few_lines_do_not_get_a_page_of_their_own(tmp_path):
    plan = "versions = 2\ntotal = 10\n[[section]]\ncount = 10\npoints = 1"
    exam(write_course(tmp_path, {**products(10), **blueprint(plan)}), tmp_path / "out")
    assert [len(pages(path)) for path in tmp_path.glob("out/students/en/paper-*")] == [1, 1]


@pytest.mark.parametrize("count", [11, 12, 13, 14, 27, 28])
def test_the_last_page_is_never_nearly_empty(tmp_path, count):
    plan = f"versions = 1\ntotal = {count}\n[[section]]\ncount = {count}\npoints = 1"
    exam(write_course(tmp_path, {**products(count), **blueprint(plan)}), tmp_path / "out")
    assert pages(tmp_path / "out/students/en/paper-101.pdf")[-1].count("What is") >= 2
