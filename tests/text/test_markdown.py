from fractions import Fraction as F

import pytest

from baitap.text.html import MathJaxRenderer
from baitap.text.language import load_language
from baitap.text.rich_text import Text, literal, slot
from baitap.text.tex import for_mathjax
from tests.samples import sum_question
from tests.support import show, write_course

VI = load_language("vi").notation


class Renderer(MathJaxRenderer):
    def picture(self, picture, alt):
        raise AssertionError


def html(source, *values):
    for value in values:
        source = source.replace("@", slot(VI.number(value)), 1)
    return Renderer().inline(Text(source)).replace("\u00a0", " ")


@pytest.mark.parametrize(
    ("source", "value", "expected"),
    [
        ("@ kg", F("1234.5"), "1 234,5 kg"),
        ("$@$", F("1234.5"), r"\(1\,234{,}5\)"),
        ("$2^@$", 10, r"\(2^{10}\)"),
        ("$@^2$", -3, r"\((-3)^2\)"),
        ("$@^2$", 2e22, r"\((2 \times 10^{22})^2\)"),
        ("$5 - @$", -3, r"\(5 - (-3)\)"),
        ("$5/@$", 2e22, r"\(5/(2 \times 10^{22})\)"),
        (r"$\text{@ kg}$", F(1, 2), r"\(\text{0,5 kg}\)"),
        ("@. is not a list", 1, "1. is not a list"),
        ("**@**", -1, "<strong>−1</strong>"),
    ],
)
def test_a_value_suits_its_place(source, value, expected):
    assert html(source, value) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("<script>alert(1)</script>", "&lt;script&gt;alert(1)&lt;/script&gt;"),
        ("a<b and ]]>", "a&lt;b and ]]&gt;"),
        ("It costs $5, or $10 for $n$ more", r"It costs $5, or $10 for \(n\) more"),
        ("5$ hoặc 10$", "5$ hoặc 10$"),
        (r"\(x\) and \[y\]", r"\(x\) and \[y\]"),
        ("$50%$", r"\(50\%\)"),
        ("$$x$$. Then\n$$y$$", r"\[x\]. Then \[y\]"),
        ("$$\na\n+ b\n$$", r"\[a + b\]"),
        ("[a]: b", "[a]: b"),
        ("[x](javascript:alert(1))", "[x](javascript:alert(1))"),
        (literal("*a* $b$ <c> [d](e) `f`"), "*a* $b$ &lt;c&gt; [d](e) `f`"),
    ],
)
def test_text_stays_text(source, expected):
    assert html(source) == expected


@pytest.mark.parametrize(
    ("tex", "portable"),
    [
        (r"\text{d\_model}", r"\text{d}\_\text{model}"),
        (r"\left\{ a<b \right.", r"\left\lbrace  a\lt b \right."),
        (r"a \\[2pt](b)", r"a \\ (b)"),
        (r"\text{a < b}", r"\text{a }\lt \text{ b}"),
    ],
)
def test_tex_is_made_safe_for_mathjax(tex, portable):
    assert for_mathjax(tex) == portable


def test_template_filters_lists_and_tex_braces(tmp_path):
    text = r"""
    << third | fixed(2) | equals >>; << third | percent(1) >>; << third | frac >>
    << 2023 | ungrouped >> (<< [1, 2] >>) (<< [0.5, 1] >>) $x^{{2}} \{\% \}$ << 1500 | sci >>
    <% for n in [1, 2] %>
    row << n >><% if n == 1 %> first<% endif %>
    <% endfor %>

    - [?] total
    """
    files = sum_question(
        answer="Number(a)", values='{"third": Fraction(1, 3)}', text=text, languages=["vi"]
    )
    statement = show("sum", "--course", write_course(tmp_path, files, ["vi"]))["statement"]
    assert statement.replace("\u00a0", " ").splitlines()[:4] == [
        "≈ 0,33; 33,3%; 1/3",
        r"2023 (1; 2) (0,5; 1) $x^{{2}} \{\% \}$ 1,5 × 10³",
        "row 1 first",
        "row 2",
    ]


@pytest.mark.parametrize(
    ("typed", "tex"),
    [
        ("p = 0,03", "p = 0{,}03"),
        (r"\frac{12,5}{2,5}, 3", r"\frac{12{,}5}{2{,}5}, 3"),
        ("1,000,000.5", "1{,}000{,}000.5"),
        ("1,2,3", "1,2,3"),
        ("(1, 2)", "(1, 2)"),
        ("(0.5,1.5)", "(0.5,1.5)"),
        ("x_1,2", "x_1,2"),
        (r"\text{0,5 m}", r"\text{0,5 m}"),
    ],
)
def test_a_comma_inside_a_number_gets_no_space(typed, tex):
    assert Text(f"${typed}$").pieces()[1].content == tex


def test_a_bar_in_a_formula_ends_no_cell():
    table = Text("| Price ($) | Cost ($) |\n|-|-|\n| $P(A|B)$ | $|x|$ |\n|$5|$9|")
    cells = [piece.content for piece in table.pieces() if piece.kind in {"words", "math"}]
    formulas = [r"P(A\vert{}B)", r"\vert{}x\vert{}"]
    assert cells == ["Price ($)", "Cost ($)", *formulas, "$5", "$9"]
    assert table.inspect() == ((), ())
