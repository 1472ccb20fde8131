"""Equations that both Word and LibreOffice show rightly.

LibreOffice reads an equation as a formula of its own language, in which | is "or", brackets
must pair and an operator needs two sides. It shows ¿ for the rest. So such signs are marked
as plain text, and what cannot be mended becomes a picture.
"""

import re
import unicodedata
from contextlib import suppress
from typing import Any

from lxml import etree

_M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
_NEEDS_PICTURE = re.compile(
    r"\\begin\{(?:align|split|eqnarray|gather|[vV]matrix)|\\begin\{array\}\{[^}]*\||"
    r"\\(?:hline|(?:over|under)brace|boxed|[bx]?cancel|ce|pu|(?:text)?color|not|x\w+arrow)\b|\""
)
_NUMBER = re.compile(r"(\\text\w*\{[^{}]*\})|(?<![\w^}])\d+(?:(?:\{,\}|\\,)\d+)+")
_OLD_COMMAND = re.compile(r"\{\\(rm|bf|it|cal)\b ?")  # which pandoc does not read
_IN_PLACE_OF = {"rm": r"\mathrm", "bf": r"\mathbf", "it": r"\mathit", "cal": r"\mathcal"}
_SYNTAX = {*"()[]|&#_*^~`%\u200b"}
_OPERATORS = {*"+-−=<>/"}
_SIGNS = {*"+-−"}
_ALPHABETS = {"double-struck": "DOUBLE-STRUCK", "script": "SCRIPT", "fraktur": "FRAKTUR"}


def needs_picture(tex: str) -> bool:
    return bool(_NEEDS_PICTURE.search(tex))


def for_pandoc(tex: str) -> str:
    safe = _NUMBER.sub(_one_word, tex).replace("</", "< /").replace("<!", "< !")
    safe = re.sub(r"\\bar\b", r"\\overline", safe)  # LibreOffice draws a bar as an acute accent
    return _OLD_COMMAND.sub(lambda old: _IN_PLACE_OF[old[1]] + "{", safe)


def one_line(tex: str) -> str:
    return " ".join(tex.split())


def mended(document: bytes) -> bytes:
    """The XML of a document, with its equations made safe for LibreOffice."""
    root = etree.fromstring(document)
    for cell in root.iterfind(f".//{_M}e"):
        if len(cell) == 0:
            etree.SubElement(etree.SubElement(cell, f"{_M}r"), f"{_M}t").text = "\u200b"
    for letters in root.iter(f"{_M}t"):
        run = letters.getparent()
        letters.text = _spelt(run).replace("\\", "∖")
        if _SYNTAX.intersection(_text(run)) or _is_name(run) or _lacks_operand(run):
            _as_plain_text(run)
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8", standalone=True)


def _one_word(number: re.Match[str]) -> str:
    """Word would space a decimal comma as it does the comma of a list."""
    digits = number[0].replace("{,}", ",").replace("\\,", "\u00a0")
    return number[1] or rf"\text{{{digits}}}"


def _text(run: Any) -> str:
    return run.findtext(f"{_M}t") or ""


def _is_name(run: Any) -> bool:
    """Such as lim, which would be read as a command, or an upright unit."""
    return _text(run).isascii() and _text(run).isalpha() and "p" in _styles(run)


def _styles(run: Any) -> set[str]:
    return {style.get(f"{_M}val") for style in run.iterfind(f"{_M}rPr/*")}


def _lacks_operand(run: Any) -> bool:
    text, before, after = _text(run), run.getprevious(), run.getnext()
    if not _OPERATORS.intersection(text):
        return False
    if len(text) > 1 or after is None or _text(after) in (_OPERATORS - _SIGNS) | {",", ";"}:
        return True
    return text not in _SIGNS and (before is None or _text(before) in {",", ";"})


def _as_plain_text(run: Any) -> None:
    for old in run.findall(f"{_M}rPr"):
        run.remove(old)
    run.insert(0, properties := etree.Element(f"{_M}rPr"))
    etree.SubElement(properties, f"{_M}nor")


def _spelt(run: Any) -> str:
    """LibreOffice ignores a letter's style, so the letter itself must be ℝ and not R."""
    styles = _styles(run)
    named = (_ALPHABETS[style] for style in styles if style in _ALPHABETS)
    alphabet = next(named, "BOLD" if "b" in styles else "BOLD ITALIC" if "bi" in styles else "")
    if not alphabet or run.find(f"{_M}rPr/{_M}nor") is not None:
        return _text(run)
    return "".join(_styled(letter, alphabet) for letter in _text(run))


def _styled(letter: str, alphabet: str) -> str:
    name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(letter, ""))
    for prefix in ("MATHEMATICAL ", ""):
        with suppress(KeyError):
            return unicodedata.lookup(f"{prefix}{alphabet} {name}")
    return letter
