import json
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image

from baitap.errors import BaitapError
from baitap.exam.sheet import SheetRow
from baitap.exam.sheet_layout import lay_out
from baitap.marking.sheets.forms import forms_for, load_form, shipped_form
from benchmarks.scan_filling import Hand, fill, random_response
from tests.marking.sheets.papers import SHEET, read
from tests.support import run

MANUAL = (Path(__file__).parents[3] / "docs" / "scanning.md").read_text("utf-8")
OWN_FORM = MANUAL.partition("```toml quiz.toml\n")[2].partition("```")[0]


def drawn(form, fields):
    page, scale = form.pages[0], 7
    paper = np.full((int(page.size[1] * scale), int(page.size[0] * scale)), 255, np.uint8)
    for x, y, width, height in np.array(page.marks) * scale:
        paper[
            int(y - height / 2) : int(y + height / 2), int(x - width / 2) : int(x + width / 2)
        ] = 0
    for block in page.blocks:
        for bubble in block.bubbles():
            place = round(bubble.x * scale), round(bubble.y * scale)
            cv2.circle(paper, place, round(block.diameter * scale / 2), 60, 1, cv2.LINE_AA)
    return Image.fromarray(fill(paper, page, fields, Hand(), Random(0)))


@pytest.mark.parametrize("name", ["ministry-6-3", "ministry-8-4", "school-40", "university-60"])
def test_a_shipped_form_is_recognised_without_being_named(tmp_path, name):
    form = shipped_form(name)
    answers = random_response(form.pages[0], Random(name))
    [reading] = read(tmp_path, drawn(form, answers).rotate(90, expand=True), forms=forms_for(None))
    assert (reading.form, reading.fields, reading.doubts) == (name, answers, ())


@pytest.mark.parametrize("alike", [0, 3])
def test_the_ministrys_marks_around_other_bubbles_are_refused(tmp_path, alike):
    form = shipped_form("ministry-6-3")
    blocks = [
        block.model_copy(update={"next_bubble": (0, 4.3), "next_line": (6.3, 0)})
        if block.kind == "numbers" and block.first > alike
        else block
        for block in form.pages[0].blocks
    ]
    other = form.model_copy(update={"pages": [form.pages[0].model_copy(update={"blocks": blocks})]})
    [reading] = read(tmp_path, drawn(other, {}), forms=forms_for(None))
    assert "not in their places" in reading.refused


def test_an_exam_takes_the_ministrys_form_only_if_it_fits(tmp_path):
    assert forms_for(SHEET) == [SHEET]  # one question has five options
    sheet = lay_out([SheetRow(kind="choices", label=label, size=4) for label in "12"], ["101"], "x")
    answers = {"student": "123456", "code": "101", "choices.1": "B", "choices.2": "D"}
    longer = answers | {f"choices.{n}": "A" for n in range(3, 13)}
    pages = (drawn(shipped_form("ministry-6-3"), fields) for fields in (answers, longer))
    own, foreign = read(tmp_path, *pages, forms=forms_for(sheet))
    assert answers.items() <= own.fields.items()
    assert "10 questions that this exam does not have" in foreign.refused


def test_a_user_describes_a_form_with_four_corner_marks(tmp_path):
    (path := tmp_path / "quiz.toml").write_text(OWN_FORM)
    answers = {"student": "307", "choices.1": "C", "choices.4": "AB", "choices.6": "E"}
    drawn(load_form(path), answers).rotate(180).save(scan := tmp_path / "scan.png")
    assert json.loads(run("scan", scan, "--form", path, "--json").stdout) == [
        {
            **{"file": str(scan), "page": 1, "student": "307", "code": ""},
            **{
                "choices": ["C", "", "", "AB", "", "E"],
                "clusters": [],
                "numbers": [],
                "doubts": [],
            },
        }
    ]
    assert "1:C 4:AB 6:E" in run("scan", scan, "--form", path).stdout


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[85, 150]", "[850, 150]", "outside the page"),
        ("next_line = [7, 0]", "next_line = [0, 0]", "each in its own place"),
        ("count = 2, step", "count = 1, step", "from 4 to"),
        ("diameter = 5", "diameter = 0.5", "millimetres"),
        ('"choices"', '"student"', "one block"),
        ('"student"', '"name"', "quiz.toml"),
    ],
)
def test_a_faulty_description_is_refused(tmp_path, old, new, cause):
    (path := tmp_path / "quiz.toml").write_text(OWN_FORM.replace(old, new))
    with pytest.raises(BaitapError, match=cause):
        load_form(path)
