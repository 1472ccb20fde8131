import re
from decimal import Decimal
from fractions import Fraction as F

import numpy as np
import pytest
import sympy
from hypothesis import given, settings
from hypothesis import strategies as st

from baitap import Number, Rng
from baitap.text.language import load_language
from baitap.text.numbers import Precision, exact

VI, EN = (load_language(code).notation for code in ("vi", "en"))
AS_IS = Precision()


@pytest.mark.parametrize(
    ("value", "precision", "text", "tex"),
    [
        (6738415616, AS_IS, "6 738 415 616", r"6\,738\,415\,616"),
        (F(3, 8), AS_IS, "0,375", "0{,}375"),
        (F(1, 6), AS_IS, "0,1667", "0{,}1667"),
        (F(32768, 3), AS_IS, "10 922,7", r"10\,922{,}7"),
        (0.1 + 0.2, AS_IS, "0,3", "0{,}3"),
        (1e22, AS_IS, "1 × 10²²", r"1 \times 10^{22}"),
        (2**64, AS_IS, "18 446 744 073 709 551 616", r"18\,446\,744\,073\,709\,551\,616"),
        (-0.0, AS_IS, "0", "0"),
        (-0.0004, Precision(decimals=2), "0,00", "0{,}00"),
        (-0.005, Precision(decimals=2), "−0,01", "-0{,}01"),
        (F(11, 16), Precision(decimals=3), "0,688", "0{,}688"),
        (F(5, 2), Precision(decimals=0), "3", "3"),
        (347222, Precision(digits=3), "347 000", r"347\,000"),
        (F(1, 2), Precision(digits=3), "0,500", "0{,}500"),
        (9.996, Precision(digits=3), "10,0", "10{,}0"),
        (7.7712e22, Precision(digits=4), "7,771 × 10²²", r"7{,}771 \times 10^{22}"),
        (2.4844e-14, Precision(digits=2), "2,5 × 10⁻¹⁴", r"2{,}5 \times 10^{-14}"),
        (0, Precision(digits=3), "0", "0"),
    ],
)
def test_vietnamese_notation(value, precision, text, tex):
    printed = VI.number(value, precision)
    assert (printed.text.replace("\u00a0", " "), printed.tex) == (text, tex)


def test_english_has_a_decimal_point():
    assert EN.number(F(12345, 10)).text == "1\u00a0234.5"
    assert EN.fraction(F(-2, 6)).tex == r"-\frac{1}{3}"


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.fractions(), st.integers(-40, 40), st.integers(1, 8))
def test_printed_digits_are_the_nearest(value, power, digits):
    value *= F(10) ** power
    tex = EN.number(value, Precision(digits=digits)).tex
    mantissa, exponent = re.fullmatch(
        r"(-?[\d.]+)(?: \\times 10\^\{(-?\d+)\})?", tex.replace("\\,", "")
    ).groups()
    read = F(Decimal(mantissa)) * F(10) ** int(exponent or 0)
    assert abs(read - value) <= abs(value) * F(5, 10**digits)


def test_numbers_of_other_libraries_are_read_exactly():
    assert exact(sympy.Rational(1, 3)) == F(1, 3)
    assert exact(np.int64(2**62 + 1)) == 2**62 + 1
    assert exact(np.float64(0.1)) == F(1, 10)
    assert float(exact(sympy.sqrt(2))) == pytest.approx(1.41421356237)


def test_float_error_does_not_decide_the_edge():
    key = Number(45.8, decimals=1, tolerance=0.2).key
    assert key.accepts(F(46))
    assert key.accepts(F("45.6"))
    assert not key.accepts(F("46.001"))


def test_a_right_decimal_is_accepted_and_its_neighbours_are_not():
    key = Number(0.1 + 0.2, decimals=2).key
    assert [key.accepts(F(n, 100)) for n in (29, 30, 31)] == [False, True, False]


def test_a_mistake_that_gives_the_right_answer_is_dropped():
    number = Number(2 * 2, mistakes={"added": 2 + 2, "halved": 1, "divided": 1, "absent": None})
    assert list(number.mistakes) == ["halved"]


def test_streams_are_keyed_and_cover_their_ranges():
    first, again, other = (Rng(*key) for key in [("a", 1), ("a", 1), ("a", 2)])
    draws = [first.integer(1, 1000) for _ in range(5)]
    assert draws == [again.integer(1, 1000) for _ in range(5)]
    assert draws != [other.integer(1, 1000) for _ in range(5)]
    assert {first.decimal(0.1, 0.3, 0.1) for _ in range(99)} == {F(1, 10), F(2, 10), F(3, 10)}
    assert {first.pick("abc", weights=[1, 0, 1]) for _ in range(99)} == {"a", "c"}
    assert sorted(first.shuffled(range(9))) == list(range(9))
