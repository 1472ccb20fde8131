import json
import shutil
import sys

import pytest

from baitap import api
from baitap.course import Purpose
from baitap.pipeline.converting import exporter
from baitap.pipeline.formats import BUILD_FORMATS, STUDENTS_FORMATS
from tests.pipeline.building import build, contents, python
from tests.samples import STATIC, sum_question
from tests.support import run, write_course


def test_the_json_has_the_documented_shape(course):
    build(course, "--format=json", "--variants=3")
    bank = json.loads((course / "out/json/en/bank.json").read_text("utf-8"))
    capital, total = bank["questions"]
    assert bank["format_version"] == 1
    assert [(q["id"], q["chapter"], q["kind"], len(q["variants"])) for q in (capital, total)] == [
        ("capital", 1, "choice", 1),
        ("sum", 1, "exercise", 3),
    ]
    options = capital["variants"][0]["answers"][0]["options"]
    assert {
        "text": "Hue",
        "correct": False,
        "feedback": "That was the capital until 1945.",
    } in options
    for variant in total["variants"]:
        [answer], (a, b) = variant["answers"], variant["inputs"].values()
        assert (answer["type"], answer["value"], answer["tolerance"]) == ("number", a + b, 0)
        assert f"What is {a} plus {b}?" in variant["statement"]


@pytest.mark.parametrize("method", ["spawn", "fork"])
def test_processes_give_the_same_bytes(course, method, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    build(course, "--seed=1", "--variants=2")
    start = f"import multiprocessing; multiprocessing.set_start_method({method!r})"
    process = python(
        start,
        "build",
        "--course",
        course,
        "--out",
        course / "again",
        "--seed=1",
        "--variants=2",
        "--jobs=2",
    )
    assert process.wait() == 0, process.stdout.read()
    assert contents(course / "again") == contents(course / "out")


def test_a_failed_check_leaves_the_output_whole(course):
    build(course, "--format=json")
    before = contents(course / "out")
    write_course(course, {"capital.md": STATIC.replace("[x]", "[ ]")})
    build(course, "--format=json", "--seed=other", status=1)
    assert contents(course / "out") == before


def test_without_pango_the_other_formats_are_written(course, tmp_path):
    (tmp_path / "weasyprint.py").write_text("raise OSError('cannot load library libpango')")
    process = python(
        f"import sys; sys.path.insert(0, {str(tmp_path)!r})",
        "build",
        "--course",
        course,
        "--out",
        course / "out",
    )
    output, _ = process.communicate()
    assert process.returncode == 1
    assert all(system in output for system in ("Debian", "macOS", "Windows"))
    assert {p.name for p in (course / "out").iterdir() if p.is_dir()} == {
        "anki",
        "html",
        "json",
        "moodle",
        "qti",
    }


def test_use_keeps_a_question_out_of_every_build(course):
    write_course(course, {"capital.md": f"---\nuse: [exam]\n---\n{STATIC}"})
    build(course, "--format=json,html,moodle")
    assert not any(b"Hanoi" in data for data in contents(course / "out").values())


def test_check_writes_nothing(course, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    monkeypatch.chdir(course)
    before = contents(course)
    assert "2 questions" in run("check").output
    assert contents(course) == before


@pytest.mark.parametrize(
    ("flag", "message"),
    [
        ("--format=modle", "Did you mean 'moodle'"),
        ("--lang=fr", "no language 'fr'"),
        ("--only=capitol", "Did you mean 'capital'"),
        ("--variants=10001", "10000"),
        ("--variants=0", "range"),
        ("--chapters=2", "no chapter 2"),
        ("--chapters=3-1", "such as 1,3-5"),
        ("--seed= ", "the seed is empty"),
    ],
)
def test_bad_usage(course, flag, message):
    assert message in build(course, flag, status=2).output


def test_the_table_of_formats_knows_which_are_for_students():
    practice = {name for name in BUILD_FORMATS if exporter(name).purpose is Purpose.PRACTICE}
    assert practice == set(STUDENTS_FORMATS)


def test_the_api_returns_results_and_prints_nothing(course, capsys):
    result = api.build(course, out=course / "out", formats=["json", "moodle"], variants=2, jobs=1)
    assert result.written == {"json": 2, "moodle": 2}
    assert result.seed_file == course / ".baitap/lms-seed.txt"
    write_course(course, {"capital.md": STATIC.replace("[x]", "[ ]")})
    checked = api.check(course, variants=2, jobs=1)
    assert not checked.passed
    assert [problem.path.name for problem in checked.problems] == ["capital.md"]
    with pytest.raises(api.BaitapError):
        api.build(course, out=course / "out", jobs=1)
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize("inside", ["", "bank/01-basics", "generators"])
def test_output_lands_at_the_top_of_the_course(course, monkeypatch, inside):
    monkeypatch.chdir(course / inside)
    run("build", "--format=json", "--jobs=1")
    assert list(course.rglob("bank.json")) == [course / "build/json/en/bank.json"]


def test_what_a_generator_prints_does_not_spoil_json(course):
    write_course(course, sum_question(draw="print('drawing') or 3, rng.integer(4, 500)"))
    result = run("show", "sum", "--course", course, "--json")
    assert json.loads(result.stdout)["inputs"]["a"] == 3
    assert "drawing" in result.stderr


def test_a_copy_that_keeps_the_id_is_warned_of(course):
    build(course, "--format=json")
    copy = shutil.copytree(course, course.with_name("next year"))
    assert f"{course} has the id 'test' too" in build(copy, "--format=json").stderr
    moved = course.rename(course.with_name("last year"))
    shutil.rmtree(copy)
    assert build(moved, "--format=json").stderr == ""
