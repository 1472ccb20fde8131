import json
import shutil
import subprocess

import pytest

from tests.pipeline.building import build, contents
from tests.support import run

FLAGS = ("--format=moodle", "--variants=2")


def lms_variant(course, *flags):
    shown = run("show", "sum", "--course", course, "--purpose=lms", "--json", *flags)
    return json.loads(shown.stdout)["id"]


def test_the_seed_is_made_once_and_outlives_the_output(course):
    made = build(course, *FLAGS).stdout
    secret = (course / ".baitap/lms-seed.txt").read_text().strip()
    first = contents(course / "out")
    assert "Made a new secret LMS seed" in made
    assert len(secret) >= 32
    assert secret not in made
    assert not any(secret.encode() in data for data in first.values())
    assert lms_variant(course).encode() in first["moodle/en/all-en.xml"]
    shutil.rmtree(course / "out")
    assert "LMS seed" not in build(course, *FLAGS).stdout
    assert contents(course / "out") == first


def test_the_built_in_course_keeps_its_seed_with_the_user(tmp_path, monkeypatch):
    monkeypatch.setenv("BAITAP_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)
    for out in ("one", "two"):
        run("build", *FLAGS, "--only=rms-norm", "--lang=en", "--out", out)
    assert contents(tmp_path / "one") == contents(tmp_path / "two")
    assert list(tmp_path.rglob("lms-seed.txt")) == [tmp_path / "home/built-in/lms-seed.txt"]


def test_an_output_with_a_seed_of_its_own_goes_on_with_it(course):
    build(course, *FLAGS)
    of_course, of_class = lms_variant(course), lms_variant(course, "--seed=class-b")
    (other := course / "other").mkdir()
    (other / "lms-seed.txt").write_text("class-b\n")
    for _ in range(2):
        run("build", "--course", course, "--out", other, *FLAGS)
        assert of_class in (other / "moodle/en/all-en.xml").read_text("utf-8")
        shutil.rmtree(other)
    assert lms_variant(course) == of_course
    assert of_class in run("show", of_class, "--course", course).stdout


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_offers_no_seed(course):
    (course / "out").mkdir()
    (course / "out/lms-seed.txt").write_text("old\n")
    subprocess.run(["git", "init", "-q", course.parent], check=True)
    build(course, *FLAGS)
    command = ["git", "-C", course, "ls-files", "--others", "--exclude-standard"]
    offered = subprocess.check_output(command, text=True)
    assert "bank/course.toml" in offered
    assert "seed" not in offered
