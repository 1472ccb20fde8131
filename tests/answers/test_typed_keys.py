"""A typed key is read whole, or refused at its line."""

import math
import random
import re
from fractions import Fraction

import pytest

from baitap import Number
from baitap.errors import BaitapError
from tests.answers.written import LANGUAGES, answer_of


def key(typed, code="vi"):
    return answer_of(f"Cho $x$, $a$ và $m$. Bao nhiêu?\n\n- [=] {typed}", code)


@pytest.mark.parametrize(
    ("typed", "value", "unit"),
    [
        ("3.10⁸ m/s", "3e8", "m/s"), ("3.10^8", "3e8", ""), ("1,6.10⁻¹⁹ C", "1.6e-19", "C"),
        ("6,02·10²³", "6.02e23", ""), (r"$3 \times 10^{8}$ m/s", "3e8", "m/s"),
        ("10⁻³", "0.001", ""), (r"1,5\cdot 10^{-3}", "0.0015", ""), ("2¹⁰", "1024", ""),
        ("2^10 byte", "1024", "byte"), ("4{,}77", "4.77", ""), ("$4{,}77$", "4.77", ""),
        ("1/2,5", "0.4", ""), ("1,5/2", "0.75", ""), ("‐5", "-5", ""), ("‑5", "-5", ""),
        ("—5", "-5", ""), ("– 5", "-5", ""), ("1/-4", "-0.25", ""),
        (r"9,8 $\mathrm{m/s^2}$", "9.8", "m/s²"),
        (r"$9{,}8\,\mathrm{m\cdot s^{-2}}$", "9.8", "m·s⁻²"), (r"$30^\circ$", "30", "°"),
        (r"25 $^\circ\text{C}$", "25", "°C"), (r"5 $\mu\text{m}$", "5", "μm"),
        (r"$12\%$", "12", "%"), ("5kg", "5", "kg"), ("12 cm2", "12", "cm2"), ("5 m", "5", "m"),
        ("3 triệu đồng", "3", "triệu đồng"), ("4200 J/(kg.K)", "4200", "J/(kg.K)"),
        ("42.", "42", ""), ("6 lít/100 km", "6", "lít/100 km"), ("7 [x 2]", "7", "x 2"),
        ("x = 5", "5", ""), ("Diện tích: 12 m²", "12", "m²"), ("$x = -2{,}5$", "-2.5", ""),
        (r"1\,024", "1024", ""), ("12 học sinh", "12", "học sinh"), ("30⁰C", "30", "°C"),
        ("5 bậc tự do", "5", "bậc tự do"), ("4 căn hộ", "4", "căn hộ"), ("2 m/s2", "2", "m/s2"),
        ("3 câu đúng", "3", "câu đúng"), ("5 kg.m.s-1", "5", "kg.m.s-1"),
    ],
)  # fmt: skip
def test_a_number(typed, value, unit):
    answer = key(typed)
    assert (answer.type, answer.key.value, answer.unit) == ("number", Fraction(value), unit)


@pytest.mark.parametrize(
    ("typed", "right"),
    [
        ("3x^2 + 1", "1+3xx"), ("5x", "x*5"), ("2a", "a+a"), ("2π", "pi*2"), ("2√3", "√12"),
        ("π/2 ", "0.5pi"), (r"\frac{1}{3}", "2/6"), ("$1/3$", "1/3"), ("$y = 2x$", "2x"),
        (r"$\sqrt[3]{2}$ cm", "2^(1/3) cm"), ("$2m$", "m+m"), ("$2 + 3i$", "3i+2"),
    ],
)  # fmt: skip
def test_a_formula(typed, right):
    assert key(typed).grade(right).share == 1


