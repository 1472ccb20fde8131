"""How entries are read and graded, through the page's own scripts."""

from fractions import Fraction

READ = """({ readNumber }, [entries, answer]) => entries.map((entry) =>
  readNumber({ text: entry }, answer).map(({ value }) => `${value.top}/${value.bottom}`))"""
GRADE = """({ Sheet }, [entries, answer]) => entries.map((entry) =>
  new Sheet({ parts: [{ answers: [answer] }] }, { a: { text: entry } }).verdict(answer).status)"""


def answer(key="0", tolerance="0", *mistakes, unit="", decimals=None, digits=None):
    return {
        "id": "a",
        "type": "number",
        "unit": unit,
        "decimals": decimals,
        "digits": digits,
        "key": {"value": key, "tolerance": tolerance},
        "mistakes": [{"value": value, "tolerance": tolerance, "credit": 0} for value in mistakes],
    }


def assert_read(student, expected, unit=""):
    found = student.call("grading/reading.js", READ, [list(expected), answer(unit=unit)])
    values = [{Fraction(value) for value in readings} for readings in found]
    wanted = {entry: set(map(Fraction, text.split())) for entry, text in expected.items()}
    assert dict(zip(expected, values, strict=True)) == wanted


def assert_graded(student, asked, expected):
    found = student.call("grading/sheet.js", GRADE, [list(expected), asked])
    assert dict(zip(expected, found, strict=True)) == expected


def test_numbers_are_read_as_students_type_them_in_either_language(student):
    forms = {
        "0.167": ["0,167", "0.167", " .167 ", "= 0,167", "+0.167", "０．１６７", "0.167\u200b"],
        "1/6": ["1/6", "1 / 6", "0,5/3", "⅙"],
        "0.375": ["37,5%", "37.5 %"],
        "6738415616": ["6 738 415 616", "6.738.415.616", "6,738,415,616", "6'738'415'616"],
        "7.77e22": [
            "7,77e22",
            "7.77×10^22",
            "7.77E+22",
            "7,77 x 10²²",
            "7.77*10**22",
            "7,77.10^22",
        ],
        "7.771e22": ["7.771e22", "7,771·10^(22)", "7,771.10^22"],
        "-0.0025": ["−0,0025", "–2.5e−3", "-2,5 × 10⁻³", "-1/400", "-0.002 5"],
        "1234.5": ["1,234.5", "1.234,5", "1\u00a0234,5", "1234.500"],
        "1e-30": ["10^-30", "1e-30"],
        "1.024 1024": ["1.024", "1,024"],
        "": ["abc", "1 2", "1,2,3", "1/0", "1/2/3", "1½", "-", ".", "e5", "2+2", "1e9999", "5 kg"],
    }
    for language in ("en", "vi"):
        student.open("", language)
        assert_read(student, {entry: value for value in forms for entry in forms[value]})


def test_the_unit_may_be_typed(student):
    student.open()
    assert_read(student, {"37,5%": "37.5", "37.5": "37.5", "37.5%%": ""}, "%")
    assert_read(student, {"80 GiB": "80", "80gib": "80", "80 GB": "", "GiB": ""}, "GiB")
    assert_read(student, {"9.8 m/s²": "9.8", "49/5 m/s^2": "9.8"}, "m/s²")
    whole = ["77,7", "7,77e22", "7.77×10^22 FLOP", "77.7 × 10²¹ FLOP", "7.77e1", "777" + "0" * 20]
    assert_read(student, dict.fromkeys(whole, "77.7"), "× 10²¹ FLOP")
    assert_read(student, {"77.7 FLOP": "77.7e-21"}, "× 10²¹ FLOP")
    assert_read(student, {"21 1/s": "21", "21/s": ""}, "1/s")
    assert_read(student, {"1₂": "", "7e(4": "", "1/2×10^3": "", "1/2,.10^9": "", "1/10^3": "0.001"})


def test_an_ambiguous_entry_is_accepted_or_asked_about_but_never_refused(student):
    student.open("", "vi")
    assert_graded(student, answer("1024"), {"1.024": "right", "1,024": "right", "1.025": "wrong"})
    assert_graded(student, answer("1.024", decimals=3), {"1.024": "right", "1,024": "right"})
    slip = answer("1.024", "0", "1024", decimals=3)
    assert_graded(student, slip, {"1,024": "right", "1.024": "unclear", "1024": "wrong"})
    student.open("", "en")
    assert_graded(student, answer("1024", digits=4), {"1,024": "right", "1.024": "unclear"})
    assert_graded(student, answer("1024", "0", "1.024"), {"1,024": "right", "1.024": "unclear"})


def test_the_quantity_in_another_unit_is_not_marked_and_the_unit_is_named(student):
    student.open()
    flop = {"77.71": "right", "7.771e22": "other_unit", "7.5e22": "wrong", "77710": "wrong"}
    assert_graded(student, answer("77.71", "0.009", unit="ZFLOP", decimals=2), flop)
    assert_graded(student, answer("2", unit="GiB"), {"2147483648": "other_unit"})
    assert_graded(student, answer("2", "0", "2e9", unit="GB"), {"2e9": "wrong"})  # a named mistake
    assert_graded(student, answer("2"), {"2e9": "wrong"})
    student.open("q/edge").page.fill(".entry input", "3e8")
    assert "Give this answer in m." in student.text(".reading")
    assert student.type("3e8") == "other_unit"
    assert student.open().states() == {}


def test_floats_decide_no_edge(student):
    student.open("q/edge")  # 0.3 ± 0.1, where floats put 0.4 outside
    entries = ["0.4", "0.2", "0.40000000000000000001", "0.19999999999999999999"]
    assert [student.type(entry) for entry in entries] == ["right", "right", "wrong", "wrong"]
    beyond_floats = {str(2**53 + 1): "right", str(2**53): "wrong"}
    assert_graded(student, answer(str(2**53 + 1)), beyond_floats)


def test_the_page_shows_how_it_read_an_entry(student):
    student.open("q/edge", "vi")
    echoes = {
        "1/6": "0,166666… m",
        "6.738.415.616": "6 738 415 616 m",
        "-7.77e22": "−7,77 × 10²² m",
        "37.5%": "0,375 m",
        "1e-30": "1 × 10⁻³⁰ m",
        "0": "0 m",
    }
    for entry, echo in echoes.items():
        student.page.fill(".entry input", entry)
        assert student.text(".reading span") == f"Được hiểu là {echo}"


def test_the_student_can_say_which_reading_was_meant(student):
    student.open("q/trip")
    assert student.type("1.024") == "wrong"
    assert "could be 1.024 km/h or 1 024 km/h. Neither is right" in student.text(".notice")
    assert student.type("3.333", 1) == "unclear"
    student.press("I mean 3 333 km")
    student.page.keyboard.press("Enter")
    assert student.text(".notice.right") == "Correct"


def test_a_touch_screen_gets_the_signs_that_its_number_pad_lacks(student):
    student.open("q/edge").page.fill(".entry input", "3")
    for sign in ("×10^", "−"):
        student.page.locator(".keypad").get_by_text(sign).tap()
    student.page.keyboard.type("1\n")
    assert student.text(".notice") == "Correct"
