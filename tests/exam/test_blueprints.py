"""Mistyped blueprints, and those that ship."""

import pytest

from baitap.course import load_course
from baitap.exam.blueprint_check import check_blueprints
from baitap.exam.blueprint_file import blueprint_paths, read_blueprint
from baitap.exam.selection import ExamPlan, select_questions
from tests.exam.exam_reading import (
    blueprint,
    exam,
    pages,
    product_question,
    products,
    questions,
    record,
)
from tests.exporters.shared.printing.pdf_reading import TEXT_RIGHT_EDGE, ink_box
from tests.samples import sum_question
from tests.support import built_in, run, write_course

ONE = "[[section]]\npoints = 10\n"
PARTS = "# en: T\n\n" + "".join(f"## Part {p}\n\nOne?\n\n- [=] 1\n\n" for p in ("ab", "cd", "ef"))
COURSE = {
    **products(3, front="tags: algebra"),
    **sum_question(),
    "parts.md": PARTS,
    "rival.md": product_question(2, 2, "gives_away: product-0\ntags: algebra"),
    "practice.md": product_question(2, 3, "use: practice"),
}


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        (f"{ONE}cuont = 1", 4, "Did you mean 'count'?"),
        (f"{ONE}count = 1\nversions = 2", 5, "Move it to the top"),
        (ONE, 2, "Add `count` or `ids`"),
        (f"{ONE}count = 0", 4, "a whole number from 1 to 2000"),
        (f"{ONE}count = 100000000", 4, "a whole number from 1 to 2000"),
        (f"{ONE}ids = 'produkt-1'", 4, "Did you mean 'product-1'?"),
        (f"{ONE}count = 1\ntags = 'algebr'", 5, "Did you mean 'algebra'?"),
        (f"{ONE}count = 1\nchapters = [1, 7]", 5, "no chapter '7'"),
        (f"{ONE}count = 1\ndifficulty = 'Basic'", 5, "Did you mean 'basic'?"),
        (f"{ONE}ids = 'parts'\nparts = 'ef '", 5, "Did you mean 'ef'?"),
        (f"{ONE}ids = 'parts'\npart_count = 4", 5, "has 3 of the 4 parts"),
        (f"{ONE}ids = 'sum'\nas_choice = true", 5, "3 named mistakes"),
        (f"{ONE}ids = 'sum'\nkind = 'choice'", 5, "not of the kind"),
        (f"{ONE}ids = 'practice'", 4, "lacks exam in its `use`"),
        (f"{ONE}ids = 'sum'\ntitle.vi = 'x'", 5, "translation 'en' of 'title'"),
        ("[[section]]\ncount = 2\npoints = 4", 1, "2 × 4 = 8, not 10"),
        ("[[section]]\ncount = 2\npoints = '0,25'", 4, "with a point"),
        ("[[section]]\ncount = 2\npoints = 0,25", 4, "not valid TOML"),
        ("[[section]]\ncount = 2\npoints = 1e999999999", 4, "at most 1000"),
        ("[[section]]\ncount = 2\npoints = nan", 4, "write a number"),
        ("[section]\ncount = 1\npoints = 10", 2, "[[section]]"),
        ("versions = 2", 1, "'section' is missing"),
        ("total = 0.5\n[[section]]\nids = 'parts'\npoints = 0.5", 5, "at least 0.75"),
        ("[[section]]\npoints = 5\nids = ['rival', 'product-0']", 4, "gives the other away"),
        ("[[section]]\npoints = 5\nids = ['rival', 'rival']", 4, "cannot be asked twice"),
        (
            "[[section]]\npoints = 2\ncount = 5\ntags = 'algebra'\nexclude = 'rival'",
            4,
            "section 1 asks for 5 questions, but can take only 3",
        ),
        (
            "[[section]]\npoints = 2.5\ncount = 4\ntags = 'algebra'",
            4,
            "4 questions that it can take, but other sections and `gives_away` leave it 3",
        ),
        (f"{ONE}count = 1\noutcomes = 'CLO9'", 5, "no question has the outcome 'CLO9'"),
        (f"{ONE}count = 1\npenalty = 2", 5, "from 0 to 1"),
        (f"{ONE}count = 1\ncolumns = 6", 5, "Add `bubbled = true`"),
        (f"{ONE}count = 1\nscoring = [0.5, 0.25]", 5, "must rise to 1"),
        (f"{ONE}ids = 'sum'\nbubbled = true\ncolumns = 1", 5, "fit 1 columns"),
        (f"{ONE}ids = 'rival'\nwritten = true", 5, "ask for written work"),
        (f"{ONE}count = 1\n[[section]]\ncount = 1", 1, "add up to 10, and the total is 10"),
        (f"codes = ['1', '../x']\n{ONE}count = 1", 2, "digits or capital letters"),
        (f"codes = [1, 1]\n{ONE}count = 1", 2, "the same code"),
        (f"languages = 'fr'\n{ONE}count = 1", 2, "no language 'fr'"),
        (f"[header]\nlogo = 'logo.png'\n{ONE}count = 1", 3, "'logo.png' is missing"),
        (f"[header]\nlogo = '../../../logo.png'\n{ONE}count = 1", 3, "outside the course"),
    ],
)
def test_a_fault_gets_its_line_cause_and_fix(tmp_path, body, line, words):
    write_course(tmp_path, COURSE | blueprint(body))
    output = exam(tmp_path, tmp_path / "out", status=1).output
    assert f"final.toml:{line}: " in output
    assert words in output
    assert not (tmp_path / "out").exists()
    assert words in "".join(map(str, check_blueprints(load_course(tmp_path)).problems))


