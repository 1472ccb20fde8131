import re

import numpy as np
import pypdfium2
import pytest

from tests.exporters.shared.printing.pdf_reading import darkness, page_texts, words
from tests.support import run, write_course

GENERATOR = """
from baitap import Generator, Number, Solution

class Area(Generator):
    side: int

    @classmethod
    def draw(cls, rng):
        return cls(side=rng.integer(11, 31))

    def solve(self):
        area = Number(self.side**2, mistakes={"perimeter": 4 * self.side})
        return Solution(answers={"area": area})
"""
EXERCISE = """\
---
number: 7
generator: area.Area
---
# en: Squares & <sides>

A square has side << side >> cm.

## Part area

Find its area.

- [?] area: Area [cm²]
  - perimeter: That is the perimeter.

### Hint

Multiply.

### Step

Square the side.

## Part why

Why?

### Solution

Count the cells.

### Rubric

- Mentions cells.
"""
CHOICE = """\
# en: Fruit

Which is fruit {0}? {1}

- [x] the apple{0}, which a long option describes in quite a few words
- [ ] the stone{0}, which a long option describes in quite a few words
  > Stones are minerals.
- [ ] the cloud{0}, which a long option describes in quite a few more words
  > Not a plant.
- [ ] the table{0}, which a long option describes in few words
  > Not a plant.
"""
CHOICES = 24


@pytest.fixture(scope="module")
def books(tmp_path_factory):
    return built(tmp_path_factory.mktemp("course"))


def built(root):
    files = {
        f"bank/0{1 + n // 12}-fruit/q{n:02}.md": CHOICE.format(n, "Think it over. " * (n % 7 * 5))
        for n in range(CHOICES)
    }
    canonical = "[inputs]\nside = 5\n[answers]\narea = 25\n"
    files |= {"area.py": GENERATOR, "bank/01-fruit/area.md": EXERCISE}
    write_course(root, files | {"bank/01-fruit/area.canonical.toml": canonical})
    flags = ["--format=pdf", "--jobs=1", "--variants=3", "--workbook-variants=2"]
    run("build", "--course", root, "--out", root / "out", *flags)
    return {path.stem: path.read_bytes() for path in (root / "out/pdf/en").iterdir()}


def test_the_textbook_instance_comes_before_fresh_ones_and_solutions_match(books):
    workbook, solutions = words(books["workbook"]), words(books["solutions"])
    sides = [int(side) for side in re.findall(r"has side (\d+) cm", workbook)]
    assert sides[0] == 5
    assert len(set(sides)) == 3
    assert re.findall(r"Area: (\d+) cm²", solutions) == [str(side**2) for side in sides]
    assert f"{4 * sides[1]} cm²: That is the perimeter." in solutions
    ids = re.findall(r"area\.(?:canonical|P\d\.\w{4})", workbook)
    assert len(ids) == 3
    assert ids == re.findall(r"area\.(?:canonical|P\d\.\w{4})", solutions)


def test_the_workbook_has_hints_once_and_no_solution(books):
    workbook = words(books["workbook"])
    assert workbook.count("Multiply.") == 1
    assert "cm² (enter a whole number)" in workbook
    for secret in ("Square the side", "cells", "perimeter", "minerals", "25 cm²"):
        assert secret not in workbook


def test_each_key_letter_is_that_of_the_right_printed_option(books):
    workbook, solutions = words(books["workbook"]), words(books["solutions"])
    for n in range(CHOICES):
        assert f"Question {n + 1}. Which is fruit {n}?" in workbook
        [letter] = re.findall(rf"([A-D])\. the apple{n},", workbook)
        assert f"Question {n + 1}. Answer: {letter}. the apple{n}," in solutions


def test_no_stem_is_parted_from_its_options(books):
    pages = page_texts(books["workbook"])
    assert sum("Which is fruit" in page for page in pages) > 2
    for page in pages:
        assert page.count("Which is fruit") * 4 == page.count("long option")


@pytest.mark.parametrize("name", ["workbook", "solutions"])
def test_contents_and_bookmarks_point_at_their_headings(books, name):
    pages = page_texts(books[name])
    marks = pypdfium2.PdfDocument(books[name]).get_toc()
    found = {mark.get_title(): mark.get_dest().get_index() for mark in marks}
    assert {"Exercise 7. Squares & <sides>", "Chapter 2. Fruit"} <= found.keys()
    for title, index in found.items():
        assert title in pages[index]
        assert re.search(rf"{re.escape(title)}[ .]+{index + 1}\b", pages[0])


@pytest.mark.parametrize("name", ["workbook", "solutions"])
def test_no_page_but_the_last_is_nearly_empty(books, name):
    for page in range(len(page_texts(books[name])) - 1):
        text_area = darkness(books[name], page=page)[60:780]
        assert np.flatnonzero(text_area.any(axis=1)).max() > 0.6 * len(text_area)


def test_a_long_book_is_joined_from_batches_with_true_page_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr("baitap.exporters.pdf.binding.LONGEST_WHOLE_BOOK", 0)
    monkeypatch.setattr("baitap.exporters.pdf.binding.BATCH", 6000)
    contents, *pages = page_texts(built(tmp_path)["workbook"])
    assert re.findall(r"Which is fruit (\d+)", " ".join(pages)) == list(map(str, range(CHOICES)))
    assert [page.split()[-1] for page in pages] == [str(n + 1) for n in range(len(pages))]
    assert all("Test" in page for page in pages)
    number = int(re.search(r"Chapter 2\. Fruit[ .]+(\d+)", contents)[1])
    assert "Which is fruit 12?" in pages[number - 1]


def test_options_with_the_same_feedback_share_one_note(books):
    assert len(re.findall(r"[A-D], [A-D]\. Not a plant\.", words(books["solutions"]))) == CHOICES
