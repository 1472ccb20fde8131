import base64
import re
import unicodedata

import mathra
import numpy as np
import pytest

from baitap.errors import BaitapError
from baitap.exporters.shared.printing import printed_width, typeset
from tests.exporters.shared.printing.pdf_reading import (
    TEXT_RIGHT_EDGE,
    darkness,
    ink_box,
    page_texts,
    print_body,
    words,
)

LONG_SUM = " + ".join(rf"{n}\,000 x_{{{n}}}" for n in range(10, 40))


def printed(tex, display=False, css=""):
    return print_body(f"<div>{typeset(tex, display)}</div>", css).data


def letters(text):
    return "".join(unicodedata.normalize("NFKC", text).split())


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        ("L=32", "𝐿 = 32"),
        ("h = -1", "ℎ = −1"),
        (r"11\,688{,}5", "11 688,5"),
        ("(1,2)", "(1, 2)"),
        ("a<b", "𝑎 &lt; 𝑏"),
        (r"2\log x", "2 log 𝑥"),
        (r"5 \text{ giờ}", "5 giờ"),
        (r"\mathbf{1{,}5}", "𝟏,𝟓"),
        (r"\mathbf x \mathbb 1", "𝐱𝟙"),
        (r"\epsilon \boldsymbol{\phi}", "𝜖𝝓"),
        (r"\textbf{w2} \textit{oh} \texttt{id}", "𝐰𝟐𝑜ℎ𝚒𝚍"),
        (r"\textbf{đậm}", "đậm"),
    ],
)
def test_one_line_formulas_are_text_with_tex_spacing(tex, expected):
    assert " ".join(typeset(tex).replace("\N{WORD JOINER}", "").split()) == expected


@pytest.mark.parametrize(
    "tex",
    [
        r"M_{\text{tổng}} = \frac{m N}{2^{30}} \approx \sqrt{d_k}",
        r"\sum_{j=1}^m \hat y_j \left(\frac{QK^\top}{2}\right) \int_0^1 \boxed{x}",
        r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \\ 5 & 6 \\ 7 & 8 \end{pmatrix} \mathbb{R}^{\alpha}",
    ],
)
def test_painted_glyphs_match_the_picture_by_mathra(tex):
    svg = re.sub(r"<text .*</text>", "", mathra.tex_to_svg(tex))
    url = "data:image/svg+xml;base64," + base64.b64encode(svg.encode()).decode()
    css = "@page { size: 200mm 70mm; margin: 5mm } html { font-size: 30pt }"
    reference = darkness(print_body(f'<img class="display" src="{url}"/>', css).data, 3) > 0.5
    ours = darkness(printed(tex, True, css), 3) > 0.5
    (ours, reference) = (np.roll(ink, -ink.any(1).argmax(), 0) for ink in (ours, reference))
    assert (ours & reference).sum() / (ours | reference).sum() > 0.8


def test_stacked_formulas_can_be_selected():
    assert letters(words(printed(r"\frac{x_{i-1}}{42}", True))) == "xi−142"


@pytest.mark.parametrize("display", [False, True])
def test_a_long_formula_is_broken_and_loses_nothing(display):
    pdf = printed(LONG_SUM, display)
    _, top, right, bottom = ink_box(pdf)
    assert right <= TEXT_RIGHT_EDGE
    assert bottom - top > 3 * 12
    assert letters(words(pdf)) == "+".join(f"{n}000x{n}" for n in range(10, 40))


@pytest.mark.parametrize("display", [False, True])
def test_what_cannot_be_broken_shrinks(display):
    pdf = printed(rf"\frac{{{LONG_SUM}}}{{2}}", display)
    assert TEXT_RIGHT_EDGE - 5 < ink_box(pdf)[2] <= TEXT_RIGHT_EDGE


@pytest.mark.parametrize("tex", [r"|a|/b = 1\,024", "|a| + |-b|", "n! - [1; 2]"])
def test_a_short_formula_stays_on_one_line(tex):
    [text] = page_texts(printed(tex, css="div { width: 1em }"))
    assert len(text.splitlines()) == 1


def test_an_inline_fraction_is_as_low_as_in_tex():
    _, top, _, bottom = ink_box(printed(r"\frac{4}{42}"))
    assert bottom - top == pytest.approx(1.2 * 12, abs=1.5)


@pytest.mark.parametrize("fraction", ["frac", "dfrac"])
def test_rows_of_fractions_do_not_touch(fraction):
    row = rf"\{fraction}{{4}}{{y}}"
    inked = darkness(printed(rf"\begin{{matrix}} {row} \\ {row} \end{{matrix}}", True), 4).any(1)
    gaps = np.diff(np.flatnonzero(inked)) - 1
    gaps = gaps[gaps > 0]
    assert len(gaps) == 5, "two numerators, two bars and two denominators"
    assert gaps[2] / 4 > 2


def test_the_column_rule_of_an_array_stays_inside_it():
    rows = r"1 & 2 \\ 3 & 4 \\ 5 & 6"
    pdf = printed(rf"\begin{{array}}{{c|c}} {rows} \end{{array}}", True)
    _, top, _, bottom = ink_box(pdf)
    assert bottom - top == pytest.approx(3 * 1.2 * 12, abs=2)
    assert (darkness(pdf, 4) > 0.3).sum(axis=0).max() / 4 == pytest.approx(bottom - top, abs=1)


def test_strokes_are_printed_through_svg():
    assert darkness(printed(r"\cancel{x}"), 3).sum() > 1.3 * darkness(printed("x"), 3).sum()


@pytest.mark.parametrize("tex", [r"\nosuchcommand", "x^{2"])
def test_a_bad_formula_is_named(tex):
    with pytest.raises(BaitapError, match=re.escape(tex)):
        typeset(tex)


@pytest.mark.parametrize(
    "html",
    [
        "Giảm phương sai của mô hình &amp; độ chệch",
        "Khoảng " + typeset(r"8{,}56 \times 10^{12}") + " hay " + typeset(r"x \approx 1\,024"),
        typeset(r"\cancel{x} + 1234"),
    ],
)
def test_the_estimated_width_is_the_printed_width(html):
    left, _, right, _ = ink_box(print_body(f"<p>{html}</p>").data)
    assert printed_width(html) * 12 == pytest.approx(right - left, rel=0.03)


def height(tex):
    return np.count_nonzero(darkness(printed(tex)).any(axis=1))


def test_a_fraction_before_a_matrix_does_not_part_its_rows():
    matrix = r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \\ 5 & 6 \end{pmatrix}"
    assert height(rf"\frac{{1}}{{2}} {matrix}") == pytest.approx(height(matrix), abs=1)


def test_an_integral_in_a_line_is_taller_than_a_letter():
    assert height(r"\int") > 1.15 * height("f")
