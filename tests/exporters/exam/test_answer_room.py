"""Where students write, and what tells them how."""

import re
from zipfile import ZipFile

import pytest

from tests.exam.exam_reading import blueprint, exam, text
from tests.support import write_course

PLAN = """
versions = 1
[[section]]
ids = ["three", "four"]
points = 2
[[section]]
ids = ["sum"]
points = 4
lines = 3
[[section]]
ids = ["gaps"]
points = 2
"""


def cluster(count):
    statements = "".join(f"- [{'TF'[n % 2]}] {n} is even.\n" for n in range(count))
    return f"# en: Parity\n\nJudge each of these {count}.\n\n{statements}"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    root = tmp_path_factory.mktemp("room")
    questions = {
        "three.md": cluster(3),
        "four.md": cluster(4),
        "sum.md": "# en: Sum\n\nWhat is 2 + 3?\n\n- [=] 5\n",
        "gaps.md": "# en: Gaps\n\nHalf is [[a]].\n\n- [=] [[a]] 0.5\n",
    }
    exam(write_course(root, questions | blueprint(PLAN)), root / "out", "--word")
    return root / "out"


def test_lines_follow_a_result_where_no_part_is_open(out):
    assert text(out / "students/en/paper-101.pdf").count("." * 120) == 3


def test_each_row_of_scores_says_which_clusters_it_is_for(out):
    key = text(out / "teacher/en/key.pdf")
    assert "with 3 statements" in key
    assert "with 4 statements" in key


def test_word_gives_a_blank_in_the_text_no_second_place(out):
    with ZipFile(out / "teacher/en/paper-101.docx") as archive:
        _, _, after = archive.read("word/document.xml").decode().partition("Half is")
    assert re.split("Question \\d|END", after)[0].count("……") == 1
