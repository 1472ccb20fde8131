"""Each type of answer, hints, solutions, new numbers and carried errors."""


def test_a_wrong_option_gets_its_explanation(student):
    student.open("q/capital")
    assert "1945" not in student.text() and "It is Hanoi" not in student.text()
    assert student.choose() == "blank"
    assert student.choose("Hue") == "wrong"
    assert "until 1945" in student.text(".option[data-status=wrong]")
    assert student.choose("Hanoi") == "right"
    assert "1945" not in student.text()
    student.press("Solution")
    assert "It is Hanoi." in student.text(".solution")


def test_a_multiple_answer_earns_part_marks(student):
    student.open("q/primes")
    assert student.choose("Two") == "partial"
    assert "50% of the mark" in student.text(".notice")
    assert "not ticked" in student.text(".notice")
    assert student.choose("Three", "Four") == "partial"
    assert "67% of the mark" in student.text(".notice")
    assert "It is even." in student.text()
    assert student.choose("Four") == "right"


def test_options_are_shuffled_on_every_load_but_pinned_ones_stay(student):
    first = student.open("q/primes").options()
    reloads = (student.reload().options() for _ in range(8))
    other = next(order for order in reloads if order != first)  # fails once in 24⁸ runs
    assert first[-1] == other[-1] == "Some other"
    assert student.open("q/truth").options() == ["True", "False"]


def test_a_named_mistake_is_explained_and_its_name_is_not_shipped(student, site):
    student.open("q/trip")
    assert student.type("300") == "wrong"
    assert "You multiplied." in student.text(".notice")
    assert student.type("three") == "unreadable"
    assert student.type("100/3 km/h") == "right"
    assert not any(b"secret_product" in path.read_bytes() for path in site.rglob("*.js"))


def test_hints_and_solutions_open_on_request(student):
    student.open("q/trip")
    assert "Divide." not in student.text()
    student.press("Hint")
    student.press("Solution", 0)
    assert "Divide." in student.text(".hint")
    assert "33.3 km/h" in student.text(".solution")
    student.press("Hint")
    assert "Divide." not in student.text()


def test_an_error_is_carried_forward(student):
    student.open("q/trip")  # 100 km in 3 hours
    assert student.type("4820", 1) == "wrong"
    assert student.type("48.2") == "wrong"
    assert student.type("4820", 1) == "carried"
    assert "your own 48.2 km/h" in student.text(".notice.carried")
    assert [student.type(entry, 1) for entry in ("4840", "3333.3")] == ["wrong", "right"]
    # 2410/48.2 is exactly 50, and log₂(8 · 48.2 · 3/100) is 3.532.
    assert [student.type(entry, 2) for entry in ("50", "51")] == ["carried", "wrong"]
    assert [student.type(entry, 3) for entry in ("3.53", "3.55")] == ["carried", "wrong"]


def test_a_carried_error_may_use_the_unrounded_mistake_and_survives_zero(student):
    student.open("q/trip")
    student.type("11.1")
    # 2410/11.1 is 217.1, and 2410/(100/9) is 216.9.
    assert [student.type(entry, 2) for entry in ("218", "217")] == ["carried", "carried"]
    student.type("0")
    assert [student.type("5", position) for position in (2, 3)] == ["wrong", "wrong"]


def test_an_open_part_is_marked_by_its_rubric(student):
    student.open("q/trip")
    assert "varies" not in student.text()
    student.page.fill("textarea", "It <b>stops</b>.")
    student.press("Model answer")
    student.pick("Says that it varies")
    student.press("Save my marking")
    assert student.reload().text(".notice") == "You gave yourself 2/3"
    assert student.page.input_value("textarea") == "It <b>stops</b>."


def test_new_numbers_follow_the_textbook_and_survive_a_change_of_language(student):
    statements = [student.open("q/trip").text(".givens .prose")]
    assert statements == ["A train covers 100 km in 3 hours."]
    for _ in range(3):
        student.follow("New numbers")
        statements.append(student.text(".givens .prose"))
    assert len(set(statements)) == 4
    student.page.fill(".entry input >> nth=0", "12")
    student.follow("Tiếng Việt")
    assert student.text(".givens") == f"Đề bài {statements[-1]}"
    assert student.page.input_value(".entry input >> nth=0") == "12"
