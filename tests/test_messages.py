"""Every message has its Vietnamese, and the lecturer gets the language that they expect."""

import ctypes
import json
import os
import re
import subprocess
import sys
import unicodedata
from string import Formatter
from types import SimpleNamespace

import pytest

from baitap.messages import choose_language, current_language
from tests import catalogue
from tests.support import run, write_course

VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
AS_TYPED = re.compile(r"(?<![\w-])--[a-z][a-z-]*|\b[\w-]+\.(?:toml|pdf|xlsx|json|csv|md)\b")
QUESTION = "# en: Sum\n\nWhat is 1 + 1?\n\n- [x] 2\n- [ ] 3\n- [ ] 4\n"


@pytest.fixture(scope="module")
def uses():
    return list(catalogue.find_uses())


@pytest.fixture(scope="module")
def in_use(uses):
    return catalogue.merged(uses, catalogue.read_catalogue())


@pytest.fixture(scope="module")
def translated(in_use):
    """Each message's English (the plural, if it has one), its Vietnamese, and its first file."""
    return [
        (m.id[-1] if m.pluralizable else m.id, catalogue.translation(m), m.locations[0][0])
        for m in in_use
        if m.id and catalogue.translation(m)
    ]


def fields(text):
    return {part[1:] for part in Formatter().parse(text) if part[1] is not None}


def test_every_message_is_a_literal(uses):
    assert [f"{use.file}:{use.line}" for use in uses if None in use.forms] == []


def test_a_message_that_is_not_a_literal_is_noticed():
    python = 'from baitap.messages import tr\ntr(f"{a}")\ntr("b" + c)\ntr("d" "e")'
    assert [u.forms for u in catalogue.in_python(python, "")] == [(None,), (None,), ("de",)]
    page = '{{ tr(a) }} {{ tr_count("b", "c", 2) }}'
    assert [u.forms for u in catalogue.in_template(page, "")] == [(None,), ("b", "c")]


def test_every_message_is_translated(in_use):
    missing = [m.id for m in in_use if m.id and not catalogue.translation(m)]
    assert missing == [], "Run `nox -s translate`, fill in baitap.po, and run it again."


def test_no_message_is_obsolete(in_use):
    assert [m.id for m in catalogue.read_catalogue() if m.id and m.id not in in_use] == []


def test_the_compiled_catalogue_is_fresh(in_use):
    is_fresh = catalogue.MO.read_bytes() == catalogue.as_mo(in_use)
    assert is_fresh, "Run `nox -s translate`."


def test_translations_keep_the_fields(translated):
    ours = [(en, vi) for en, vi, file in translated if file != catalogue.CLICK]
    assert [en for en, vi in ours if fields(en) != fields(vi)] == []
    # click fills some fields with English words, so a translation may leave those out.
    assert [en for en, vi, _ in translated if not fields(vi) <= fields(en)] == []


def test_a_plural_has_the_fields_of_its_singular(uses):
    counted = [use.forms for use in uses if len(use.forms) > 1 and use.file != catalogue.CLICK]
    assert [one for one, many in counted if fields(one) != fields(many)] == []


def test_translations_keep_flags_and_file_names(translated):
    assert [
        en for en, vi, _ in translated if {*AS_TYPED.findall(en)} - {*AS_TYPED.findall(vi)}
    ] == []
    assert [vi for _, vi, _ in translated if not unicodedata.is_normalized("NFC", vi)] == []


@pytest.mark.parametrize("path", catalogue.source_files("web/*.html"), ids=lambda path: path.name)
def test_a_local_page_has_no_words_of_its_own(path):
    markup = re.sub(r"(?s){{.*?}}|{%.*?%}|{#.*?#}|<kbd>.*?</kbd>", "", path.read_text("utf-8"))
    spoken = re.findall(r'\b(?:alt|title|placeholder|aria-label)="([^"]*)"', markup)
    shown = " ".join([re.sub(r"<[^>]*>|&\w+;", " ", markup), *spoken])
    assert set(re.findall(r"[A-Za-z]{2,}", shown)) <= {"baitap"}


