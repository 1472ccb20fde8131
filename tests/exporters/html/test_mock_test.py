"""The timed mock test."""

from tests.exporters.html.quiz_course import build_site


def test_a_test_is_scored_by_chapter_and_feeds_the_retry_list(student):
    student.start_test()  # all but the essay: capital, primes, truth, edge, wide, trip
    student.pick("Hanoi")
    assert not any(word in student.text() for word in ("Correct", "Check", "Solution"))
    student.open("test/3")
    student.pick("False")
    student.open("test/6")
    assert "Why is it a mean" not in student.text() and "Hint" not in student.text()
    student.page.fill(".entry input >> nth=0", "2")
    student.page.fill(".entry input >> nth=1", "200")  # carried: one of three parts
    student.open("test/4")
    student.page.fill(".entry input", "0,3")
    student.reload().press("Hand in")
    assert "answered 4/6" in student.text("dialog")
    student.follow("Hand in")
    assert student.text(".score") == "2.33/6"
    assert student.text(".chapter .tally") == "Score 1/3 Score 1.33/3"
    student.follow("Capital")
    assert "It is Hanoi." in student.text(".solution")
    assert student.page.locator("input:enabled").count() == 0
    marks = {"Capital": "right", "Truth": "wrong", "Trip": "wrong", "Edge": "right"}
    assert student.open().states() == marks
    student.open("q/truth").choose("True")
    student.open("test/result")
    assert student.open().states()["Truth"] == "right"


def test_the_clock_runs_through_a_reload_and_hands_in(student):
    student.page.clock.install()
    student.start_test(minutes=30)
    student.pick("Hanoi")
    student.page.clock.fast_forward("10:00")
    assert student.reload().text("[role=timer]")[:2] in {"19", "20"}
    student.go(lambda: student.page.clock.fast_forward("20:01"))
    assert student.text(".score") == "1/6"
    assert "Time ran out after 30:00" in student.text()


def test_an_unclear_entry_gets_the_benefit_of_the_doubt(new_student, tmp_path):
    slip = "# en: Slip\n\nType it.\n\n- [=] 1024\n- [ ] 1.024\n  > In thousands.\n"
    site = build_site(tmp_path, "--only=slip", languages=["en"], changes={"slip.md": slip})
    student = new_student(site.as_uri())
    assert student.open("q/slip").type("1.024") == "unclear"
    student.start_test()
    student.page.fill(".entry input", "1.024")
    student.hand_in()
    assert student.text(".score") == "1/1"


def test_a_short_test_draws_on_every_chosen_chapter(student):
    student.start_test(count=2)
    student.hand_in()
    assert student.text(".chapter .tally") == "Score 0/1 Score 0/1"
    student.follow("New test")
    student.page.get_by_label("Chapter 1").uncheck()
    student.page.get_by_label("Kind").select_option("exercise")
    assert student.page.input_value("[name=count]") == "2"
    student.page.get_by_label("Chapter 2").uncheck()
    assert student.page.get_by_role("button", name="Start the test").is_disabled()
