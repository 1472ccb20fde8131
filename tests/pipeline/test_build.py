import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.samples import STATIC, sum_question
from tests.support import run, write_course


@pytest.fixture
def course(tmp_path):
    return write_course(tmp_path / "khoá học", {**sum_question(), "capital.md": STATIC})


def build(course, *flags, status=0):
    return run(
        "build", "--course", course, "--out", course / "out", "--jobs=1", *flags, status=status
    )


def contents(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


def python(code, *arguments, **options):
    command = [
        sys.executable,
        "-c",
        f"{code}\nfrom baitap.cli import main; main()",
        *map(str, arguments),
    ]
    return subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **options
    )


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


def test_stale_files_go_and_other_peoples_stay(tmp_path):
    root = write_course(tmp_path, sum_question(languages=["vi", "en"]), ["vi", "en"])
    build(root, "--format=json,anki")
    (root / "out/json/en/notes.txt").write_text("mine")
    build(root, "--format=json", "--lang=vi")
    assert {name for name in contents(root / "out") if not name.startswith(".")} == {
        "json/en/notes.txt",
        "json/vi/bank.json",
        "anki/en/test-en.apkg",
        "anki/vi/test-vi.apkg",
    }


def test_a_file_in_the_way_is_not_overwritten(course):
    (mine := course / "out/json/en/bank.json").parent.mkdir(parents=True)
    mine.write_text("mine")
    assert "baitap did not write it" in build(course, "--format=json", status=1).output
    assert mine.read_text() == "mine"


def test_a_failed_check_leaves_the_output_whole(course):
    build(course, "--format=json")
    before = contents(course / "out")
    write_course(course, {"capital.md": STATIC.replace("[x]", "[ ]")})
    build(course, "--format=json", "--seed=other", status=1)
    assert contents(course / "out") == before


@pytest.mark.parametrize("moves", range(6))
def test_an_interruption_while_files_move_leaves_the_output_whole(course, monkeypatch, moves):
    build(course, "--format=json,anki")
    before, replace, calls = contents(course / "out"), Path.replace, iter(range(99))

    def interrupted(source, destination):
        if next(calls) == moves:
            raise KeyboardInterrupt
        return replace(source, destination)

    monkeypatch.setattr(Path, "replace", interrupted)
    build(course, "--format=json,anki", "--seed=other", status=130)
    assert contents(course / "out") == before


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_stops_the_workers_quietly(course):
    started = course / "started"
    stall = f"open({str(started)!r}, 'w').close() or __import__('time').sleep(600), 1"
    write_course(course, sum_question(draw=stall))
    process = python(
        "",
        "build",
        "--course",
        course,
        "--out",
        course / "out",
        "--format=json",
        "--jobs=2",
        start_new_session=True,
    )
    while not started.exists():
        assert process.poll() is None
        time.sleep(0.02)
    os.killpg(process.pid, signal.SIGINT)
    output, _ = process.communicate(timeout=60)  # the pipe closes only when every worker is gone
    assert (process.returncode, output.strip()) == (
        130,
        "Interrupted. Earlier output is unchanged.",
    )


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


def test_the_lms_seed_is_a_secret_that_is_kept(course):
    build(course, "--format=moodle")
    first = contents(course / "out")
    summary = build(course, "--format=moodle").output
    assert contents(course / "out") == first
    secret = first.pop("lms-seed.txt").strip()
    assert len(secret) >= 32
    assert secret.decode() not in summary
    assert not any(secret in data for data in first.values())
    run("build", "--course", course, "--out", course / "student", "--format=moodle")
    shown = run(
        "show",
        "sum",
        "--course",
        course,
        "--purpose=lms",
        "--variant=2",
        "--out",
        course / "out",
        "--json",
    )
    variant_id = json.loads(shown.stdout)["id"].encode()
    assert any(variant_id in data for data in first.values())
    assert not any(variant_id in data for data in contents(course / "student").values())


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
    ],
)
def test_bad_usage(course, flag, message):
    assert message in build(course, flag, status=2).output