@pytest.mark.parametrize("path", catalogue.source_files("web/*.js"), ids=lambda path: path.name)
def test_a_local_script_takes_its_words_from_the_page(path):
    says = r"""(?:\b(?:alert|confirm|prompt|append)\(|(?:Text|textContent|HTML|title) \+?= )["'`]"""
    assert re.findall(says, path.read_text("utf-8")) == []


@pytest.fixture
def system(monkeypatch):
    def set_variables(**variables):
        for name in VARIABLES:
            monkeypatch.delenv(name, raising=False)
        for name, value in variables.items():
            monkeypatch.setenv(name, value)

    yield set_variables
    choose_language(None)


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"LANG": "vi_VN.UTF-8"}, "vi"),
        ({"LANG": "vi_VN", "LC_MESSAGES": "en_GB"}, "en"),
        ({"LC_MESSAGES": "en_GB", "LC_ALL": "vi_VN"}, "vi"),
        ({"LANGUAGE": "fr:vi:en", "LANG": "en_US.UTF-8"}, "vi"),
        ({"LANGUAGE": "en:vi"}, "en"),
        ({"LANGUAGE": "", "LANG": "vi-VN"}, "vi"),
        ({"LANG": "fr_FR"}, "en"),
        ({"LANG": "C"}, "en"),
    ],
)
def test_the_language_follows_the_system(system, variables, expected):
    system(**variables)
    assert current_language() == expected


@pytest.mark.parametrize(("identifier", "expected"), [(0x042A, "vi"), (0x0409, "en"), (0, "en")])
def test_windows_tells_its_interface_language(system, monkeypatch, identifier, expected):
    system()
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    with monkeypatch.context() as windows:
        windows.setattr("baitap.messages.sys", SimpleNamespace(platform="win32"))
        windows.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)
        assert current_language() == expected


def test_the_setting_overrides_the_system_until_it_is_undone(system):
    system(LANGUAGE="en")
    assert "Trên máy này, baitap dùng tiếng Việt" in run("language", "VI").output
    assert current_language() == "vi"
    assert "follows this computer's language" in run("language", "system").output
    system(LANGUAGE="vi")
    assert "speaks English" in run("language", "en").output


def in_a_new_process(*arguments):
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ.copy())
    return done.stdout + done.stderr


def test_click_speaks_vietnamese_too(system):
    choose_language("vi")
    said = in_a_new_process("-m", "baitap", "build", "--variants", "0")
    assert "Cách dùng: baitap build" in said
    assert "Lỗi: Giá trị của '--variants' không hợp lệ: 0 không nằm trong khoảng" in said


def test_a_mistyped_command_gets_advice(system):
    choose_language("vi")
    assert "Có phải bạn muốn viết 'build'?" in run("bild", status=2).output


def test_the_api_and_fresh_workers_follow_the_setting(system, tmp_path):
    choose_language("vi")
    write_course(tmp_path, {"a.md": QUESTION, "b.md": QUESTION.replace("[x]", "[ ]")})
    script = (
        "import multiprocessing, pathlib, sys; from baitap import api;"
        "multiprocessing.set_start_method('spawn');"
        "print(ascii(api.check(pathlib.Path(sys.argv[1]), jobs=2).problems[0].cause))"
    )
    assert ascii("Không có phương án đúng.")[1:-1] in in_a_new_process("-c", script, tmp_path)


def test_what_is_built_does_not_change_with_the_language(system, tmp_path):
    course, results = write_course(tmp_path / "course", {"a.md": QUESTION}), []
    for code in ("en", "vi"):
        choose_language(code)
        out = tmp_path / code
        formats = "--format=html,json,moodle,qti"
        run("build", "--course", course, "--out", out, formats, "--seed=s", "--jobs=1")
        files = {p.relative_to(out): p.read_bytes() for p in out.glob("*/**/*") if p.is_file()}
        results.append((files, json.loads(run("show", "a", "--course", course, "--json").stdout)))
    assert results[0][0]
    assert results[0] == results[1]
