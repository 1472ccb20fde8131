import pytest

from baitap.course import load_course
from baitap.pipeline.published import published_ids, students_folder
from tests.pipeline.building import build, contents, variants_in
from tests.samples import STATIC, sum_question
from tests.support import run, write_course

BOTH = ["vi", "en"]
CAPITAL = STATIC.replace("# en", "# vi") + "\n" + STATIC
LATER = "bank/02-later/capital.md"


@pytest.fixture
def root(tmp_path):
    return write_course(tmp_path, {**sum_question(languages=BOTH), LATER: CAPITAL}, BOTH)


def test_one_question_in_one_language_changes_nothing_else(root, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    formats = "--format=json,html,anki,moodle,qti"
    build(root, formats, "--variants=3")
    before = contents(root / "out")
    result = build(root, formats, "--lang=en", "--only=capital")
    assert contents(root / "out") == before
    assert "holds other questions too" in result.stdout
    assert result.stderr == ""


def test_an_edit_arrives_and_the_language_left_behind_is_named(root):
    build(root, "--format=json", "--variants=3")
    before = variants_in(root / "out/json/en/bank.json")
    write_course(root, {LATER: CAPITAL.replace("Da Nang", "Can Tho")}, BOTH)
    result = build(root, "--format=json", "--lang=en", "--only=capital", "--variants=1")
    assert b"Can Tho" in contents(root / "out")["json/en/bank.json"]
    assert variants_in(root / "out/json/en/bank.json") == before
    assert "json/vi: not rebuilt, so with an older text of capital" in result.stderr


def test_a_withdrawn_question_is_not_left_behind_in_silence(root):
    build(root, "--format=json,anki", "--variants=1")
    write_course(root, {LATER: f"---\nuse: [exam]\n---\n{CAPITAL}"}, BOTH)
    warnings = build(root, "--format=json", "--only=sum").stderr
    assert "no longer gives them out: capital" in warnings
    assert "anki/en, anki/vi: not rebuilt, and still giving out capital" in warnings


def test_chapters_are_given_out_week_by_week(root):
    bank = root / "out/json/vi/bank.json"
    build(root, "--format=json", "--chapters=1", "--variants=2")
    assert list(variants_in(bank)) == ["sum"]
    build(root, "--format=json", "--chapters=2")
    assert [len(ids) for ids in variants_in(bank).values()] == [2, 1]
    build(root, "--format=json", "--chapters=2", "--replace")
    assert list(variants_in(bank)) == ["capital"]


def test_another_seed_does_not_redraw_the_other_questions(root):
    build(root, "--format=json", "--variants=2")
    before = contents(root / "out")
    result = build(root, "--format=json", "--only=capital", "--seed=other", status=1)
    assert "another seed" in result.stderr
    assert contents(root / "out") == before


def test_stale_files_go_and_other_peoples_stay(root):
    build(root, "--format=json,anki", "--variants=1")
    (root / "out/json/en/notes.txt").write_text("mine")
    write_course(root, {}, ["vi"])
    build(root, "--format=json")
    assert {name for name in contents(root / "out") if not name.startswith(".")} == {
        "json/en/notes.txt",
        "json/vi/bank.json",
        "anki/en/test-en.apkg",
        "anki/vi/test-vi.apkg",
    }


def test_a_question_is_public_while_any_build_holds_it(root):
    build(root, "--format=moodle", "--variants=1")
    assert published_ids(load_course(root)) == set()
    build(root, "--format=json", "--chapters=2")
    (root / LATER).unlink()
    write_course(root, {"secret.md": f"---\nuse: [exam]\n---\n{CAPITAL}"}, BOTH)
    assert published_ids(load_course(root)) == {"secret"}
    build(root, "--format=json", "--lang=en")
    assert published_ids(load_course(root)) == {"secret", "sum"}
    build(root, "--format=json")
    assert published_ids(load_course(root)) == {"sum"}


def test_folders_for_students_are_known_through_links(root):
    (root / "site").mkdir()
    (root / "out").mkdir()
    (root / "out/json").symlink_to(root / "site")
    build(root, "--format=json,moodle", "--variants=1")
    assert students_folder(root / "site/exam") == root / "out/json"
    assert students_folder(root / "out/json/vi/exam") == root / "out/json"
    assert students_folder(root / "out/moodle/exam") is None
    assert students_folder(root / "exams") is None


def test_graded_quizzes_are_not_written_where_students_look(root):
    build(root, "--format=json", "--variants=1")
    flags = ["--course", root, "--format=moodle", "--out", root / "out/json/lms"]
    assert "is for students" in run("build", *flags, status=2).stderr


def test_the_front_page_leads_to_every_language_that_stands(root):
    build(root, "--format=html", "--lang=vi", "--variants=1")
    build(root, "--format=html", "--lang=en", "--variants=1")
    page = (root / "out/html/index.html").read_text("utf-8")
    assert "vi/index.html" in page
    assert "en/index.html" in page


def test_a_change_to_a_generators_helper_outdates_its_question(root):
    generator = "from .helper import K\n" + sum_question()["sums.py"]
    write_course(root, {"sums.py": generator, "helper.py": "K = 1"}, BOTH)
    build(root, "--format=json", "--variants=1")
    write_course(root, {"helper.py": "K = 2"}, BOTH)
    assert "older text of sum" in build(root, "--format=json", "--lang=vi", "--variants=1").stderr
