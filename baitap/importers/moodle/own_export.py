"""Undo what baitap's own export adds to a question for Moodle's sake."""

import re

from lxml import etree

from baitap.importers.files import Element
from baitap.importers.moodle.fields import field_text

_VARIANT_IN_NAME = re.compile(r"\[([\w.-]+)[\]:]")
_SMALL_PRINT = re.compile(r"(?:<p><small>(?:[^<>]|<br/>)*</small></p>\s*)+$")
_SCALED_BOX = re.compile(r"(:NUMERICAL:(?:\\.|[^\\}]){1,20000}+\})\s×\s10([⁻⁰¹²³⁴-⁹]+)")
_BLOCK = '<div style="margin-bottom:[^"<>]*">'  # holds one answer
# How to answer is said after a box, below a text with boxes, above a grid, or above the options.
_INSTRUCTION = re.compile(
    r"(?<=\})(?P<unit>[^<>{}]{0,40}?) ?<em>\([^<>]*\)</em>"
    rf"|{_BLOCK}<p>(?:\(\d+\))? <em>[^<>]*</em></p></div>"
    r"|(?:(?<=<p>)(?:Đáp án|Answer):)? <em>\([^<>]*\)</em>(?=</p><table)"
    r"|<p><em>\((?:chọn mọi|select all|choose all)[^<>]*\)</em></p>",
    re.I,
)
_FOLDED_HINT = re.compile(r"<details><summary>[^<>]*</summary>(.*?)</details>", re.DOTALL)
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")

# Follows a gap whose numbers were made whole.
POWER = r"(?:<baitap-power>(?P<power>-?\d{1,3})</baitap-power>)?"


def remove_additions(question: Element) -> None:
    """The variant's id and the instructions on typing go, and a folded hint is a hint again."""
    text = question.find("questiontext/text")
    variant = _VARIANT_IN_NAME.search(field_text(question, "name"))
    markup = "" if text is None else text.text or ""
    footer = _SMALL_PRINT.search(markup, max(len(markup) - 1000, 0))
    if text is None or not (variant and footer and variant[1] in footer[0]):
        return
    for hint in _FOLDED_HINT.findall(markup):
        holder = etree.SubElement(question, "hint", format="html")
        etree.SubElement(holder, "text").text = hint
    markup = _INSTRUCTION.sub(r"\g<unit>", _FOLDED_HINT.sub("", markup[: footer.start()]))
    text.text = _SCALED_BOX.sub(_with_power, markup)


def _with_power(box: re.Match[str]) -> str:
    return f"{box[1]}<baitap-power>{box[2].translate(_SUPERSCRIPTS)}</baitap-power>"
