import pytest

from tests.support import run, show


def test_a_new_course_gives_every_format_and_an_exam(tmp_path, monkeypatch):
    run("init", tmp_path / "Thống kê 1")
    monkeypatch.chdir(tmp_path / "Thống kê 1")
    run("new", "second")
    run("new", "3-độ-lệch", "--parametric", "--chapter=2")
    assert "4 questions" in run("check", "--jobs=1").output
    run("build", "--variants=2", "--jobs=1")
    run("exam", "--versions=1", "--out=exams/first")
    formats = ["anki", "html", "json", "moodle", "pdf", "qti"]
    folders = [tmp_path / "Thống kê 1/build" / f / code for f in formats for code in ("vi", "en")]
    assert all(any(folder.iterdir()) for folder in folders)
    assert {"exams/", "build/"} <= set((tmp_path / "Thống kê 1/.gitignore").read_text().split())
    variant = show("mean-speed", kilometres=90, minutes=80)
    assert variant["answers"][0]["value"] == 67.5


def test_a_third_language_needs_text_alone(tmp_path):
    run("init", tmp_path, "--lang=fr")
    catalogue = tmp_path / "bank/locales/fr.toml"
    french = catalogue.read_text("utf-8").replace('decimal_sign = "."', 'decimal_sign = ","')
    catalogue.write_text(french.replace('answer = "Answer"', 'answer = "Réponse"'), "utf-8")
    solution = show("mean-speed", "--course", tmp_path, kilometres=90, minutes=80)["solution"]
    assert "**Réponse** – Mean speed: 67,5" in solution
    run("build", "--course", tmp_path, "--out", tmp_path / "out", "--variants=1", "--jobs=1")
    assert (tmp_path / "out/html/fr/index.html").exists()


def test_untranslated_interface_text_is_reported(tmp_path):
    assert "fr.toml" in run("init", tmp_path, "--lang=fr").output
    catalogue = tmp_path / "bank/locales/fr.toml"
    copy = catalogue.read_text("utf-8")
    translated = copy.replace('"\n', '!"\n')
    for text, is_reported in ((copy, True), ('[term]\nhint = "Indice"', True), (translated, False)):
        catalogue.write_text(text, "utf-8")
        warnings = run("check", "--course", tmp_path).stderr
        assert ("of 'fr' will be in English" in warnings) == is_reported


def test_a_copy_of_the_built_in_course_has_its_own_id(tmp_path):
    run("init", tmp_path, "--from-built-in")
    assert show("kv-cache", "--course", tmp_path)["values"]["mha_bytes"] == 85899345920
    assert 'id = "deep-learning"' not in (tmp_path / "bank/course.toml").read_text("utf-8")


@pytest.mark.parametrize(
    "command", [["init", "."], ["new", "First-Question"], ["new", "mean_speed", "--parametric"]]
)
def test_nothing_is_overwritten(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    run("init", ".")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    assert "already" in run(*command, status=1).output
    assert {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()} == before


def test_new_needs_a_course_and_a_plain_id(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "not a course" in run("new", "q", status=2).output
    assert "cannot serve as an id" in run("new", "../q", status=2).output
