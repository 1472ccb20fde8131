# ruff: noqa: E501 (a case reads best on one line)
from pathlib import Path
from unicodedata import combining

import pytest

from baitap.text.composer import Composer
from baitap.text.macros import macro_fault
from baitap.text.respelling import respelled
from baitap.text.rich_text import slot
from baitap.text.tex import for_browsers, to_mathml
from tests.text.rendering import VI, faults


def plain(tex):
    return respelled(tex).replace(r"\mathrm", "").replace(" ", "")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (r"\ce{CH4 + 2O2 -> CO2}", r"{CH}_{4}+2\,{O}_{2}\longrightarrow{CO}_{2}"),
        (r"\ce{SO4^2-}", "{SO}_{4}^{2-}"),
        (r"\ce{NH4+ + Cl-(aq)}", "{NH}_{4}^{+}+{Cl}^{-}({aq})"),
        (r"\ce{[Cu(NH3)4]^{2+}}", "[{Cu}({NH}_{3})_{4}]^{2+}"),
        (r"\ce{CuSO4.5H2O}", r"{CuSO}_{4}\cdot5\,{H}_{2}{O}"),
        (r"\ce{^{14}_{6}C}", "{}^{14}_{6}{C}"),
        (r"\ce{CH2=CH-CH3}", "{CH}_{2}{=}{CH}{-}{CH}_{3}"),
        (r"\ce{A ->[t^\circ][Ni] B v}", r"{A}\xrightarrow[{{Ni}}]{{t}^{\circ}}{B}{\downarrow}"),
        (r"\ce{1/2O2 <=> 0.5 O2}", r"\tfrac{1}{2}\,{O}_{2}\rightleftharpoons0.5\,{O}_{2}"),
        (r"\ce{C_nH_{2n+2}}", "{C}_{n}{H}_{2n+2}"),
        (r"\SI{9.8}{\metre\per\second\squared}", r"9.8\,{m/s^{2}}"),
        (r"\si{\kilo\joule\per\mole\per\kelvin}", r"{kJ\,mol^{-1}\,K^{-1}}"),
        (r"\si{kg.m/s^2}", r"{kg\,m/s^2}"),
        (r"\qty{3e8}{\micro\ohm}", r"3\times10^{8}\,{\mu\Omega}"),
        (r"\SI{25}{\celsius}", r"25\,{{}^\circ{}C}"),
        (r"\ang{30;15}", r"30^\circ15'"),
        (r"\R^2, x_\N", r"\mathbb{R}^2,x_{\mathbb{N}}"),
        (r"\begin{eqnarray*}a&=&b\end{eqnarray*}", r"\begin{aligned}a&=b\end{aligned}"),
        (r"\begin{array}{*{2}{c}}a\end{array}", r"\begin{array}{cc}a\end{array}"),
        (r"\mathop{\lim}\limits_{x} \mbox{if}", r"\lim\limits_{x}\text{if}"),
        (r"\heva{&x=1\\&y=2}", r"\left\{\begin{aligned}&x=1\\&y=2\end{aligned}\right."),
    ],
)
def test_packages_become_tex_that_every_format_typesets(typed, expected):
    assert plain(typed) == expected
    assert not faults(f"${typed}$")


@pytest.mark.parametrize("tex", [r"\ce{A <=>> B}", r"\si{\furlong}", r"\ce{H2O"])
def test_what_cannot_be_respelled_is_refused(tex):
    assert faults(f"${tex}$")


def test_macros_are_expanded_in_formulas_alone():
    macros = {"R": r"\mathcal{R}", "twice": "#1 + #1", "norm": r"\lVert#1\rVert"}
    source = rf"`$\R$` \R $\R \twice{{{slot(VI.number(0.5))}}} \norm{{x}}y \Rightarrow$"
    text, found = Composer(Path(), Path(), VI, macros).text(source)
    assert not found
    assert text.markdown() == r"`$\R$` \R $\mathcal{R} 0{,}5 + 0{,}5 \lVert x\rVert y \Rightarrow$"


@pytest.mark.parametrize("macros", [{"a": r"\a\a"}, {"a": r"\b", "b": r"\a"}, {"a": r"\nothing"}])
def test_a_bad_macro_is_refused(macros):
    assert macro_fault("a", macros["a"], macros)
    assert faults(r"$\a$", macros)


@pytest.mark.parametrize(
    ("opening", "closing"),
    [("{", "}"), (r"\left(", r"\right)"), (r"\sqrt", ""), (r"\frac1", ""), (r"\sqrt[", "]x"), (r"\ce{", "}")],
)  # fmt: skip
@pytest.mark.parametrize("depth", [700, 20_000])
def test_deep_tex_is_refused(opening, closing, depth):
    [fault] = faults(f"${opening * depth} x{closing * depth}$")
    assert "limit" in fault.cause


def test_browsers_get_no_combining_accent():
    tex = r"\overline{z} + \underline{z} + \vec{v}"
    assert [c for c in to_mathml(tex, False) if combining(c)] == ["\u0305", "\u0332", "\u20d7"]
    assert not any(map(combining, for_browsers(tex, False)))
