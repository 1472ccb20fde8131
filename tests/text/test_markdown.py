# ruff: noqa: E501 (a case reads best on one line)
import json
import random
import re
from fractions import Fraction as F

import pytest

from baitap.text.fences import lines_and_code
from baitap.text.numbers import Printed
from baitap.text.pictures import Picture
from baitap.text.rich_text import Text, as_typed, blank, literal, slot
from baitap.text.tex import for_mathjax
from tests.samples import sum_question
from tests.support import show, write_course
from tests.text.rendering import VI, Renderer, faults, html, visible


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
    assert not faults(table.source)


@pytest.mark.parametrize(
    "typed",
    [
        "Tính 2*3*4.", "x * y * z", "a*b*c", "(a+b)*(c+d)*e", "x**2 + y**2", "a**b**c", "2**3**4",
        "COUNT(*), SUM(*)", "từ (*) và (**) suy ra (*)", '"*" or "*"', "f(*args, **kwargs)",
        "|a|*|b|*|c|", "2 *3* 4", "a *b + c* d", "(a + 1) *rate - fee* 2", "x *y* z",
        "/*note*/", "int *p = *q", "a_1 + b_2", "__init__ and __str__", "He ___ to ___.", "____",
        r"R\{0}", r"A \ B", r"\\server\share", r"C:\temp\*.txt", r'printf("\n\"%d\"")', r"a\-b\.c",
        "&lt;p&gt; &amp; &nbsp; &#65;", "<a>", "<b>x</b>", "<std::vector>", "the <br> tag", "<br>",
        "<u> alone", "f[i](x)", "[0; 1](2)", "> 5", ">= 5", ">>> x", "- 3", "+ 4", "* 2", "-",
        "2024. A year", "1) one", "# 5", "~~x~~",
    ],
)  # fmt: skip
def test_operators_and_signs_are_shown_as_typed(typed):
    assert visible(typed) == typed


@pytest.mark.parametrize("typed", ["> x", "- a word", "+ 4", "1.", "---", "***", "* * *", "7)"])
def test_an_option_starts_no_block(typed):
    assert visible(as_typed(typed)) == typed
    assert visible(f"Key: {as_typed(typed)}; more") == f"Key: {typed}; more"


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("*a* **b** _c_ ***d***", "<em>a</em> <strong>b</strong> <em>c</em> <em><strong>d</strong></em>"),
        ("(**$x$**), *2*3*4*.", r"(<strong>\(x\)</strong>), <em>2*3*4</em>."),
        ("a *very* 2D *x + y* là, Cho *a* b", "a <em>very</em> 2D <em>x + y</em> là, Cho <em>a</em> b"),
        ("b**oo**k **c**at", "b<strong>oo</strong>k <strong>c</strong>at"),
        (r"2\*3 \$5 \_", "2*3 $5 _"),
        ("H<sub>2</sub>O m<sup>*n*</sup> b<u>oo</u>k", "H<sub>2</sub>O m<sup><em>n</em></sup> b<u>oo</u>k"),
        ("<u>a `</u>` b</u>", "<u>a <code>&lt;/u&gt;</code> b</u>"),
        ("one<br>two", "one<br/>two"),
        ("- a\n- b", "<ul><li>a</li><li>b</li></ul>"),
        ("- x\n  - word", "<ul><li>x<ul><li>word</li></ul></li></ul>"),
        ("1. a\n2. b", "<ol><li>a</li><li>b</li></ol>"),
        ("1. a\n3. b", "<p>1. a</p><p>3. b</p>"),
        ("1) a\n2) b", "<p>1) a</p><p>2) b</p>"),
        ("> Words.", "<blockquote><p>Words.</p></blockquote>"),
        ('[a](https://a.example "b")', '<a href="https://a.example">a</a> (b)'),
        ("| | |\n|-|-|\n|a <br> b|`c|d`|", "<table><tbody><tr><td>a <br/> b</td><td><code>c|d</code></td></tr></tbody></table>"),
        ("So\n$$\na\n- b\n$$", r"<p>So</p><p>\[a - b\]</p>"),
    ],
)  # fmt: skip
def test_markup_still_works(source, expected):
    assert html(source) == expected


def test_code_keeps_its_spaces_and_has_plain_numbers():
    assert Renderer().inline(Text('`"   7"` ` a b `')) == (
        '<code>"\u00a0\u00a0\u00a07"</code> <code>\u00a0a b\u00a0</code>'
    )
    assert html("`@`\n\n```\nx = @\n```", 16495, F("-0.5")) == (
        "<p><code>16495</code></p><pre><code>x = -0.5\n</code></pre>"
    )


def test_a_norm_is_the_same_inside_a_table():
    assert r"\(\Vert{}x\Vert{}_2\)" in html("| a | b |\n|-|-|\n| $\\|x\\|_2$ | 5 |")


def test_a_deep_list_is_whole_or_refused():
    def nested(depth):
        return "".join(f"{'  ' * n}- item{n}\n" for n in range(depth)) + "\nafter"

    assert not faults(nested(25))
    assert re.findall(r"item\d+|after", html(nested(25)))[-2:] == ["item24", "after"]
    assert "nested" in faults(nested(40))[0].cause


