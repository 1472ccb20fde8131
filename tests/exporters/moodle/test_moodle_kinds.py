"""The kinds of answer beyond numbers and choices, by our model of Moodle's grading."""

import pytest

from tests.exporters.moodle.moodle_model import by_category, gaps, questions
from tests.exporters.shared.lms.kinds_course import ESSAYS, KINDS, letters_of
from tests.exporters.shared.lms.student import words
from tests.support import run, write_course


def entered(name, question, entries):
    """What goes into each gap."""
    if name == "cluster":
        truths = ("True" if mark == "T" else "False" for mark in entries)
        return ["; ".join(f"{n})\u00a0{truth}" for n, truth in zip("abcd", truths, strict=True))]
    if name == "even-cluster":
        return ["True" if mark == "T" else "False" for mark in entries]
    if name in {"matching", "ordering"}:
        return letters_of(entries, words(question.findtext("questiontext/text")))
    return entries


@pytest.mark.parametrize("name", KINDS)
def test_each_entry_earns_its_share(kinds, name):
    question = questions(kinds[0])[name]
    total = sum(gap.weight for gap in gaps(question))
    for entries, share in KINDS[name][1]:
        pairs = zip(gaps(question), entered(name, question, entries), strict=True)
        earned = sum(gap.weight * gap.grade(entry).fraction for gap, entry in pairs)
        assert earned / total == pytest.approx(share), entries


def test_what_no_machine_can_grade_is_an_essay_and_the_build_says_so(kinds):
    out, summary = kinds
    assert questions(out, kinds=["essay"]).keys() == ESSAYS.keys()
    assert "x^{2} + x" in questions(out, kinds=["essay"])["form"].findtext("graderinfo/text")
    for note in ("as an essay", "value at a point. (derivative, integral)", "(formula-choice)"):
        assert note in summary


def test_a_blank_is_a_gap_in_its_cell_and_a_file_travels(kinds):
    found = questions(kinds[0])
    assert "……" not in found["blanks"].findtext("questiontext/text")
    assert found["blanks"].findtext("questiontext/text").partition("</table>")[2].count("{") == 0
    assert found["lettered"].find("questiontext/file").get("name").endswith("data.csv")


def test_no_letter_needs_four_bytes(kinds):
    assert max((kinds[0] / "moodle/en/all-en.xml").read_text("utf-8")) <= "\uffff"


def test_plain_decimals_are_asked_where_the_course_wants_them(tmp_path):
    root = write_course(tmp_path, {"q.md": "# Q\n\nHow much?\n\n- [=] 0.8735\n- [ ] 0.1265"})
    with (root / "bank/course.toml").open("a") as settings:
        settings.write("plain_decimals = true\n")
    run("build", "--course", root, "--format=moodle", "--out", root / "out")
    [[question]] = by_category(root / "out/moodle/en/all-en.xml").values()
    [gap] = gaps(question)
    shares = {entry: gap.grade(entry).fraction for entry in ("0.8735", "0.87352", "0.8736", "8735")}
    assert shares == {"0.8735": 1, "0.87352": 1, "0.8736": 0, "8735": 0}
    assert "×" not in gap.beside
    assert "whole number" not in gap.beside
