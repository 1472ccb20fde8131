import pytest
from openpyxl import load_workbook

from baitap.exam.record import RECORD
from tests.exam.exam_reading import pages
from tests.marking.classroom import CHOICES
from tests.marking.test_responses import SHEET_ONLY


@pytest.fixture
def exam(room):
    """In each of three versions, one student has 21 for 3 times 7, one 22, and one nothing."""
    exam = room(CHOICES, 3)
    given = {"key": 21, "other": 22, "blank": ""}
    codes = ("101", "102", "103")
    rows = [exam.row(f"{who}{code}", code, times_3=given[who]) for code in codes for who in given]
    exam.grade(exam.table(rows))
    exam.place = f"102:{exam.label('102', 'times-3')}"
    exam.other = exam.letters("102", "times-3", 22)
    return exam


def by_kind(scores):
    return [{scores[f"{who}{n}"] for n in (101, 102, 103)} for who in ("key", "other", "blank")]


def test_a_new_key_reaches_every_version_and_leaves_the_record(exam):
    record = (exam.exam / RECORD).read_bytes()
    scores = exam.grade("--key", f"{exam.place}={exam.other.lower()}")
    assert by_kind(scores) == [{7.5}, {10}, {7.5}]
    assert "6 scores (grades) changed" in exam.said
    assert "other103: 7.5 (7.5) → 10 (10)" in exam.said
    assert exam.grade() == scores
    assert "changed" not in exam.said
    assert exam.cells("grades.xlsx", 3)[1][:6] == ["key101", None, 10, 7.5, 10, 7.5]
    assert (exam.exam / RECORD).read_bytes() == record
    grid = list(load_workbook(exam.marking / "keys/keys.xlsx").worksheets[0].values)
    for column, code in enumerate(("101", "102", "103"), 1):
        assert grid[int(exam.label(code, "times-3"))][column] == exam.letters(code, "times-3", 22)
    assert f"the key is now {exam.other}" in pages(exam.marking / "keys/key.pdf")[0]


def test_accepting_voiding_and_undoing(exam):
    assert by_kind(exam.grade("--accept", f"{exam.place}={exam.other}")) == [{10}, {10}, {7.5}]
    for _ in range(2):
        assert by_kind(exam.grade("--void", exam.place)) == [{10}, {10}, {10}]
    assert (exam.marking / "corrections.toml").read_text().count("[[correction]]") == 2
    (exam.marking / "corrections.toml").write_text("")
    assert by_kind(exam.grade()) == [{10}, {7.5}, {7.5}]
    assert not (exam.marking / "keys").exists()


def test_a_correction_for_one_version(exam):
    scores = exam.grade("--key", f"{exam.place}={exam.other}", "--this-version-only")
    assert [scores[f"other{code}"] for code in (101, 102, 103)] == [7.5, 10, 7.5]


@pytest.mark.parametrize(
    ("flag", "words", "status"),
    [
        ("--key=101:1", "101:7=C", 2),
        ("--key=1=A", "Say which paper", 1),
        ("--key=109:1=A", "no version '109'", 1),
        ("--key=101:9=A", "no question 9", 1),
        ("--accept=101:1=F", "A to D", 1),
    ],
)
def test_a_correction_that_does_not_fit_is_not_saved(exam, flag, words, status):
    assert words in exam.refusal(flag, status=status)
    assert not (exam.marking / "corrections.toml").exists()


def test_a_fault_in_the_file_names_its_line(exam):
    text = '[[correction]]\nquestion = "times-3"\nvoid = true\n\n[[correction]]\nversion = 101\n'
    (exam.marking / "corrections.toml").write_text(text + 'question = 8\nkey = "A"\n')
    assert "corrections.toml:5: The exam has no question 8" in exam.refusal()


def test_keys_of_statements_and_numbers(room):
    exam = room(SHEET_ONLY)
    rows = [
        exam.row("old", "102"),
        exam.row("new", "102", facts="ĐSĐĐ", half="2,5", double=exam.to_double("102")),
    ]
    exam.grade(exam.table(rows))
    facts, half, double = (f"101:{exam.label('101', name)}" for name in ("facts", "half", "double"))
    assert exam.grade("--key", f"{facts}=TFTT") == {"old": 7.5, "new": 6}
    assert exam.grade("--accept", f"{half}=2.5") == {"old": 7.5, "new": 7}
    assert "other numbers" in exam.refusal("--key", f"{double}=5")
    # The value of a named mistake stands for that mistake, whatever a version's numbers are.
    assert exam.grade("--key", f"{double}={exam.to_double('101')}") == {"old": 6.5, "new": 8}
