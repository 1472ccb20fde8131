"""No filter picks a key that students can have learnt."""

import shutil
from fractions import Fraction

import pytest

from baitap.course import BUILT_IN
from baitap.errors import BaitapError
from tests.exam.exam_reading import assemble, blueprint, exam, picked, product_question
from tests.samples import sum_question
from tests.support import run, write_course

PICK_ONE = "[[section]]\ncount = 1\npoints = 10\n"
MIXED = """\
Take << a >> and << b >>.

## Part add

Add them.

- [?] total

## Part parity

Is << 2 * a >> even or odd?

- [x] Even
- [ ] Odd

## Part why

Why does the order not matter?

### Solution

It commutes.

### Rubric

- Says so.
"""


def two_questions(root, section=""):
    course = {
        "open.md": product_question(2, 3, "use: [practice, exam]"),
        "secret.md": product_question(2, 4),
    }
    return write_course(root, course | blueprint(PICK_ONE + section))


def ever_picked(root):
    return {name for seed in range(12) for name in picked(assemble(root, seed=str(seed)))}


def test_a_filter_picks_a_public_key_only_if_told_to(tmp_path):
    assert ever_picked(two_questions(tmp_path)) == {"secret"}
    assert ever_picked(two_questions(tmp_path, "public = true")) == {"open", "secret"}


def test_a_named_question_is_taken_and_its_points_are_reported(tmp_path):
    two_questions(tmp_path, "ids = 'open'")
    output = exam(tmp_path, tmp_path / "out", "--versions", 1).output
    assert "seen the answers to 10 of the 10 points" in output


def test_too_few_secret_questions_stop_the_run_with_both_ways_out(tmp_path):
    write_course(two_questions(tmp_path), blueprint("[[section]]\ncount = 2\npoints = 5"))
    with pytest.raises(
        BaitapError, match=r"(?s)1 more has a public key.*use: \[exam\].*public = true"
    ):
        assemble(tmp_path)


def test_public_keys_are_not_offered_where_they_cannot_be_enough(tmp_path):
    write_course(two_questions(tmp_path), blueprint("[[section]]\ncount = 5\npoints = 2"))
    with pytest.raises(BaitapError, match="Ask for fewer") as raised:
        assemble(tmp_path)
    assert "public = true" not in str(raised.value)


def test_a_part_whose_key_never_varies_is_left_out_and_an_open_one_is_counted(tmp_path):
    course = sum_question(answer="Number(a + b)", text=MIXED)
    assembly = assemble(write_course(tmp_path, course | blueprint(PICK_ONE)))
    [task] = next(assembly.versions()).tasks
    assert list(task.marks) == ["add", "why"]
    assert assembly.seen_points() == {"sum": Fraction(5)}


def test_a_copy_of_a_shipped_question_stays_public_under_another_name(tmp_path):
    source = next(BUILT_IN.glob("bank/*/adamw.md")).read_text("utf-8")
    copy = "---\nuse: exam\n---\n" + source[source.index("# vi:") :]
    course = {"mine.md": copy, "secret.md": product_question(2, 4, languages=("vi", "en"))}
    write_course(tmp_path, course | blueprint(PICK_ONE), ("vi", "en"))
    assert ever_picked(tmp_path) == {"secret"}


def test_a_question_stays_public_while_it_lies_in_a_build(tmp_path):
    two_questions(tmp_path)
    run("build", "--course", tmp_path, "--format", "html", "--out", tmp_path / "site", "--jobs", 1)
    write_course(tmp_path, {"open.md": product_question(2, 3)})
    assert ever_picked(tmp_path) == {"secret"}
    assert "is for students" in exam(tmp_path, tmp_path / "site/html/en/exam", status=1).output
    shutil.rmtree(tmp_path / "site")
    assert ever_picked(tmp_path) == {"open", "secret"}


def test_drafts_and_retired_questions_are_never_picked(tmp_path):
    shelved = {
        "draft.md": product_question(2, 5, "draft: no key"),
        "old.md": product_question(2, 6, "retired: true"),
    }
    assert ever_picked(write_course(two_questions(tmp_path), shelved)) == {"secret"}
    write_course(tmp_path, blueprint("[[section]]\nids = ['draft', 'old']\npoints = 5"))
    with pytest.raises(BaitapError, match=r"(?s)is a draft.*is retired"):
        assemble(tmp_path)
