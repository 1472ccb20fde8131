"""A course, its JSON and its LMS seed, as release 0.1 (commit bf02439) read and wrote them."""

import json
import re
import shutil
from pathlib import Path

import pytest

from baitap.course import load_course
from baitap.pipeline.published import published_ids
from tests.pipeline.building import variants_in
from tests.support import run

LMS_VARIANTS = [
    "interest.L1.457d",
    "interest.L2.b43c",
    "interest.L3.eb9a",
    "interest.L4.19a2",
]  # in that release's Moodle file


@pytest.fixture
def stored(tmp_path, monkeypatch):
    root = shutil.copytree(Path(__file__).with_name("release_0_1"), tmp_path / "course")
    (root / "earlier-build").rename(root / "build")
    monkeypatch.chdir(root)
    return root


def texts(answer):
    return [option["text"] for option in answer.get("options", ())]


def drawn(root):
    """Each variant's id, inputs, values, and its key or its options in order."""
    bank = json.loads((root / "build/json/en/bank.json").read_text("utf-8"))
    return [
        [variant["id"], variant["inputs"], variant["values"], answer.get("value"), *texts(answer)]
        for question in bank["questions"]
        for variant in question["variants"]
        for answer in variant["answers"]
    ]


@pytest.mark.parametrize("flags", [[], ["--only=doubling"]])
def test_practice_has_the_same_variants(stored, flags):
    before = drawn(stored)
    run("build", "--format=json", "--variants=4", "--jobs=1", *flags)
    assert drawn(stored) == before
    assert len(before) == 5


def test_its_lms_seed_is_adopted(stored):
    run("show", LMS_VARIANTS[-1])
    assert "is now kept in .baitap" in run("build", "--format=json", "--jobs=1").stdout
    shutil.rmtree(stored / "build")
    run("build", "--format=moodle", "--variants=4", "--jobs=1")
    bank = (stored / "build/moodle/en/all-en.xml").read_text("utf-8")
    assert sorted(set(re.findall(r"interest\.L\d\.\w{4}", bank))) == LMS_VARIANTS


def test_what_it_published_is_known(stored):
    assert published_ids(load_course(stored)) == {"doubling", "interest"}


def test_a_partial_build_gives_out_nothing_that_it_did_not(stored):
    chapter = stored / "bank/01-growth"
    shutil.copy(chapter / "doubling.md", chapter / "next-week.md")
    run("build", "--format=json", "--lang=en", "--only=doubling", "--jobs=1")
    assert list(variants_in(stored / "build/json/en/bank.json")) == ["doubling", "interest"]
