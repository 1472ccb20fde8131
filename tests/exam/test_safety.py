"""Secret seeds, exams that are never overwritten, reprints and resits."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from baitap.pipeline.formats import load_format
from tests.exam.exam_reading import (
    blueprint,
    exam,
    files,
    pages,
    product_question,
    products,
    record,
    text,
)
from tests.samples import sum_question
from tests.support import run, write_course

PLAN = """
versions = 2
[[section]]
kind = "choice"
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


@pytest.fixture
def course(tmp_path):
    sums = sum_question("rng.integer(3, 12), rng.integer(13, 18)")
    return write_course(tmp_path / "course", products(4) | sums | blueprint(PLAN))


def variants(out):
    return {q["variant"][-4:] for version in record(out)["versions"] for q in version["questions"]}


def test_each_run_has_a_fresh_secret_seed_and_a_new_folder(course, tmp_path, monkeypatch):
    monkeypatch.chdir(course)
    outputs = [run("exam", "--jobs", 1, "--versions", 1).output for _ in range(2)]
    seeds = {record(folder)["exam"]["seed"] for folder in Path("exams").glob("*-final*")}
    assert len(seeds) == 2
    assert all(len(seed) >= 32 and seed not in "".join(outputs) for seed in seeds)
    assert "can already see 2 of the 3 questions" in outputs[0]
    assert "*" in Path("exams/.gitignore").read_text().split()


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
    assert now["students/en/paper-101.pdf"] == first["students/en/paper-101.pdf"]
    assert now["teacher/notes.txt"] == b"mine"


def test_a_sample_shows_no_secret_question(course, tmp_path):
    secret = {"secret.md": product_question(2, 2, "use: exam")}
    write_course(course, secret | blueprint("[[section]]\nids = 'secret'\npoints = 10"))
    assert "as a sample needs" in exam(course, tmp_path / "out", "--sample", status=1).output
    assert "see 0 of the 1" in exam(course, tmp_path / "out", "--versions", 1).output


@pytest.mark.parametrize(("failure", "status"), [(KeyboardInterrupt, 130), (OSError("full"), 1)])
def test_a_run_that_stops_leaves_no_paper(course, tmp_path, monkeypatch, failure, status):
    def fail(*_):
        raise failure

    monkeypatch.setattr(load_format("exam"), "write_keys", fail)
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


def test_a_reprint_needs_only_the_record(course, tmp_path):
    exam(course, tmp_path / "out")
    kept = shutil.copy(tmp_path / "out/teacher/record.json", tmp_path / "kept.json")
    shutil.rmtree(course)
    run("exam", "--reprint", kept, "--out", tmp_path / "again", "--jobs", 1)
    assert files(tmp_path / "again") == files(tmp_path / "out")
    assert "--seed" in run("exam", "--reprint", kept, "--seed", "s", status=2).output
    assert "no language" in run("exam", "--reprint", kept, "--lang", "vi", status=2).output


def test_a_record_of_format_1_still_prints(tmp_path):
    """Never rewrite this fixture: lecturers hold records like it."""
    path = Path(__file__).with_name("record-format-1.json")
    run("exam", "--reprint", path, "--out", tmp_path, "--jobs", 1)
    paper = text(tmp_path / "students/vi/paper-101.pdf")
    for words in "TRƯỜNG ĐẠI HỌC MẪU", "A. 7 B. 9 C. 2 D. 10 E. 8", "201 + 31,2", "Giá trị 1 2,5":
        assert words in paper
    key = text(tmp_path / "teacher/vi/key.pdf")
    assert "101 AC A C 102 AB A B" in key
    assert "101 4a) B; 4b) 2,5 =1+1; 5) 513 kg" in key
    assert "Đọc đúng bảng" in text(tmp_path / "teacher/vi/solutions-102.pdf")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda data: data[:-200], "cut short"),
        (lambda data: b"%PDF\xff\n", "not an exam's record"),
        (lambda data: json.dumps(json.loads(data), indent=1).encode(), "reformatted"),
        (lambda data: data.replace(b'"101"', b'"../101"'), "not an exam's record"),
        (lambda data: data.replace(b'"format_version": 1', b'"format_version": 2'), "Upgrade"),
    ],
)
def test_a_damaged_record_is_refused(tmp_path, damage, words):
    path = tmp_path / "record.json"
    path.write_bytes(damage(Path(__file__).with_name("record-format-1.json").read_bytes()))
    assert words in run("exam", "--reprint", path, "--out", tmp_path / "out", status=1).output
    assert not (tmp_path / "out").exists()


def test_a_resit_avoids_earlier_exams_as_far_as_the_course_allows(course, tmp_path):
    first, second, third = (tmp_path / name for name in "abc")
    exam(course, first, "--seed", "s")
    assert "Warning" not in exam(course, second, "--seed", "s", "--avoid", first).output
    assert not variants(first) & variants(second)
    result = exam(course, third, "--seed", "s", "--avoid", first, "--avoid", second)
    assert "nothing in the course can replace these of the earlier exam: product-" in result.output
    assert len(variants(third) - variants(first) - variants(second)) == 2