def test_all_faults_come_in_one_run(tmp_path):
    body = (
        f"verisons = 2\n[header]\nminutes = 'ninety'\n{ONE}ids = 'summ'\nline = 3\n{ONE}tags = 'x'"
    )
    write_course(tmp_path, COURSE | blueprint(body))
    assert [p.line for p in check_blueprints(load_course(tmp_path)).problems] == [2, 4, 7, 8, 11]


def test_a_newer_format_is_refused(tmp_path):
    write_course(tmp_path, COURSE | {"bank/blueprints/final.toml": "format_version = 2"})
    assert "Upgrade baitap" in exam(tmp_path, tmp_path / "out", status=1).output


def test_a_blueprint_is_a_name_or_a_path(tmp_path):
    write_course(tmp_path / "c", COURSE | blueprint(f"codes = ['B', 'A']\n{ONE}count = 1", "quiz"))
    assert "Did you mean 'quiz'?" in exam(tmp_path / "c", tmp_path / "o", "quizz", status=2).output
    assert (
        "2 codes" in exam(tmp_path / "c", tmp_path / "o", "quiz", "--versions=3", status=2).output
    )
    path = (tmp_path / "c/bank/blueprints/quiz.toml").rename(tmp_path / "mine.toml")
    exam(tmp_path / "c", tmp_path / "o", path)
    assert record(tmp_path / "o")["exam"]["codes"] == ["B", "A"]


@pytest.mark.parametrize("language", ["vi", "fr"])
def test_a_new_course_prints_its_exam(tmp_path, language):
    run("init", tmp_path, "--lang", language)
    exam(tmp_path, tmp_path / "out", "--versions", 1)
    assert list(questions(tmp_path / f"out/students/{language}/paper-101.pdf")) == [1, 2]


def test_the_built_in_blueprints_can_be_met():
    course = built_in()
    files = {path.stem: read_blueprint(path, course) for path in blueprint_paths(course.info.root)}
    minutes = {name: file.blueprint.header.minutes for name, file in files.items()}
    assert minutes == {"final": 90, "midterm": 60, "15-minute": 15}
    for file in files.values():
        plan = ExamPlan(course, file, "t")
        picks = select_questions(plan).picks
        assert sum(pick.points for pick in picks) == 10
        assert all(pick.question.is_parametric for pick in picks)
        written = [part for pick in picks if not pick.is_on_sheet for part in pick.specimen.parts]
        assert not any(answer.type == "choice" for part in written for answer in part.answers)


def test_the_built_in_final_prints_inside_its_margins(tmp_path):
    run("exam", "--sample", "--versions", 1, "--lang", "vi", "--out", tmp_path, "--jobs", 1)
    paper = tmp_path / "students/vi/paper-101.pdf"
    assert list(questions(paper)) == list(range(1, 24))
    for page in range(len(pages(paper))):
        assert ink_box(paper.read_bytes(), page)[2] <= TEXT_RIGHT_EDGE + 2
