"""Undo what baitap's own export adds to a question for Moodle's sake."""

import re

from baitap.importers.files import Element
from baitap.importers.moodle.fields import field_text

_VARIANT_IN_NAME = re.compile(r"\[([\w.-]+)[\]:]")
_SMALL_PRINT = re.compile(r"(?:<p><small>(?:[^<>]|<br/>)*</small></p>\s*)+$")
_AFTER_BOX = re.compile(r"(?<=\})(?:\s×\s10([⁻⁰¹²³⁴-⁹]+))?([^<>{}]{0,40}?) ?<em>\([^<>]*\)</em>")
_SUPERSCRIPTS = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")

# Follows a gap whose numbers were made whole.
POWER = r"(?:<baitap-power>(?P<power>-?\d{1,3})</baitap-power>)?"


def remove_additions(question: Element) -> None:
    """The variant's id, and the instructions on typing into a box."""
    text, variant = (
        question.find("questiontext/text"),
        _VARIANT_IN_NAME.search(field_text(question, "name")),
    )
    markup = "" if text is None else text.text or ""
    footer = _SMALL_PRINT.search(markup, max(len(markup) - 1000, 0))
    if text is not None and variant and footer and variant[1] in footer[0]:
        text.text = _AFTER_BOX.sub(_without_instruction, markup[: footer.start()])


def _without_instruction(after: re.Match[str]) -> str:
    power = (after[1] or "").translate(_SUPERSCRIPTS)
    return (f"<baitap-power>{power}</baitap-power>" if power else "") + after[2]
