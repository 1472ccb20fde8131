"""How Moodle reads a cloze and grades what is typed, as observed on Moodle 5.0."""

import re
from html import unescape
from typing import NamedTuple
from xml.etree import ElementTree

_GAP = re.compile(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", re.DOTALL)
_ALTERNATIVE = re.compile(r"(?:=|%(-?[\d.]+)%)(.+?)(?:(?<![\\&])#(.*))?", re.DOTALL)
_NUMBER = r"-?\d+\.?\d*(?:e[-+]?\d+)?"
_SLACK = 1e-14


class Alternative(NamedTuple):
    fraction: float
    text: str
    feedback: str


class Gap(NamedTuple):
    weight: int
    kind: str
    alternatives: list[Alternative]
    beside: str  # the HTML up to the next gap

    def grade(self, entry):
        """The first alternative that matches a typed entry."""
        matches = (a for a in self.alternatives if self._matches(a.text, entry))
        return next(matches, Alternative(0, "", ""))

    def _matches(self, text, entry):
        if self.kind == "SHORTANSWER":
            return text.replace(r"\*", "*").lower() == entry.strip().lower()
        if self.kind != "NUMERICAL":
            return text.replace(r"\*", "*") == entry
        centre, margin = map(float, re.fullmatch(f"({_NUMBER}):({_NUMBER})", text).groups())
        return abs(float(entry) - centre) <= margin + _SLACK * max(margin, abs(centre), _SLACK)


def gaps(question):
    fields = _GAP.split(question.findtext("questiontext/text"))[1:]
    return [
        Gap(int(weight), kind, [*map(_alternative, body.split("~"))], beside)
        for weight, kind, body, beside in zip(*[iter(fields)] * 4, strict=True)
    ]


def by_category(path):
    categories = {}
    for question in ElementTree.parse(path).getroot():
        if question.get("type") == "category":
            current = categories.setdefault(question.findtext("category/text"), [])
        else:
            current.append(question)
    return categories


def questions(out, language="en", kinds=("cloze", "multichoice")):
    """By variant id."""
    groups = by_category(out / "moodle" / language / f"all-{language}.xml").values()
    return {q.findtext("idnumber"): q for group in groups for q in group if q.get("type") in kinds}


def _alternative(source):
    percent, text, feedback = _ALTERNATIVE.fullmatch(source).groups("")
    return Alternative(float(percent or 100) / 100, _decoded(text), _decoded(feedback))


def _decoded(text):
    return unescape(text).replace(r"\}", "}").replace(r"\#", "#")
