"""Progress through reloads, rebuilds, tabs and bad storage."""

import json
from pathlib import Path

from tests.exporters.html.quiz_course import BODIES, TRIP, build_site, question
from tests.samples import STATIC

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("denied", "SecurityError"); } })"""
FILL_STORAGE = """Storage.prototype.setItem = () => {
  throw new DOMException("full", "QuotaExceededError"); }"""


def test_progress_survives_a_reload_is_shared_by_languages_and_can_be_reset(student):
    student.open("q/capital").choose("Hanoi")
    student.open("q/truth").choose("False")
    student.open("q/trip").type("33.3")
    student.open("", "vi")
    assert student.text(".chapter .tally") == "Đã trả lời 2/3 Đã trả lời 0/4"
    assert student.states() == {"Capital": "right", "Truth": "wrong", "Trip": "started"}
    assert student.open("q/capital").text(".option[data-status=right]") == "Hanoi"
    student.page.evaluate("localStorage.setItem('baitap/1/test-2/place', '{}')")
    student.open().press("Reset progress")
    student.follow("Erase")
    assert student.reload().states() == {}
    assert student.page.evaluate("localStorage.getItem('baitap/1/test-2/place')") == "{}"


def test_only_a_first_unaided_answer_counts_as_right(student):
    student.open("q/capital").choose("Hue")
    student.choose("Hanoi")
    student.open("q/edge").press("Solution")
    student.type("0.3")
    student.open("q/truth").choose("True")
    student.choose("False")  # out of curiosity
    assert student.open().states() == {
        "Capital": "corrected",
        "Edge": "corrected",
        "Truth": "right",
    }


def test_retry_goes_through_the_missed_questions_with_new_numbers(student):
    student.open("q/capital").choose("Hue")
    student.open("q/truth").choose("True")
    student.open("q/trip").type("1")
    student.open().follow("Retry what I got wrong")
    assert student.page.locator(":checked").count() == 0
    student.choose("Hanoi")
    student.follow("Next")
    assert student.text("h1") == "Trip" and "100 km in 3" not in student.text()
    student.follow("Next")
    assert "Some still need another go" in student.text()
    assert student.open().states() == {"Capital": "right", "Truth": "right", "Trip": "wrong"}


def test_two_tabs_keep_each_others_work(new_student):
    first, second, contents = new_student(), new_student(), new_student()
    contents.open()
    first.open("q/trip")
    second.open("q/trip")
    first.type("33.3")
    second.type("3333.3", 1)
    contents.page.wait_for_selector("text=2/4 parts")
    assert first.reload().page.locator(".notice.right").count() == 2


def test_progress_survives_a_rebuild(new_student, tmp_path):
    student = new_student(build_site(tmp_path, "--variants=5", languages=["en"]).as_uri())
    student.open("q/capital").choose("Hanoi")
    student.open("q/truth").choose("False")
    student.open("q/edge").type("0.3")
    student.open("q/trip/5").type("1")
    student.open("test")
    student.follow("Start the test")
    changes = {
        "truth.md": None,
        "added.md": question(*BODIES["truth.md"], ["en"]),
        "capital.md": STATIC.replace("Capital", "Seat").replace("What is", "Name"),
        "bank/02-more/edge.md": question("", "Edge", "Type it.\n\n- [=] 7\n", ["en"]),
        "trip.py": TRIP.replace("200, 900", "1000, 2000"),
    }
    build_site(tmp_path, "--variants=2", languages=["en"], changes=changes)
    assert student.open().reload().states() == {"Seat": "right", "Edge": "right", "Trip": "wrong"}
    assert student.open("q/capital").text(".option[data-status=right]") == "Hanoi"
    for changed in ("q/edge", "q/trip/5"):  # old entries would be graded against a new key
        assert student.open(changed).page.input_value(".entry input >> nth=0") == ""
    assert "not in the course" in student.open("q/truth").text()
    assert student.open("test").text("h1") == "Question 1/5"


def test_progress_of_format_1_opens_whole(student):
    """The fixture is a browser's storage after some work on a site that baitap 0.1 built."""
    stored = json.loads(Path(__file__).with_name("progress-format-1.json").read_bytes())
    student.open().page.evaluate(
        "all => { for (const key in all) localStorage[key] = JSON.stringify(all[key]) }", stored
    )
    assert student.reload().states() == {"Edge": "right", "Trip": "wrong"}  # exercises only
    assert student.page.get_attribute("html", "data-theme") == "dark"
    student.page.get_by_label("Kind").select_option("")
    marks = {"Capital": "corrected", "Primes": "right", "Truth": "wrong"}
    assert student.states() == {**marks, "Edge": "right", "Trip": "wrong"}
    student.follow("Continue")
    assert "3 920 km in 8 hours" in student.text(".givens")
    assert student.entries() == ["48.2", "4820", "", ""]
    assert student.statuses() == ["wrong", "carried", "", "", "partial"]
    assert student.page.input_value("textarea") == "It stops on the way."
    assert "You gave yourself 2/3" in student.text()
    assert student.open("q/capital").ticked() == ["Hanoi"]
    assert student.open("q/primes").ticked() == ["Three", "Two"]
    assert student.open("test/result").text(".score") == "2/6"
    assert student.open("test/3").ticked() == ["False"]
    assert student.open().states() == {**marks, "Edge": "right", "Trip": "wrong"}


def test_blocked_or_full_storage_breaks_nothing(new_student):
    for script in (BLOCK_STORAGE, FILL_STORAGE):
        student = new_student()
        student.page.add_init_script(script)
        assert student.open("q/capital").choose("Hanoi") == "right"
        student.follow("Contents")
        assert student.states() == {"Capital": "right"}
        assert "not saving your progress" in student.text()
        student.press("Reset progress")
        student.follow("Erase")
        assert student.states() == {}
        student.follow("Mock test")
        student.follow("Start the test")
        assert student.text("h1") == "Question 1/6"


def test_damaged_storage_breaks_nothing(student):
    student.open("q/trip").type("1")
    key = "baitap/1/test/question/trip"
    work = json.loads(student.page.evaluate("key => localStorage[key]", key))["variants"]["0"]
    work["entries"] = {"length": {"text": [1], "point": 2}, "why": "x"}
    work["parts"]["constructor"]["basis"] = 7
    work["parts"]["why"] = {"draft": {}}
    odd = {"marks": [1], "variants": [work, 3], "work": 2, "times": "x", "scores": [{}], "ids": 1}
    odd |= {"latest": "x", "id": "trip", "index": -2.5, "kind": {}}
    odd |= {"items": [None, {"id": "trip", "index": "x"}], "started": 0, "deadline": 1}
    names = ["question/trip", "test", "place", "filters", "folded", "theme"]
    for damage in ("{", "null", "[1]", '"text"', json.dumps(odd)):
        student.page.evaluate(
            "([names, text]) => names.map((name) => localStorage[`baitap/1/test/${name}`] = text)",
            [names, damage],
        )
        student.open("")
        assert "Answered 0/7" in student.text()
        student.open("test")
        student.open("q/trip")
        assert student.type("33.3") == "right"
