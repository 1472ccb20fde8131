"""A student's work stays, and the stored marks agree with what the page shows."""

from tests.exporters.html.quiz_course import BODIES, build_site, question


def test_each_variant_keeps_its_work_and_a_question_reopens_where_it_was_left(student):
    student.open("q/trip").type("33.3")
    student.follow("New numbers")
    numbers = student.text(".givens")
    student.type("7")
    student.page.fill("textarea", "A draft.")
    student.follow("Contents")
    student.follow("Trip")
    assert (student.text(".givens"), student.entries()[0]) == (numbers, "7")
    student.follow("Previous question")
    student.follow("Next")
    assert student.page.input_value("textarea") == "A draft."
    student.go(lambda: student.page.get_by_label("Number sets").select_option("0"))
    assert (student.entries()[0], student.statuses()[0]) == ("33.3", "right")
    student.type("1", 1)
    student.go(student.page.go_back)
    assert (student.text(".givens"), student.entries()) == (numbers, ["7", "", "", ""])


def test_start_over_can_be_undone_even_after_more_typing(student):
    student.open("q/edge").type("0.3")
    for _ in range(2):
        student.follow("Start over")
    assert student.entries() == [""]
    student.type("5")
    student.reload().follow("Undo")
    assert (student.entries(), student.statuses()) == (["0.3"], ["right"])


def test_a_checked_entry_keeps_its_reading_in_the_other_language(new_student, tmp_path):
    body = "Type it.\n\n- [=] 2.1090 ± 0.0005\n- [ ] 2109\n  > Too large.\n"
    changes = {"size.md": question("", "Size", body, ["en", "vi"])}
    student = new_student(build_site(tmp_path, "--only=size", changes=changes).as_uri())
    assert student.open("q/size", "vi").type("2,109") == "right"
    student.follow("English")
    assert (student.statuses(), student.text(".reading")) == (["right"], "Read as 2.109")


def test_a_carried_mark_and_its_verdict_change_together(student):
    def mark_of_b():
        stored = student.page.evaluate("JSON.parse(localStorage['baitap/1/test/question/trip'])")
        return stored["marks"]["far"]

    student.open("q/trip")
    assert "Builds on part a" in student.text(".part >> nth=1")
    assert (student.type("4820", 1), mark_of_b()) == ("wrong", "wrong")
    student.type("48.2")
    assert (student.statuses()[1], mark_of_b()) == ("carried", "right")
    student.type("33.3")
    assert (student.reload().statuses()[:2], mark_of_b()) == (["right", "carried"], "right")
    assert (student.type("4820", 1), mark_of_b()) == ("wrong", "wrong")


def test_a_test_that_runs_out_elsewhere_counts_as_of_its_end(student):
    student.page.clock.install()
    student.start_test(minutes=5)
    student.pick("Hue")
    student.open("test/3").pick("False")
    student.open("q/capital")
    student.page.clock.fast_forward("06:00")
    assert student.choose("Hanoi") == "right"
    assert student.open().states() == {"Capital": "right", "Truth": "wrong"}
    assert student.open("test/result").text(".score") == "0/6"
    assert student.open().states() == {"Capital": "right", "Truth": "wrong"}


def test_a_rebuild_moves_no_tick_and_changes_no_score(new_student, tmp_path):
    student = new_student(build_site(tmp_path, "--variants=1").as_uri())
    student.open("q/primes").choose("Two", "Nine")
    student.start_test()
    student.pick("Hanoi")
    student.open("test/3").pick("True")
    student.open("test/4").page.fill(".entry input", "0.3")
    student.hand_in()
    front, title, primes = BODIES["primes.md"]
    swapped = primes.replace("- [x] Two", "- [ ] Nine").replace(
        "Nine\n- [ ] S", "Six\n- [x] Two\n- [ ] S"
    )
    changes = {
        "primes.md": question(front, title, swapped, ["en", "vi"]),
        "capital.md": question(*BODIES["capital.md"], ["en", "vi"]).replace(
            "- [x]", "- [ ] Vinh\n- [x]"
        ),
        "bank/02-more/edge.md": question("", "Edge", "Type it.\n\n- [=] 7\n", ["en", "vi"]),
        "truth.md": None,
    }
    build_site(tmp_path, "--variants=1", changes=changes)
    assert student.open("q/primes", "vi").ticked() == ["Nine", "Two"]
    assert student.open("test/result").text(".score") == "3/6"
    assert student.open("test/1").ticked() == ["Hanoi"]
    assert student.text(".test-head") == "Question 1/5 Score 1/1"
    assert "Your score stands" not in student.text()
    assert "Your score stands" in student.open("test/3").text()


def test_retry_avoids_the_numbers_of_the_test_and_shows_what_was_missed(student):
    student.page.add_init_script("Math.random = () => 0")  # the test takes the first drawn set
    student.start_test()
    student.pick("Hue")
    student.open("test/6").page.fill(".entry input >> nth=1", "1")
    tested = student.text(".givens")
    student.hand_in()
    student.follow("Retry what I got wrong")
    assert student.text(".tally") == "Retry 1/2"
    student.follow("Next")
    assert student.text(".tally") == "Retry 2/2" and student.text(".givens") != tested
    assert student.text(".part:has(.missed:visible) h2") == "Part b"


def test_continue_obeys_the_filters(student):
    student.open("q/capital").open().page.get_by_label("Difficulty").select_option("advanced")
    student.follow("Continue")
    assert student.text("h1") == "Primes"
