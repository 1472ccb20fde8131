import multiprocessing
import threading
from contextlib import contextmanager
from urllib.request import ProxyHandler, build_opener

import pytest

from baitap import time_limit
from baitap.web import preview_worker
from baitap.web.preview import preview_routes
from baitap.web.server import LocalServer
from tests.samples import STATIC, sum_question
from tests.support import show, write_course

LANGUAGES = ["vi", "en"]


@contextmanager
def previewing(root):
    with preview_routes(root) as routes, LocalServer(routes) as server:
        server.root = root
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        try:
            yield server
        finally:
            server.shutdown()


@pytest.fixture
def server(tmp_path):
    root = write_course(tmp_path, sum_question(languages=LANGUAGES), LANGUAGES)
    with previewing(root) as running:
        yield running


def test_a_lecturer_edits_and_watches(server, browser):
    from playwright.sync_api import expect

    second = show("sum", "--course", server.root, "--variant=2")["inputs"]
    with browser.new_page() as page:
        page.goto(server.address)
        page.get_by_text("Next variant").click()
        expect(page.locator("article")).to_contain_text([f"{second['a']} plus {second['b']}?"] * 2)
        left, right = (column.bounding_box() for column in page.locator("article").all())
        assert left["y"] == right["y"]
        write_course(
            server.root, sum_question(answer="Number(a / 0)", languages=LANGUAGES), LANGUAGES
        )
        expect(page.get_by_role("alert")).to_contain_text("sums.py:17", timeout=20_000)
        write_course(
            server.root, sum_question(answer="Number(777)", languages=LANGUAGES), LANGUAGES
        )
        expect(page.locator(".key").first).to_contain_text("Sum: 777", timeout=20_000)
        expect(page.get_by_role("alert")).to_have_count(0)


def test_the_list_marks_questions_follows_a_rename_and_misses_its_server(tmp_path, browser):
    from playwright.sync_api import expect

    files = {
        "good.md": STATIC,
        "keyless.md": STATIC.replace("[x]", "[ ]"),
        "old.md": f"---\nretired: true\n---\n{STATIC}",
        "rough.md": f"---\ndraft: no source yet\n---\n{STATIC}",
    }
    chapter = write_course(tmp_path, files) / "bank/01-basics"
    with browser.new_page() as page:
        with previewing(tmp_path) as server:
            page.goto(f"{server.address}?id=rough")
            expect(page.get_by_role("status")).to_contain_text("draft: no source yet")
            page.get_by_role("link", name="good").click()
            for name, mark in {"keyless": "broken", "old": "retired", "rough": "draft"}.items():
                expect(page.locator(f"[data-mark={mark}]")).to_have_text([name], timeout=20_000)
            (chapter / "keyless.md").write_text(STATIC)
            expect(page.locator("[data-mark=broken]")).to_have_count(0, timeout=20_000)
            (chapter / "good.md").rename(chapter / "better.md")
            expect(page.locator("[aria-current]")).to_have_text("better", timeout=20_000)
            expect(page.get_by_role("alert")).to_have_count(0)
        expect(page.get_by_role("alert")).to_contain_text("baitap has stopped")


@pytest.mark.skipif(multiprocessing.get_start_method() != "fork", reason="patches its workers")
@pytest.mark.parametrize("draw", ["max(iter(lambda: 1, 0)), 1", "sum(range(10**15)), 1"])
def test_an_endless_generator_is_shown_and_the_preview_goes_on(tmp_path, monkeypatch, draw):
    monkeypatch.setattr(time_limit, "MAX_COMPUTING_SECONDS", 0.4)
    root = write_course(tmp_path / "khoá học", {**sum_question(draw=draw), "capital.md": STATIC})
    fetch = build_opener(ProxyHandler({})).open
    with previewing(root) as server:
        assert (
            "khoá học/generators/sums.py:12: " in fetch(f"{server.address}?id=sum").read().decode()
        )
        assert "Hanoi" in fetch(f"{server.address}?id=capital").read().decode()


KINDS = {
    "cluster": ("- [T] sun\n- [F] moon\n  > a satellite\n- [T] Vega\n- [T] Sirius", "a satellite"),
    "matching": ("- [match] cat -> mèo\n- [match] dog -> chó\n- [match] -> gà", "gà"),
    "ordering": ("- [order] egg\n- [order] larva\n- [order] moth", "larva"),
    "text": ('- [=] "Hanoi", "Hà Nội"\n- [ ] "Huế"\n  > the old one', "the old one"),
    "formula": ("- [=] $3x^2$\n- [ ] $x^2$ {50%}", "50%"),
    "matrix": ("- [=] $(17; 23; 31)$", "23"),
    "open": ("## Rubric\n\n- names both causes", "names both causes"),
}


def test_every_kind_of_answer_is_shown(tmp_path):
    files = {
        f"{kind}.md": f"# en: Q\n\nWhat of $x$?\n\n{text}\n" for kind, (text, _) in KINDS.items()
    }
    root = write_course(tmp_path, files)
    for kind, (_, expected) in KINDS.items():
        shown = preview_worker.show(root, preview_worker.Wanted(0, kind, None))
        assert not shown.problems
        assert expected in shown.html
