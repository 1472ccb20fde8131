"""A version's worked solutions, with the marking scheme in the margin."""

from fractions import Fraction
from html import escape

from baitap.answers.number import NumberAnswer
from baitap.exam.model import Version
from baitap.items.model import Part
from baitap.text.numbers import Precision

from ..shared.printing import solution
from .document import header, paragraphs, print_document
from .edition import Edition, Question
from .key_sheet import choice_tables
from .keys import VersionKey

_TOLERANCE = Precision(digits=2)


def solutions(edition: Edition, version: Version, key: VersionKey) -> bytes:
    title = edition.say("exam_teacher.solutions")
    body = header(edition, title, version.code) + choice_tables(edition, [key])
    if key.written:
        body += paragraphs([edition.say("exam_teacher.joint_steps")], "instructions")
    for section in edition.sections(version):
        body += f"<h2>{escape(section.title)}</h2>" if section.title else ""
        body += "".join(_question(edition, question) for question in section.questions)
    total = edition.points(sum((slot.points for slot in edition.exam.slots), Fraction(0)))
    body += paragraphs([f"{edition.say('exam_teacher.total')}: {total}"], "total")
    return print_document(edition, title, body, "solutions", edition.code_line(version.code)).data


def _question(edition: Edition, question: Question) -> str:
    item = question.item
    heading = f"<b>{escape(question.heading)}</b> <i>{escape(item.title)}</i>"
    heading += f" <small>{escape(item.variant_id)}</small>"
    worked = solution(
        item,
        edition.language,
        marks={part.id: _marks(edition, question, part) for part in item.parts},
        endings={part.id: _tolerances(edition, part) for part in item.parts},
    )
    return f'<section><p class="lead">{heading}</p>{worked}</section>'


def _marks(edition: Edition, question: Question, part: Part) -> list[str]:
    """A bubbled question is right or wrong, so its whole mark stands beside its key."""
    if question.slot.options:
        return [*("" for _ in part.steps), edition.number(question.slot.points)]
    return [edition.number(mark) if mark else "" for mark in question.task.marks[part.id]]


def _tolerances(edition: Edition, part: Part) -> str:
    """Only those that allow more than another last digit."""
    notation = edition.language.notation
    ranges = [
        f"{notation.number(a.key.value, a.precision).text}\u00a0±\u00a0"
        + notation.number(_TOLERANCE.round(a.key.tolerance)).text
        for a in part.answers
        if isinstance(a, NumberAnswer) and a.key.tolerance >= a.precision.step(a.key.value) > 0
    ]
    accepted = edition.say("exam_teacher.accepted", ranges="; ".join(ranges))
    return paragraphs([accepted] * bool(ranges), "aside")