@pytest.mark.parametrize(
    ("source", "line", "cause", "fix"),
    [
        ("a\nb $x$\nc $\\foo$", 2, r"\foo", "[macros]"),
        ("$$\na\n$$\n\n`x\ny` $a^$", 5, "bad TeX", "braces"),
        ("a\n\n> | a |\n> |-|\n> | b | c |", 4, "row", "cells"),
        ("a\nx \uf0b3 5", 1, "U+F0B3", "≥"),
        ("a\n\n\\begin{tabular}{ll}\na & b\n\\end{tabular}", 2, "tabular", "Markdown table"),
        ("\\begin{tikzpicture}\n\\end{tikzpicture}", 0, "tikzpicture", "SVG"),
        ("$$\\begin{tabular}{l}a\\end{tabular}$$", 0, "tabular", "Markdown table"),
        ("a\n$ x^2 $", 1, "not closed", "dollar"),
        (r"Water is \textbf{wet}.", 0, "outside a formula", "dollar"),
        ("```python print(1)\n```", 0, "would not be shown", "next line"),
        ("![b](file:///b.png)", 0, "image file", "Copy"),
        ("a\n![b](missing.png)", 1, "missing", ""),
    ],
)
def test_a_fault_has_its_line_and_a_fitting_fix(source, line, cause, fix):
    [fault] = faults(source)
    assert (fault.line, cause in fault.cause, fix in fault.fix) == (line, True, True)


def test_escaped_dollars_are_no_formula():
    assert not faults(r"\$_GET and \$a ^ \$b")


def test_a_blank_shows_its_number_or_the_targets_control():
    text = Text(f"Hà Nội is {blank('a', 1)}, and $x = {blank('b', 2)}$.")
    assert text.blanks() == ["a", "b"]
    assert text.markdown().startswith("Hà Nội is (1)\u00a0……, and")
    assert Renderer().inline(text, {"a": "<A/>", "b": "<B/>"}) == (
        r"Hà Nội is <A/>, and \(x = {(2)\,\ldots\ldots}\)<B/>."
    )


def test_a_stored_text_is_plain_json_and_loses_nothing():
    picture = Picture.of(b"png", "png")
    formula = slot(Printed("√2", r"\sqrt{2}", code="sqrt(2)", is_formula=True))
    text = Text(f"{slot(VI.number(1234.5))} {formula}{blank('a', 1)} ![b](c.png)", (picture,))
    written = json.dumps(text.stored(), ensure_ascii=False)
    assert not re.search("[\ufdd0-\ufdef]", written)
    assert Text.restored(json.loads(written), {picture.name: b"png"}) == text


def test_the_slots_of_record_format_1_are_read():
    assert html("\ufdd00,5\ufdd10{,}5\ufdd2 $\ufdd00,5\ufdd10{,}5\ufdd2$") == r"0,5 \(0{,}5\)"


def test_a_literal_shows_any_words():
    rng = random.Random(1)
    signs = [*"a1 .:*_\\`$&<>|[]()!#;", "<u>", "</u>", "<br>", "&#91;"]
    for _ in range(1500):
        words = "a" + "".join(rng.choices(signs, k=8)) + "b"
        assert visible(literal(words)) == words


def test_no_word_or_number_is_lost_from_a_text_that_is_accepted():
    rng = random.Random(2)
    marks = [
        *"*_`$|\\<>&[]()-+#!~\n\n   ", "**", "$$", "\n\n", "\n- ", "\n  - ", "\n> ", "\n7. ", "\n3) ",
        "\n|-|-|\n", "\n```\n", "<u>", "</u>", "<br>", '](https://a.example "', '")', "&amp;", r"\(", r"\)",
    ]  # fmt: skip
    accepted = 0
    for _ in range(2500):
        source = "".join(rng.choice(marks) + rng.choice(["", f"q{n}q"]) for n in range(10))
        if not faults(source):
            accepted += 1
            typed = re.findall(r"q\dq|\d", source)
            assert re.findall(r"q\dq|\d", visible(source)) == typed, source
    assert accepted > 1500


def test_no_sign_is_lost_from_arithmetic():
    rng = random.Random(3)
    operands = [
        "x",
        "12",
        "a_1",
        "(y)",
        "f(t)",
        "v[0]",
        "n_max",
        "2.5",
        "size",
        "|a|",
        "-3",
        "√2",
        "n!",
        "[1]",
    ]
    operators = ["*", " * ", " ** ", "+", " - ", "/", "\\ ", " < ", ">", "&", "|", "^", "~"]
    for _ in range(1500):
        typed = "".join(rng.choice(operands) + rng.choice(operators) for _ in range(5)) + "z"
        assert visible(typed) == typed


@pytest.mark.parametrize(
    "start", ["", "1. ", "> ", "- [T] ", "- [order] ", "- [x] [[a]] ", "  - name: "]
)
def test_a_fence_opens_after_a_marker(start):
    lines = lines_and_code(f"{start}```python\n- [x] code\n  ```\n- [x] option")
    assert [is_code for _, is_code in lines] == [False, True, True, False]
