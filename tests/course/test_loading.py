import json

import pytest

from baitap.course import BUILT_IN, load_course
from tests.samples import STATIC
from tests.support import built_in, run, write_course


def with_front(line):
    return f"---\n{line}\n---\n{STATIC}"


def with_settings(root, lines):
    with (root / "bank/course.toml").open("a", encoding="utf-8") as file:
        file.write(lines)
    return root


def test_a_command_finds_its_course_from_inside(tmp_path, monkeypatch):
    monkeypatch.chdir(write_course(tmp_path, {"q.md": STATIC}) / "bank/01-basics")
    assert "Hanoi" in run("show", "q").stdout


def test_drafts_and_retired_questions_are_listed_but_never_built(tmp_path, monkeypatch):
    files = {
        "good.md": with_front("gives_away: [old]"),
        "old.md": with_front("retired: true"),
        "rough.md": with_front("draft: two keys").replace("[x]", "[ ]"),
    }
    monkeypatch.chdir(write_course(tmp_path, files))
    checked = run("check")
    assert "1 draft is left out until you mend it: rough" in checked.stdout
    assert checked.stderr == ""
    rows = {line.split()[0]: line for line in run("list").stdout.splitlines()}
    assert "retired" in rows["old"]
    assert "draft" in rows["rough"]
    run("build", "--format=json")
    bank = json.loads((tmp_path / "build/json/en/bank.json").read_text("utf-8"))
    assert [question["id"] for question in bank["questions"]] == ["good"]
    assert "is retired" in run("build", "--only=old", status=2).stderr
    assert "Hanoi" in run("show", "old").stdout


def test_deleting_a_question_breaks_no_other(tmp_path):
    files = {"q.md": with_front("gives_away: [gone]"), "gone.canonical.toml": "[inputs]\n"}
    result = run("check", "--course", write_course(tmp_path, files))
    assert "q.md:2: no question 'gone'" in result.stderr
    assert "no question has these canonical answers" in result.stderr


def test_a_course_extends_the_built_in_one(tmp_path):
    root = write_course(tmp_path, {"mine.md": STATIC, "bank/06-more/rms-norm.md": STATIC})
    course = load_course(with_settings(root, 'extends = "built-in"\nwithout = ["decoding"]\n'))
    assert set(course.questions) == {*built_in().questions, "mine"} - {"decoding"}
    assert course.questions["kv-cache"].root == BUILT_IN
    assert course.questions["rms-norm"].root == root
    assert course.info.chapters[1] == {"en": "Model families"}
    run("check", "--course", root, "--only=kv-cache,mine", "--variants=1", "--jobs=1")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ('levels = ["recall", "apply"]\n', "q.md:2: course.toml has no level 'aply'"),
        ('extends = "built-in"\nwithout = ["decodin"]\n', "Did you mean 'decoding'"),
        ('[macros]\nR = "\\bf R"\n', "course.toml:6: the macro 'R' has lost a backslash"),
        ('extends = "builtin"\n', "Did you mean 'built-in'"),
    ],
)
def test_a_setting_is_checked(tmp_path, settings, message):
    root = with_settings(write_course(tmp_path, {"q.md": with_front("level: aply")}), settings)
    assert message in run("check", "--course", root, "--only=q", status=1).stderr


def test_a_source_dropped_into_the_bank_is_pointed_out(tmp_path):
    sources = {"đề 1.docx": b"PK", "bank/old.tex": "x", "quiz.xml": "<quiz/>", "~$ề 1.docx": b""}
    attached = {"q.md": STATIC.replace("?", "? See data.txt."), "data.txt": "1"}
    course = load_course(write_course(tmp_path, sources | attached))
    assert {warning.path.name for warning in course.warnings} == {
        "đề 1.docx",
        "old.tex",
        "quiz.xml",
    }
    assert "baitap import" in course.warnings[0].fix
