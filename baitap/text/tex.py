"""Check TeX, and prepare it for browsers and for MathJax."""

import re
from functools import cache
from pathlib import Path

import mathra
from math_core import LatexError, LatexToMathML

_CONVERTER = LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
_NAME = re.compile(r"\\begin\{([^{}]*)\}|\\([a-zA-Z]+)|\\.")
_TEXT = re.compile(r"(\\text(?:rm|it|bf|tt|sf)?)\{((?:[^{}\\]|\\.)*)\}")
_ESCAPED_IN_TEXT = re.compile(r"(\\[_%&#${},; ]|~)")
_AWKWARD = re.compile(r"\\\\(?:\[[^\]]*\])?|\\.|[~<>]")
_PORTABLE = {r"\{": r"\lbrace ", r"\}": r"\rbrace ", "~": r"\ ", "<": r"\lt ", ">": r"\gt "}
_MATHJAX_LACKS = "the MathJax of Moodle and Anki lacks"
_INSTEAD = {
    "R": r"\mathbb{R}",
    "bm": r"\boldsymbol",
    "ce": r"\mathrm{H_2O}",
    "coloneqq": ":=",
    "eqnarray": r"\begin{aligned}",
    "mathbbm": r"\mathbb",
    "mbox": r"\text",
    "smallmatrix": r"\begin{matrix}",
    "split": r"\begin{aligned}",
    "substack": r"\begin{matrix}",
    "tag": r"\qquad (1)",
}


def to_mathml(tex: str, display: bool) -> str:
    """MathML Core, with no named entity that XML lacks."""
    mathml = _CONVERTER.convert_with_local_state(_plain_texts(tex), displaystyle=display)
    return mathml.replace("&ApplyFunction;", "\u2061").replace("&nbsp;", "\u00a0")


def for_mathjax(tex: str) -> str:
    """The same formula without what Moodle's filters or MathJax's text mode would garble."""
    return _AWKWARD.sub(_portable, _plain_texts(tex))


def tex_fault(tex: str, display: bool) -> tuple[str, str] | None:
    """The cause and the fix, if any of the three typesetters would refuse the formula."""
    used = {match[1] or match[2]: match[0] for match in _NAME.finditer(tex) if match.lastindex}
    for name in sorted(used.keys() & _INSTEAD):
        who = "print and the quiz lack" if name in _mathjax_names() else _MATHJAX_LACKS
        return f"{who} {used[name]}", f"Write {_INSTEAD[name]}."
    try:
        to_mathml(tex, display)
        for name in sorted(used.keys() - _mathjax_names()):
            return f"{_MATHJAX_LACKS} {used[name]}", "Use amsmath commands."
        mathra.tex_to_svg(tex, display=display, strict=True)
    except (LatexError, ValueError) as error:
        cause = re.sub(r"^(column )?\d+: ", "", str(error)).rstrip(".")
        return cause, r"Check the commands and braces. A dollar sign in prose is \$."
    return None


@cache
def _mathjax_names() -> frozenset[str]:
    """Commands and environments of MathJax 3.2's base, ams, boldsymbol, cancel and color."""
    return frozenset(Path(__file__).with_name("mathjax-names.txt").read_text("utf-8").split())


def _plain_texts(tex: str) -> str:
    """Escapes move out of \\text, where MathJax shows a backslash and math-core eats a space."""
    return _TEXT.sub(_lift_escapes, tex) if "\\text" in tex else tex


def _lift_escapes(match: re.Match[str]) -> str:
    pieces = _ESCAPED_IN_TEXT.split(match[2])
    return "".join(
        piece if odd % 2 else _text_run(match[1], piece)
        for odd, piece in enumerate(pieces)
        if piece
    )


def _text_run(command: str, words: str) -> str:
    runs = re.split(r"([<>])", words)
    return "".join(run if run in "<>" else f"{command}{{{run}}}" for run in runs)


def _portable(match: re.Match[str]) -> str:
    return r"\\ " if match[0].startswith(r"\\") else _PORTABLE.get(match[0], match[0])
