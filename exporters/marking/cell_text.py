"""A text for a spreadsheet's cell, where TeX would be hard to read."""

import unicodedata
from xml.etree.ElementTree import Element, fromstring

from baitap.text.rich_text import Text
from baitap.text.tex import to_mathml

_JOINTS = {
    "mfrac": "/",
    "msub": "_",
    "munder": "_",
    "msup": "^",
    "msubsup": "_^",
    "munderover": "_^",
}
_SEPARATORS = {"mtable": "; ", "mtr": " "}


def cell_text(text: Text) -> str:
    """On one line: $\\frac{\\partial p}{x^2}$ is (∂p)/(x^2)."""
    pieces = []
    for kind, content, _ in text.pieces():
        if kind in {"math", "display"}:
            pieces.append(_linear(fromstring(to_mathml(content, display=False))))
        elif kind in {"words", "code", "code_block"}:
            pieces.append(content)
        elif kind == "close" and content in {"p", "li", "td", "th"}:
            pieces.append(" ")
    return " ".join("".join(pieces).split())


def _linear(node: Element) -> str:
    parts = [_linear(child) for child in node]
    if joints := _JOINTS.get(node.tag):
        first, *others = parts
        first = _grouped(first) if node.tag == "mfrac" else first
        is_choose = node.get("linethickness") == "0"
        pairs = zip(";" if is_choose else joints, map(_grouped, others), strict=False)
        return first + "".join(joint + other for joint, other in pairs)
    if node.tag == "msqrt":
        return f"√{_grouped(''.join(parts))}"
    if node.tag == "mroot":
        return f"{_grouped(parts[0])}^(1/{parts[1]})"
    own = " " if node.tag == "mspace" else unicodedata.normalize("NFKC", node.text or "")
    return own.replace("\u2061", " ") + _SEPARATORS.get(node.tag, "").join(parts)


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isdecimal() else f"({text})"
