"""What a Moodle question may have, and a question file has no place for."""

import re
from collections.abc import Iterator

from baitap.importers.content import words_of
from baitap.importers.files import Element
from baitap.importers.moodle.answers import number_in, share_of
from baitap.importers.moodle.fields import field_content, field_text
from baitap.messages import tr

_COMBINED_FEEDBACK = ("correctfeedback", "partiallycorrectfeedback", "incorrectfeedback")
_LONGEST_STOCK_FEEDBACK = 8  # words, as in "Your answer is partially correct."
_GAP_WEIGHT = re.compile(r"\{(\d*):[A-Z_]{2,20}:")


def dropped_settings(element: Element) -> Iterator[str]:
    yield from _of_marks(element)
    if len(element.findall("units/unit")) > 1:
        yield tr("only the unit of its key was kept")
    feedback = (words_of(field_content(element.find(name))) for name in _COMBINED_FEEDBACK)
    if any(len(words.split()) > _LONGEST_STOCK_FEEDBACK for words in feedback):
        yield tr("its combined feedback was dropped")
    if words_of(field_content(element.find("responsetemplate"))):
        yield tr("its response template was dropped")
    if field_text(element, "attachments") not in {"", "0"}:
        yield tr("students can no longer attach files to their answer")
    if field_text(element, "selecttype") not in {"", "0", "ALL"}:
        yield tr("Moodle showed some of its items, and baitap shows them all")
    if field_text(element, "hidden") == "1":
        yield tr("it was hidden in Moodle")


def _of_marks(element: Element) -> Iterator[str]:
    if (weight := number_in(field_text(element, "defaultgrade"))) not in {None, 1}:
        yield tr("its weight of {weight} was dropped", weight=f"{float(weight or 0):g}")
    gaps = _GAP_WEIGHT.findall(field_text(element, "questiontext"))
    if len({weight or "1" for weight in gaps}) > 1:
        yield tr("its gaps had different weights, and now count alike")
    shares = list(map(share_of, element.iterfind("answer")))
    if field_text(element, "single").lower() not in {"0", "false"}:
        if any(share < 0 for share in shares):
            yield tr("its negative marks were dropped")
    elif len({share for share in shares if share > 0}) > 1:
        yield tr("its right options had different marks, and now count alike")
