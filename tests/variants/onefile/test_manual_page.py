"""docs/parametric.md: its files work, and its tables are complete."""

import re
from pathlib import Path

from markdown_it import MarkdownIt

from baitap.course import load_course, starter
from baitap.variants.onefile.library import FUNCTIONS
from tests.support import run, show, write_course

PAGE = (Path(__file__).parents[3] / "docs" / "parametric.md").read_text("utf-8")


def test_its_files_pass_the_checks(tmp_path):
    blocks = (token for token in MarkdownIt().parse(PAGE) if token.type == "fence")
    write_course(tmp_path, {token.info.split()[1]: token.content for token in blocks})
    assert "4 questions" in run("check", "--course", tmp_path, "--jobs=1", "--variants=3").output
    assert show("t-test", "--course", tmp_path, xs=[51, 52, 55, 57])["values"]["mean"] == 53.75


def test_it_names_every_function():
    assert not [name for name in FUNCTIONS if not re.search(rf"`{name}[`(]", PAGE)]


def test_its_comparison_names_41_exercises_and_real_questions():
    rows = re.findall(r"(?m)^\| (`.*`) \|.*\| (`.*`) \|$", PAGE.partition("| R/exams |")[2])
    theirs, ours = (re.findall(r"`(.*?)`", "".join(column)) for column in zip(*rows, strict=True))
    assert len(set(theirs)) == len(theirs) == 41
    assert set(ours) <= set(load_course(starter.GALLERY).ids)
