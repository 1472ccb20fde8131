"""Secret seeds, exams that are never overwritten, reprints and resits."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.exam.exam_reading import (
    blueprint,
    exam,
    files,
    pages,
    product_question,
    products,
    record,
)
from tests.samples import sum_question
from tests.support import run, write_course

PLAN = """
versions = 2
[[section]]
kind = "choice"
public = true
count = 2
points = 2.5
[[section]]
ids = "sum"
points = 5
"""
SPAWNED = """
import multiprocessing
from baitap.cli import main
multiprocessing.set_start_method("spawn")
main()
"""
KILLED = """
import os
from baitap.cli import main
from baitap.exporters.exam.files import ExamFiles
ExamFiles.bundles = lambda _: os._exit(9)
main()
"""


@pytest.fixture
def course(tmp_path):
    sums = sum_question("rng.integer(3, 12), rng.integer(13, 18)")
    practised = products(4, front="use: [practice, exam]")
    return write_course(tmp_path / "course", practised | sums | blueprint(PLAN))


def variants(out):
    return {q["variant"][-4:] for version in record(out)["versions"] for q in version["questions"]}


def test_each_run_has_a_fresh_secret_seed_and_a_new_folder(course, tmp_path, monkeypatch):
    monkeypatch.chdir(course)
    outputs = [run("exam", "--jobs", 1, "--versions", 1).output for _ in range(2)]
    seeds = {record(folder)["exam"]["seed"] for folder in Path("exams").glob("*-final*")}
    assert len(seeds) == 2
    assert all(len(seed) >= 32 and seed not in "".join(outputs) for seed in seeds)
    assert "seen the answers to 5 of the 10 points" in outputs[0]


def test_an_exam_is_never_overwritten(course, tmp_path):
    exam(course, out := tmp_path / "out")
    before = files(out)
    for flags in [], ["--sample"], ["--reprint", out]:
        assert "never overwritten" in exam(course, out, *flags, status=1).output
    assert files(out) == before
    (out / "teacher/record.json").unlink()
    exam(course, out, "--sample", status=1)


def test_a_sample_is_marked_and_only_a_sample_replaces_it(course, tmp_path):
    exam(course, out := tmp_path / "out", "--sample")
    for path in out.rglob("*.pdf"):
        assert all("SAMPLE – NOT FOR USE" in page for page in pages(path) if page)
    first = files(out)
    exam(course, out, status=1)
    (out / "teacher/notes.txt").write_text("mine")
    exam(course, out, "--sample", "--versions", 1)
    now = files(out)
    assert "students/en/paper-102.pdf" not in now
    assert now["teacher/record.json"] != first["teacher/record.json"]
    assert now["teacher/notes.txt"] == b"mine"


def test_a_sample_shows_no_secret_question(course, tmp_path):
    secret = {"secret.md": product_question(2, 2, "use: exam")}
    write_course(course, secret | blueprint("[[section]]\nids = 'secret'\npoints = 10"))
    assert "which a sample needs" in exam(course, tmp_path / "out", "--sample", status=1).output
    assert "answers to 0 of the 10" in exam(course, tmp_path / "out", "--versions", 1).output


@pytest.mark.parametrize(("failure", "status"), [(KeyboardInterrupt, 130), (OSError("full"), 1)])
def test_a_run_that_stops_leaves_no_paper(course, tmp_path, monkeypatch, failure, status):
    def fail(*_):
        raise failure

    monkeypatch.setattr("baitap.exporters.exam.files.write_key_workbook", fail)
    exam(course, tmp_path / "out", status=status)
    assert not (tmp_path / "out").exists()


def test_a_fault_in_a_late_version_leaves_no_paper(tmp_path):
    answer = "Number(a + b if a % 9 else Fraction(1, 3))"
    write_course(tmp_path, products(2) | sum_question(answer=answer) | blueprint(PLAN))
    output = exam(tmp_path, tmp_path / "out", "--versions", 200, "--seed", "s", status=1).output
    assert "tolerance 0 on a non-integer" in output
    assert "See: baitap show sum --variant" in output
    assert not (tmp_path / "out").exists()


def test_the_same_seed_gives_the_same_bytes_in_spawned_processes(course, tmp_path):
    exam(course, tmp_path / "one", "--seed", "s")
    flags = ["--course", course, "--out", tmp_path / "two", "--seed", "s", "--jobs", "2"]
    subprocess.run([sys.executable, "-c", SPAWNED, "exam", *flags], check=True, capture_output=True)
    assert files(tmp_path / "one") == files(tmp_path / "two")


def test_a_killed_run_leaves_nothing_after_the_next(course, tmp_path):
    flags = ["--course", course, "--out", tmp_path / "killed", "--jobs", "1"]
    subprocess.run([sys.executable, "-c", KILLED, "exam", *flags], check=False)
    assert list((tmp_path / "killed").rglob("solutions-*.pdf"))
    exam(course, tmp_path / "elsewhere/next", "--versions", 1)
    assert not [path for path in (tmp_path / "killed").rglob("*") if path.stat().st_size]


@pytest.mark.parametrize("out", [".", "anywhere/deep"])
def test_git_offers_no_file_of_an_exam(course, tmp_path, out):
    (repository := tmp_path / "repository").mkdir()
    (repository / "notes.txt").write_text("mine")
    git = ["git", "-C", repository]
    subprocess.run([*git, "init", "-q"], check=True)
    exam(course, repository / out, "--versions", 1)
    offered = subprocess.run([*git, "status", "-s", "-uall"], check=True, capture_output=True)
    assert offered.stdout == b"?? notes.txt\n"
    assert (repository / out / "teacher").stat().st_mode == repository.stat().st_mode


def test_no_exam_is_written_among_the_papers_of_another(course, tmp_path):
    exam(course, first := tmp_path / "first", "--versions", 1)
    (tmp_path / "link").symlink_to(first / "students")
    for out in first / "students/en/resit", tmp_path / "link/resit":
        assert "is for students" in exam(course, out, status=1).output
        assert not out.exists()


def test_a_resit_avoids_earlier_exams_as_far_as_the_course_allows(course, tmp_path):
    first, second, third = (tmp_path / name for name in "abc")
    exam(course, first, "--seed", "s")
    assert "Warning" not in exam(course, second, "--seed", "s", "--avoid", first).output
    assert not variants(first) & variants(second)
    result = exam(course, third, "--seed", "s", "--avoid", first, "--avoid", second)
    assert "nothing in the course can replace these of the earlier exam: product-" in result.output
    assert len(variants(third) - variants(first) - variants(second)) == 2
