import threading

import pytest
from PIL import Image

from baitap.marking.sheets.review import Review
from baitap.marking.sheets.store import ScanStore
from baitap.web.review import review_server
from tests.marking.sheets.papers import ANSWERS, SHEET, filled, painted

STUDENTS = {"X2074": "Lê <b>An</b>", "b-2001": "Trần Bình"}


@pytest.fixture
def store(tmp_path):
    unclear = painted(painted(filled(), "choices.1", "C", 170), "clusters.2", "T", 215, line=1)
    unclear.save(tmp_path / "1.jpg")
    filled(student="B_001").rotate(180).save(tmp_path / "2.jpg")
    Image.new("L", (600, 800), 255).save(tmp_path / "3 <i>.jpg")
    store = ScanStore(tmp_path / "marking")
    list(store.add(sorted(tmp_path.glob("*.jpg")), SHEET, jobs=1))
    return store


@pytest.fixture
def tab(browser, store):
    with review_server(Review(store, SHEET, STUDENTS, ["101", "102"])) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.02])
        thread.start()
        with browser.new_page() as tab:
            errors = []
            tab.on("pageerror", lambda error: errors.append(error))
            tab.goto(server.address)
            tab.serving = thread
            yield tab
        server.shutdown()
        assert not errors


def press(tab, key):
    with tab.expect_navigation():
        tab.keyboard.press(key)


def click(tab, selector):
    with tab.expect_navigation():
        tab.click(selector)


def test_one_key_settles_each_doubt_and_the_worst_comes_first(tab, store):
    assert tab.inner_text("h1") == "Student 3 doubts are open"
    assert tab.inner_text("[aria-keyshortcuts='2']") == "2 b-2001 Trần Bình"
    assert "Keep" not in tab.inner_text("main")  # an id with a gap cannot be right
    press(tab, "2")
    assert store.pages()[1].fields["student"] == "b-2001"
    assert tab.inner_text("h1").startswith("Part 1, question 1")
    assert "Lê <b>An</b>" in tab.inner_text("main")
    picture = tab.request.get(tab.url.split("/?")[0] + tab.get_attribute(".crop image", "href"))
    assert picture.body().startswith(b"\xff\xd8")
    press(tab, "c")
    assert tab.inner_text("[aria-keyshortcuts='2']") == "2 FTTT"
    press(tab, "2")
    assert tab.inner_text("h1") == "No doubts are open"
    assert "3 <i>.jpg, page 1: refused. The page is blank." in tab.inner_text("main")
    assert store.pages()[0].fields == ANSWERS | {"choices.1": "C", "clusters.2": "FTTT"}
    press(tab, "Backspace")
    assert [doubt.field for doubt in store.pages()[0].doubts] == ["clusters.2"]


def test_a_doubt_can_be_skipped_and_an_answer_typed(tab, store):
    press(tab, "ArrowRight")
    tab.keyboard.type("/ax")
    press(tab, "Enter")
    assert "letters ABCD" in tab.inner_text("[role=alert]:visible")
    assert not store.decisions()
    tab.keyboard.type("/da")
    press(tab, "Enter")
    assert store.pages()[0].fields["choices.1"] == "AD"


def test_any_sheet_shows_its_reading_and_can_be_changed_assigned_or_discarded(tab, store):
    click(tab, "text=All pages")
    press(tab, "ArrowRight")
    assert tab.locator("circle.marked").count() == 4 + 3 + 6 + 7 + 6
    tab.fill("[list=students]", "B2001")
    click(tab, "text=Assign")
    assert "Trần Bình" in tab.inner_text("nav [aria-current]")
    click(tab, "a[href$='choices.6'] circle >> nth=0")
    press(tab, "0")
    assert store.pages()[1].fields == ANSWERS | {"student": "b-2001", "choices.6": ""}
    click(tab, "text=Discard this page")
    assert len(store.pages()) == 2
    click(tab, "text=Count this page again")
    assert len(store.pages()) == 3
    click(tab, "text=Finish")
    tab.serving.join(5)
    assert not tab.serving.is_alive()
