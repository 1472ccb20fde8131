"""A formula on one line, where nothing typesets it: a gap's feedback, a spreadsheet's cell."""

import re
import unicodedata
from collections.abc import Callable
from typing import NamedTuple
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


class LineStyle(NamedTuple):
    words: Callable[[str], str]
    raised: Callable[[str], str]
    lowered: Callable[[str], str]


def as_html(tex: str, escape: Callable[[str], str]) -> str:
    return _line(tex, LineStyle(escape, "<sup>{}</sup>".format, "<sub>{}</sub>".format))


def as_plain_text(tex: str) -> str:
    """With ^ and _, as in (x^2)/(a_(n + 1))."""

    def script(sign: str) -> Callable[[str], str]:
        return lambda text: sign + (text if len(text) == 1 or text.isdecimal() else f"({text})")

    return _line(tex, LineStyle(str, script("^"), script("_")))


def _line(tex: str, style: LineStyle) -> str:
    return _flat(fromstring(to_mathml(tex, display=False)), style).strip()


def _flat(node: Element, style: LineStyle) -> str:
    match node.tag, [_flat(child, style).strip(" ") for child in node]:
        case "mfrac", [top, bottom] if node.get("linethickness") == "0":
            return f"{top}; {bottom}"
        case "mfrac", [top, bottom]:
            return f"{_grouped(top)}/{_grouped(bottom)}"
        case "msqrt", _:
            return f"√{_grouped(_row(node, style))}"
        case "mroot", [base, index]:
            return f"{style.raised(index)}√{_grouped(base)}"
        case "mover", [base, mark] if mark in _ACCENTS or unicodedata.combining(mark[:1] or " "):
            return base + _ACCENTS.get(mark, mark)
        case "msup" | "mover", [base, upper]:
            return base + style.raised(upper)
        case "msub" | "munder", [base, lower]:
            return base + style.lowered(lower)
        case "msubsup" | "munderover", [base, lower, upper]:
            return base + style.lowered(lower) + style.raised(upper)
        case "mtable", rows:
            return "; ".join(rows)
        case "mtr", cells:
            return " ".join(cells)
        case "mphantom", _:
            return ""
        case "mspace", _:
            return "\u00a0" if node.get("width", "0").startswith(("0.", "1", "2")) else ""
    return _row(node, style) if len(node) else style.words(_in_three_bytes(node.text or ""))


def _in_three_bytes(text: str) -> str:
    """Bold and script letters become plain ones, since an older MySQL cannot store them."""
    plain = (unicodedata.normalize("NFKC", c) if ord(c) > 0xFFFF else c for c in text)
    return "".join(plain).translate(_INVISIBLE)


def _row(node: Element, style: LineStyle) -> str:
    line, after_operand = "", False
    for child in node:
        flat, sign = _flat(child, style), child.text if child.tag == "mo" else None
        if sign in _SPACED and after_operand:
            flat = f" {flat} "
        elif sign in {",", ";"} and not child.attrib:
            flat += " "
        elif sign == "\u2061" and child.get("rspace", "0") != "0":
            flat = " "
        line += flat
        after_operand = sign is None or sign in ")]|‖!%"
    return line


def _grouped(line: str) -> str:
    return line if _ONE_TERM.fullmatch(line) else f"({line})"
