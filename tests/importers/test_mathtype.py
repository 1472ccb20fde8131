import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from baitap.importers.mathtype import equation_tex, mtef_tex
from baitap.text.tex import tex_fault
from tests.importers.making import characters, mtef, pile, preview, slot, template

X, TWO = characters("x"), characters("2", 8)
SQUARE = template(28, 0, slot(), slot(TWO))
VECTOR_A = struct.pack("<BBBH", 2, 1, 131, ord("a")) + b"\x06\x00\x0b\x00"

EQUATIONS = {
    r"x^2\le\pi": [X, SQUARE, characters("≤π", 6)],
    r"\frac{x}{2}": [template(11, 0, slot(X), slot(TWO))],
    r"\sqrt{x}": [template(10, 0, slot(X), slot())],
    r"\sqrt[2]{x}": [template(10, 1, slot(X), slot(TWO))],
    r"\log_2x": [characters("log", 2), template(27, 0, slot(TWO), slot()), X],
    r"\sin x": [characters("sin", 2), X],
    r"x^2{}^2": [X, SQUARE, SQUARE],
    r"{}_2^xC": [template(29, 1, slot(TWO), slot(X)), characters("C")],
    r"\int_2^x x": [template(15, 0x31, slot(X), slot(TWO), slot(X), characters("∫", 6))],
    r"\lim\limits_x ": [template(23, 0x10, slot(characters("lim", 2)), slot(X), slot())],
    r"[2;x)": [template(9, 0x12, slot(TWO, characters(";", 2), X))],
    r"\left|x\right|": [template(4, 3, slot(X))],
    r"\left\{\begin{array}{l} x \\ 2 \end{array}\right.": [
        template(2, 1, pile(slot(X), slot(TWO)))
    ],
    r"\overrightarrow{AB}": [template(31, 2, slot(characters("AB")))],
    r"\vec{a}": [VECTOR_A],
    r"\xrightarrow[2]{x}": [template(14, 0x2C, slot(X), slot(TWO))],
    r"x\text{ với }2\%": [X, characters(" với ", 1), TWO, characters("%", 2)],
    r"\mathbb{R}\setminus\{2\}": [characters("ℝ\\", 6), template(2, 3, slot(TWO))],
}


@pytest.mark.parametrize("tex", EQUATIONS)
def test_an_equation_becomes_tex_that_typesets(tex):
    assert equation_tex(preview(mtef(*EQUATIONS[tex]))) == tex
    assert tex_fault(tex, display=False) is None


def test_equation_editor_3_has_its_own_numbers_for_templates():
    x, two = b"\x02\x83x\x00", b"\x02\x882\x00"
    fraction = b"\x03\x0e\x00\x00" + b"\x01" + x + b"\x00" + b"\x01" + two + b"\x00\x00"
    power = b"\x03\x0f\x00\x00\x0b\x11\x01" + two + b"\x00\x00"
    equation = b"\x03\x01\x01\x03\x0a\x0a\x01" + fraction + x + power + b"\x00\x00"
    assert mtef_tex(equation) == r"\frac{x}{2}x^2"


@pytest.mark.parametrize(
    "data",
    [
        mtef(X)[:-3],
        mtef(template(26, 0, slot(X))),  # a long division
        mtef(characters("\ue123")),
        mtef(b"\x01\x00" * 500),
    ],
)
def test_what_cannot_be_read_gives_no_tex(data):
    assert mtef_tex(data) is None


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(
    st.sampled_from([b"\x05", b"\x03"]),
    st.lists(st.tuples(st.integers(1, 700), st.integers(0, 40) | st.integers(0, 255)), max_size=6),
    st.integers(0, 700),
)
def test_damaged_equations_never_raise(version, changes, length):
    data = bytearray(mtef(*(record for records in EQUATIONS.values() for record in records)))
    data[:1] = version
    for position, byte in changes:
        data[position % len(data)] = byte
    for damaged in (bytes(data), bytes(data[:length])):
        assert isinstance(equation_tex(preview(damaged), damaged), str | None)
