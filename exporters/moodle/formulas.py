"""A formula as one line of text with <sup> and <sub>, for places that MathJax does not reach."""

import re
import unicodedata
from collections.abc import Callable
from xml.etree.ElementTree import Element, fromstring

from baitap.text.tex import to_mathml

_SPACED = frozenset("=≈≠<>≤≥≪≫∝∈→⇒+−±×·⋅")
_INVISIBLE = dict.fromkeys([*range(0x2061, 0x2065), 0xFE00, 0xFE01])
_ACCENTS = {
    "^": "\u0302",
    "ˆ": "\u0302",
    "¯": "\u0304",
    "‾": "\u0304",
    "~": "\u0303",
    "˜": "\u0303",
}
_ONE_TERM = re.compile(r"(?:[\w.,\u00a0]|</?su[bp]>)*")

Escape = Callable[[str], str]


def without_typesetting(tex: str, escape: Escape) -> str:
    return _flat(fromstring(to_mathml(tex, display=False)), escape).strip()


def _flat(node: Element, escape: Escape) -> str:
    match node.tag, [_flat(child, escape).strip(" ") for child in node]:
        case "mfrac", [top, bottom] if node.get("linethickness") == "0":
            return f"{top}; {bottom}"
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case "msqrt", _:
            return f"√{_grouped(_row(node, escape))}"
        case "mroot", [base, index]:
            return f"<sup>{index}</sup>√{_grouped(base)}"
        case "mover", [base, mark] if mark in _ACCENTS or unicodedata.combining(mark[:1] or " "):
            return base + _ACCENTS.get(mark, mark)
        case "msup" | "mover", [base, upper]:
            return f"{base}<sup>{upper}</sup>"
        case "msub" | "munder", [base, lower]:
            return f"{base}<sub>{lower}</sub>"
        case "msubsup" | "munderover", [base, lower, upper]:
            return f"{base}<sub>{lower}</sub><sup>{upper}</sup>"
        case "mtable", rows:
            return "; ".join(rows)
        case "mtr", cells:
            return " ".join(cells)
        case "mphantom", _:
            return ""
        case "mspace", _:
            return "\u00a0" if node.get("width", "0").startswith(("0.", "1", "2")) else ""
    return _row(node, escape) if len(node) else escape(_in_three_bytes(node.text or ""))


def _in_three_bytes(text: str) -> str:
    """Bold and script letters become plain ones, since an older MySQL cannot store them."""
    plain = (unicodedata.normalize("NFKC", c) if ord(c) > 0xFFFF else c for c in text)
    return "".join(plain).translate(_INVISIBLE)


def _row(node: Element, escape: Escape) -> str:
    html, after_operand = "", False
    for child in node:
        flat, sign = _flat(child, escape), child.text if child.tag == "mo" else None
        if sign in _SPACED and after_operand:
            flat = f" {flat} "
        elif sign in {",", ";"} and not child.attrib:
            flat += " "
        elif sign == "\u2061" and child.get("rspace", "0") != "0":
            flat = " "
        html += flat
        after_operand = sign is None or sign in ")]|‖!%"
    return html


def _grouped(html: str) -> str:
    return html if _ONE_TERM.fullmatch(html) else f"({html})"
