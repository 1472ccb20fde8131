"""Every kind of content that a course can hold, in PDF, Word and XLSX."""

import io
import re
from zipfile import ZipFile

import openpyxl
import pypdfium2
import pytest
from lxml import etree
from PIL import Image

from tests.exam.exam_reading import blueprint, exam, files, questions, text
from tests.support import run, write_course

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"


def png(colour, size=(60, 40)):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, "PNG")
    return data.getvalue()


COURSE = {
    "bank/course.toml": """\
        format_version = 1
        id = "mixed"
        title = "=1+1 <script>"
        languages = ["vi"]
        [chapters]
        1 = "=1+1"
        """,
    "primes.md": "# P\n\nSố nào là số nguyên tố?\n\n- [x] 2\n- [x] 7\n- [ ] 8\n- [ ] 9\n- [ ] 10\n",
    "truth.md": "# T\n\nVới $a<b$ thì $\\frac{a}{2} < 0{,}5 b$.\n\n- [x] Đúng\n- [ ] Sai\n",
    "code.md": """\
        # C

        Đoạn mã `a<b` in ra gì?

        ```python
        if 1 < 2:
            print("=1+1")
        ```

        - [x] =1+1
        - [ ] \\<script\\>
        - [ ] $$x^2$$
        - [ ] Đáp án khác
        """,
    "picture.md": """\
        # H

        ![the key is red](the-key-is-red.png)

        | $x$ | Giá trị |
        |---|--:|
        | 1 | 2,5 |

        ## Part colour

        Hình trên có màu gì?

        - [x] ![right](the-key-is-red.png)
        - [ ] ![wrong](blue.svg)

        ## Part value

        Giá trị là bao nhiêu?

        - [=] 2,5 ± 0,2 [=1+1]

        ## Part why

        Vì sao?

        ### Solution

        Vì bảng ghi thế.

        ### Rubric

        - Đọc đúng bảng.
        """,
    "the-key-is-red.png": png("red"),
    "blue.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40">'
    '<rect width="60" height="40" fill="blue"/></svg>',
    "bank/blueprints/logo.png": png("green", (300, 300)),
    **blueprint("""
        versions = 1
        [header]
        logo = "logo.png"
        institution = "ĐẠI HỌC QUỐC GIA\\nTRƯỜNG ĐẠI HỌC MẪU"
        faculty = "KHOA {0} & \\"TIN\\""
        student = ["Họ và tên", "Số báo danh", "Phòng", "Lớp"]

        [[section]]
        ids = ["primes", "truth", "code"]
        points = "1/3"
        shuffle = false

        [[section]]
        title = "Hình ảnh"
        ids = "picture"
        points = 9
        lines = 3
        """),
}


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    root = write_course(tmp_path_factory.mktemp("content"), COURSE)
    exam(root, root / "out", "--word", "--seed", "content")
    return root / "out"


def test_a_question_with_several_keys_says_so_and_names_them_all(out):
    asked = questions(out / "students/vi/paper-101.pdf")
    assert "chọn mọi phương án đúng" in asked[1]
    right = "".join(re.findall(r"([A-E])\. [27]\b", asked[1]))
    assert "A. Đúng B. Sai" in asked[2]
    assert "D. Đáp án khác" in asked[3]
    formula = re.search(r"([A-C])\. =1\+1", asked[3])[1]
    assert f"101 {right} A {formula}" in text(out / "teacher/vi/key.pdf")
    assert f"A,1,{right}," in (out / "teacher/vi/zipgrade.csv").read_text("utf-8")


def test_the_paper_shows_code_tables_pictures_and_thirds(out):
    paper = text(path := out / "students/vi/paper-101.pdf")
    for words in ('print("=1+1")', "<script>", "Giá trị 1 2,5", "Mỗi câu 1/3 điểm", "Lớp:"):
        assert words in paper
    colours = {
        colour
        for page in pypdfium2.PdfDocument(path.read_bytes())
        for _, colour in page.render().to_pil().convert("RGB").getcolors(1 << 20)
    }
    assert {(255, 0, 0), (0, 128, 0), (0, 0, 255)} <= colours
    assert "the key" not in paper
    assert b"the-key" not in path.read_bytes()


def test_a_spreadsheet_holds_no_formula(out):
    book = openpyxl.load_workbook(out / "teacher/vi/keys.xlsx")
    cells = [cell for sheet in book for row in sheet for cell in row if "=1+1" in str(cell.value)]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), ("1. =1+1", "s")]


def test_the_word_copy_has_the_papers_options_and_native_equations(out):
    with ZipFile(out / "teacher/vi/paper-101.docx") as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    trees = {name: etree.fromstring(data) for name, data in parts.items() if name.endswith(".xml")}
    document = trees["word/document.xml"]
    for tab in document.iter(f"{WORD}tab"):
        tab.text = " "
    words = " ".join("".join(p.itertext()) for p in document.iter(f"{WORD}p"))
    pattern = r"[A-E]\. (?:\d+|=1\+1|<script>)"
    assert re.findall(pattern, words) == re.findall(
        pattern, text(out / "students/vi/paper-101.pdf")
    )
    assert 'KHOA {0} & "TIN"' in words
    assert document.findall(f".//{MATH}oMath/{MATH}f")
    assert not re.search(r"[$\\\ufde0-\ufde2]", words)
    assert len([name for name in parts if name.startswith("word/media/")]) == 3
    assert "Mã đề: 101" in "".join(trees["word/footer1.xml"].itertext())
    assert not any(b"the key" in data or "bảng ghi".encode() in data for data in parts.values())


def test_pictures_and_the_word_copy_come_back_from_the_record(out, tmp_path):
    run("exam", "--reprint", out, "--word", "--out", tmp_path, "--jobs", 1)
    assert files(tmp_path) == files(out)
