"""Keys for phone graders are right under their numbers, or are not written."""

import openpyxl

from tests.exam.exam_reading import blueprint, exam, options, products, questions
from tests.samples import sum_question
from tests.support import write_course


def printed(root, plan):
    write_course(root, products(2) | sum_question() | blueprint(f"versions = 1\n{plan}"))
    return exam(root, root / "out").output


def test_a_written_question_before_the_choices_shifts_no_key(tmp_path):
    printed(tmp_path, "[[section]]\nids = 'sum'\n[[section]]\nids = 'product-0'")
    letters = options(questions(tmp_path / "out/students/en/paper-101.pdf")[2])
    key = next(letter for letter, value in letters.items() if value == 21)
    sheet = openpyxl.load_workbook(tmp_path / "out/teacher/en/tnmaker.xlsx")["Dữ liệu"]
    assert list(sheet.values) == [("Câu\\Mã đề", "101"), (1, None), (2, key)]


def test_an_app_gets_no_key_to_an_exam_that_it_would_mark_wrongly(tmp_path):
    output = printed(tmp_path, "[[section]]\nkind = 'choice'\ncount = 2\npenalty = 0.25")
    assert "no keys for phone graders" in output
    assert [path.name for path in (tmp_path / "out/teacher/en").glob("*.[cx]*")] == ["keys.xlsx"]
