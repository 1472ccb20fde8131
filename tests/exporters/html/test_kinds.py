"""Formulas, grids, words, rows, steps and blanks, as a student meets them."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.exporters.html.kinds_course import BODIES, LARGE_FILE, SMALL_FILE, write_kinds_course
from tests.support import run


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    root = write_kinds_course(tmp_path_factory.mktemp("kinds"))
    run(
        "build",
        "--course",
        root,
        "--format=html",
        "--variants=1",
        "--jobs=1",
        "--out",
        root / "out",
    )
    return root / "out" / "html"


def fill_boxes(student, *entries):
    for position, entry in enumerate(entries):
        student.page.locator(".entry input").nth(position).fill(entry)


def pick_rows(student, *names):
    for position, name in enumerate(names):
        student.page.get_by_role("radiogroup").nth(position).get_by_label(name).tap()


def checked(student):
    student.press("Check")
    return student.text(".notice strong:visible")


def pieces(student, selector):
    return student.page.locator(selector).evaluate_all("all => all.map((n) => n.dataset.status)")


def test_a_formula_is_right_in_any_form_and_a_named_mistake_earns_its_part(student):
    student.open("q/derivative")
    assert student.type("3x^2") == "partial"
    assert "50% of the mark" in student.text(".notice") and "derivative of" in student.text(
        ".notice"
    )
    assert [student.type(entry) for entry in ("1 + 3*x²", "y' = x(3x) + 1")] == ["right"] * 2
    assert student.type("3t^2 + 1") == "unreadable"
    assert "“t” is unknown here. The variables are: x." in student.text(".notice")
    assert student.open().states() == {"Derivative": "corrected"}


def test_a_formula_is_echoed_as_it_was_read(student):
    student.open("q/derivative", "vi")
    fill_boxes(student, "(x+1)/2,5^x")
    assert student.page.locator(".echo mfrac > *").all_text_contents() == ["x+1", "2,5x"]
    for entry, echo in {"x-(x-1)": "x−(x−1)", "2*3x": "2⋅3x", "sin 2x": "sin(2x)"}.items():
        fill_boxes(student, entry)
        assert student.page.text_content(".echo") == echo
    fill_boxes(student, "1/2x")
    assert "Có hai cách hiểu" in student.text(".reading")


def test_a_formula_can_be_typed_with_the_number_pad_and_the_keypad(student):
    student.open("q/derivative").page.locator(".entry input").tap()
    for key in "3x^2+1":
        if key.isdigit():
            student.page.keyboard.type(key)
        else:
            student.page.locator(".keypad").get_by_text(key, exact=True).tap()
    student.press("abc")
    assert student.page.get_attribute(".entry input", "inputmode") == "text"
    assert checked(student) == "Correct"


def test_restating_or_rounding_earns_nothing(student):
    assert student.open("q/factor").type("x^2 - 1") == "wrong"
    assert "not fully factored" in student.text(".notice")
    assert student.open("q/root").type("2.828427124746190") == "wrong"
    assert "must be exact" in student.text(".notice")
    assert student.type("2√2") == "right"


def test_a_grid_is_marked_box_by_box_once_it_is_full(student):
    student.open("q/inverse")
    fill_boxes(student, "−2", "7", "1,5")
    assert checked(student).startswith("Not marked yet")
    assert pieces(student, ".entry") == ["", "", "", "blank"]
    student.page.get_by_label("Row 2, column 2").fill("-1/2")
    assert checked(student) == "Partly right: 75% of the mark"
    assert pieces(student.reload(), ".entry") == ["right", "wrong", "right", "right"]


def test_words_ignore_case_and_the_place_of_the_tone_and_stay_right_in_english(student):
    student.open("q/province", "vi")
    assert [student.type(entry) for entry in ("Hoa Binh", "huế")] == ["wrong", "wrong"]
    assert "far to the south" in student.text(".notice")
    assert student.type(" hòa  BÌNH") == "right"
    student.follow("English")
    assert student.statuses() == ["right"]


def test_a_cluster_is_scored_by_its_table(student):
    student.open("q/cluster")
    pick_rows(student, "True", "True", "True")
    assert checked(student).startswith("Not marked yet")
    assert pieces(student, ".row") == ["", "", "", "blank"]
    pick_rows(student, "True", "True", "True", "False")
    assert checked(student) == "Partly right: 50% of the mark"
    assert "Not left of 0." in student.text(".row[data-status=wrong]")


def test_a_matching_works_by_touch_and_by_keyboard(student):
    student.open("q/matching")
    pick_rows(student, "cosine", "1/x", "zero")
    assert checked(student) == "Partly right: 67% of the mark"
    student.reload().page.get_by_role("radiogroup").nth(1).get_by_label("1/x").focus()
    for _ in range(3):
        student.page.keyboard.press("ArrowRight")
        if student.page.locator(".chosen").nth(1).text_content() == "2x":
            break
    student.page.keyboard.press("Enter")
    assert student.text(".notice") == "Correct"


def test_an_ordering_works_by_touch_and_by_keyboard(student):
    student.open("q/ordering")
    assert checked(student) == "No step has been moved"
    for step in ("Check", "Solve"):
        student.page.get_by_label(f"Move up: {step}").focus()
        for _ in range(3):
            student.page.keyboard.press("Enter")
    while not student.text(".step .prose").startswith("Draw"):
        student.page.get_by_label("Move up: Draw").tap()
    assert student.reload().text(".step .prose") == "Draw Solve Check Print"
    assert checked(student) == "Correct"
    student.page.get_by_label("Move down: Draw").tap()
    assert checked(student) == "Partly right: 50% of the mark"


def test_blanks_stand_in_their_sentence_and_their_table(student):
    student.open("q/blanks")
    assert student.page.locator(".prose > p input").count() == 2
    student.page.get_by_label("(1)").fill("9")
    student.page.get_by_label("(2)").fill("round")
    student.page.fill("td input", "√2")
    student.press("Check")
    assert pieces(student, ".entry") == ["right", "wrong", "right"]


def test_an_error_is_carried_into_a_choice(student):
    student.open("q/load").pick("Low")
    student.press("Check")
    assert student.statuses()[1] == "wrong"
    student.type("12.5")
    assert student.statuses() == ["wrong", "carried"]
    assert "your own 12.5%" in student.text() and "only under" not in student.text()


def test_an_open_question_needs_no_rubric_and_its_files_download(student):
    student.open("q/opinion")
    assert student.text("u") == "fair"
    for words, content in (("the data", SMALL_FILE), ("more", LARGE_FILE)):
        with student.page.expect_download() as download:
            student.press(words)
        assert download.value.path().read_text() == content
    student.press("Mark it myself")
    student.pick("complete and right")
    student.press("Save my marking")
    assert student.open().states() == {"Opinion": "right"}


def test_a_mock_test_adds_up_part_marks(student):
    student.start_test()  # in order of name: blanks, cluster, derivative, factor, inverse, …
    fill_boxes(student, "9")
    pick_rows(student.open("test/2"), "True", "False")
    fill_boxes(student.open("test/3"), "3x^2")
    fill_boxes(student.open("test/5"), "-2")
    student.hand_in()
    assert student.text(".score") == "1.33/10"  # 1/3 + 0.25 + 0.5 + 1/4
    assert pieces(student.open("test/2"), ".row") == ["right", "right", "blank", "blank"]
    assert student.page.locator("input:enabled").count() == 0


def test_every_kind_fits_a_phone_and_passes_axe(student):
    for name in set(BODIES) - {"factor", "root", "province", "opinion"}:
        student.open(f"q/{name}").open_panels()
        fill_boxes(student, *["1"] * len(student.entries()))
        pick_rows(student, *{"cluster": ["True"] * 4, "matching": ["zero"] * 3}.get(name, []))
        student.press("Check")
        assert student.sticking_out() == []
        results = Axe().run(student.page, options={"resultTypes": ["violations"], "preload": False})
        assert not results.violations_count, results.generate_report()