@pytest.mark.parametrize(
    "typed",
    [
        "3.10-8", "1 1/2", "1½", "12:30", "5h30", "1m75", "30°15'", "0,(3)", "0x1F", "5!", "5k",
        "3 4", "2 hoặc 3", "2; 3", "2, 3", "1 - 3", "1–3", "5 trở lên", "5 (vì 2 + 3)",
        "5 vì cộng lại", "2 x 3", "2*3", "1/2/3", "1/0", "3y", "3y^2 + 1", "2 pq^2", "4 = 2 + 2",
        "> 5", "~5", "5 ±", "9,8 m/s ± 0,1", "Paris", "B", "x", "1.024", "$1.024x$", "$5 cm$",
        "$1/2x$", r"$\log x$", "1,2,3", "1e999", "2^9999", "5 {lats}", "5 {expanded}", '"a" b', "",
        "2 rưỡi", "2m", "３", r"5 $\int$", "(1,2)", "[1; 2)", "5 %%", "50 2%", "30⁰",
        "30^0", "$60^0$",
        "02/09", "$(1,2)$", "$[0,1]$", "2.3^2", "$2.3^x$", r"$\sin 30$", "2 phần ba", "5 squared",
        "5 (đáp án đúng)", "2 căn ba", "5 K-2",
    ],
)  # fmt: skip
def test_a_refusal(typed):
    with pytest.raises(BaitapError) as refusal:
        key(typed)
    assert [problem.line for problem in refusal.value.problems] == [3]


def test_any_key_is_read_whole_or_refused(count=2500, seed=1):
    """Read whole: changing any digit changes the answer, or leads to a refusal."""
    pieces = [
        *"1234567",
        *"125",
        *".,,/^ -±%$x(;)",
        "10",
        "e",
        "³",
        "{,}",
        " m",
        " kg",
        "×10^",
        "√",
    ]
    dice, read = random.Random(seed), 0

    def answer(typed):
        try:
            return key(typed, "en")
        except BaitapError as error:
            assert [problem.line for problem in error.problems] == [3], typed
            return None

    for _ in range(count):
        typed = "".join(dice.choices(pieces, k=dice.randint(1, 6)))
        if (first := answer(typed)) and first.type == "number":
            read += 1
            assert not re.search(r"\d", re.sub(r"\^-?\d+|[ms][23]|-[123]|/100", "", first.unit)), (
                typed
            )
            for digit in re.finditer(
                r"[2-7]", typed if "^" not in typed and first.key.value else ""
            ):
                other = answer(f"{typed[: digit.start()]}9{typed[digit.end() :]}")
                assert other != first, typed
    assert read > count / 20


def test_a_printed_number_reads_back_as_itself():
    dice = random.Random(2)
    for _ in range(300):
        value = Fraction(dice.randint(-99999, 99999) or 1) * Fraction(10) ** dice.randint(-20, 20)
        for code, language in LANGUAGES.items():
            printed = language.notation.number(value)
            for typed in (printed.text.replace("\u00a0", " "), f"${printed.tex}$"):
                assert key(typed, code).key.value == value, typed


@pytest.mark.parametrize(
    ("value", "rounding"),
    [
        (0.1 + 0.2 - 0.3, {"digits": 3}), ((0.1 + 0.2 - 0.3) / 3, {"digits": 3}),
        (math.sin(math.pi), {"digits": 2}), (math.cos(math.pi / 2), {"digits": 2}),
        (1e6 + 0.1 - 1e6 - 0.1, {"digits": 3}), (float(3**36), {}), (3.0**30 / 7, {"decimals": 3}),
        (math.pi, {"digits": 17}),
    ],
)  # fmt: skip
def test_an_unsound_float_is_refused(value, rounding):
    with pytest.raises(ValueError, match="float"):
        Number(value, **rounding)


@pytest.mark.parametrize(
    ("value", "rounding"),
    [
        (1.6e-19, {"digits": 2}), (0.9**400, {"digits": 3}), (1e-15, {"digits": 1}), (3**36, {}),
        (0.1 + 0.2 - 0.3, {"decimals": 2}), (float(3**30), {}), (6.02e23, {"digits": 3}),
    ],
)  # fmt: skip
def test_a_sound_float_is_taken(value, rounding):
    assert float(Number(value, **rounding).key.value) == pytest.approx(value)
