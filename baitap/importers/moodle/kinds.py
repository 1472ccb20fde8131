"""Moodle's types of question that have one answer. Each fills the question's one part in."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from fractions import Fraction

from baitap.importers.content import Content, Line
from baitap.importers.files import Element
from baitap.importers.keys.values import quoted
from baitap.importers.moodle.fields import field_content, field_text
from baitap.importers.record import (
    Alternative,
    FreeResponse,
    ImportedPart,
    ImportedQuestion,
    OptionList,
    OrderedList,
    PairList,
    TypedKey,
    TypedKeys,
)
from baitap.limits import MAX_EXPONENT
from baitap.messages import tr

ANYTHING_ELSE = "*"

_YES = {"1", "true"}


@dataclass(frozen=True)
class MoodleAnswer:
    """One of a question's answers, or of a gap's."""

    text: str
    content: Content
    share: Fraction
    feedback: Content
    tolerance: str = ""


def number_in(text: str) -> Decimal | None:
    try:
        number = Decimal(text.strip().replace(",", "."))
    except InvalidOperation:
        return None
    return number if number.is_finite() and abs(number.adjusted()) <= MAX_EXPONENT else None


def share_of(answer: Element) -> Fraction:
    return as_share(answer.get("fraction", "0"))


def as_share(percentage: str) -> Fraction:
    return (Fraction(number_in(percentage) or 0) / 100).limit_denominator(1000)


def answers_of(element: Element) -> list[MoodleAnswer]:
    return [
        MoodleAnswer(
            (answer.findtext("text") or answer.text or "").strip(),
            field_content(answer),
            share_of(answer),
            field_content(answer.find("feedback")),
            field_text(answer, "tolerance"),
        )
        for answer in element.iterfind("answer")
    ]


def multichoice(element: Element, question: ImportedQuestion) -> None:
    is_single = (field_text(element, "single").lower() or "true") in _YES
    part = question.parts[0]
    part.responses = [options(answers_of(element), part, is_single=is_single)]
    question.keeps_order = field_text(element, "shuffleanswers").lower() in {"0", "false"}


def options(answers: Sequence[MoodleAnswer], part: ImportedPart, *, is_single: bool) -> OptionList:
    alternatives = [
        Alternative(
            answer.content,
            answer.share >= 1 if is_single else answer.share > 0,
            answer.feedback,
            answer.share if is_single and 0 < answer.share < 1 else None,
        )
        for answer in answers
    ]
    right = sum(alternative.is_right for alternative in alternatives)
    if not right:
        part.key_doubt = tr("the source marks no key")
    elif is_single and right > 1:
        part.key_doubt = tr("a student picks one option, but several earn the whole mark")
    return OptionList(alternatives, takes_several=not is_single)


def true_or_false(element: Element, question: ImportedQuestion) -> None:
    answers = answers_of(element)
    found = options(answers, question.parts[0], is_single=True)
    for position, (answer, alternative) in enumerate(zip(answers, found.alternatives, strict=True)):
        is_true = {"true": True, "false": False}.get(answer.text.lower(), position == 0)
        alternative.content = [Line.of("True" if is_true else "False")]
    found.is_true_or_false = True
    question.parts[0].responses = [found]


def short_answer(element: Element, question: ImportedQuestion) -> None:
    matches_case = field_text(element, "usecase").lower() in _YES
    question.parts[0].responses = [texts(answers_of(element), question, matches_case=matches_case)]


def texts(
    answers: Sequence[MoodleAnswer], question: ImportedQuestion, *, matches_case: bool
) -> TypedKeys:
    answers = _without_catch_all(answers, question)
    if any(re.search(r"(?<!\\)\*", answer.text) for answer in answers):
        question.doubts.append(tr("an answer has Moodle's wildcard *, which baitap lacks"))
    forms = [" ".join(answer.text.replace(r"\*", "*").split()) for answer in answers]
    right = [form for form, answer in zip(forms, answers, strict=True) if answer.share >= 1]
    keys = [TypedKey(quoted(right) + (" {match case}" if matches_case else ""))] if right else []
    keys += [
        TypedKey(quoted([form]), False, answer.feedback, answer.share if answer.share > 0 else None)
        for form, answer in zip(forms, answers, strict=True)
        if answer.share < 1
    ]
    return _typed(keys, answers, question)


def numerical(element: Element, question: ImportedQuestion) -> None:
    question.parts[0].responses = [numbers(answers_of(element), question, unit_of(element))]


def unit_of(element: Element) -> str:
    """The one that the key is in."""
    units = element.iterfind("units/unit")
    named = (u for u in units if number_in(field_text(u, "multiplier")) == 1)
    return next((field_text(unit, "unit_name") for unit in named), "")


def numbers(
    answers: Sequence[MoodleAnswer], question: ImportedQuestion, unit: str = ""
) -> TypedKeys:
    answers, keys = _without_catch_all(answers, question), []
    for answer in answers:
        value, tolerance = number_in(answer.text), number_in(answer.tolerance)
        if value is None:
            question.doubts.append(tr("'{text}' is not a number", text=answer.text[:40]))
            continue
        written = _numeral(value)
        if answer.share >= 1:
            written += f" ± {_numeral(abs(tolerance).normalize())}" if tolerance else ""
        keys.append(number_key(written, answer, unit))
    return _typed(keys, answers, question)


def number_key(written: str, answer: MoodleAnswer, unit: str) -> TypedKey:
    if answer.share >= 1:
        return TypedKey(f"{written} {unit}".strip(), has_decimal_points=True)
    return TypedKey(
        written, False, answer.feedback, answer.share if answer.share > 0 else None, True
    )


def _numeral(number: Decimal) -> str:
    return f"{number:f}" if -7 < number.adjusted() < 16 else f"{number:e}".replace("e+", "e")


def _without_catch_all(
    answers: Sequence[MoodleAnswer], question: ImportedQuestion
) -> list[MoodleAnswer]:
    if any(answer.text == ANYTHING_ELSE and answer.share > 0 for answer in answers):
        question.doubts.append(tr("any answer at all earns a mark"))
    return [answer for answer in answers if answer.text != ANYTHING_ELSE]


def _typed(
    keys: list[TypedKey], answers: Sequence[MoodleAnswer], question: ImportedQuestion
) -> TypedKeys:
    """What Moodle says to a right answer explains it, so it joins the solution."""
    part = question.parts[-1]
    explanation = next((answer.feedback for answer in answers if answer.share >= 1), ())
    part.solution = part.solution or explanation
    if not any(key.is_right for key in keys):
        part.key_doubt = tr("the source marks no key")
    return TypedKeys(sorted(keys, key=lambda key: not key.is_right))


def essay(element: Element, question: ImportedQuestion) -> None:
    guidance = field_content(element.find("graderinfo"))
    question.parts[0].responses = [FreeResponse([guidance] if guidance else [])]


def matching(element: Element, question: ImportedQuestion) -> None:
    pairs: list[tuple[Content, Content]] = [
        (field_content(pair), [Line.of(html.unescape(field_text(pair, "answer")))])
        for pair in element.iterfind("subquestion")
    ]
    question.parts[0].responses = [PairList([pair for pair in pairs if any(pair[1])])]


def ordering(element: Element, question: ImportedQuestion) -> None:
    question.parts[0].responses = [OrderedList([answer.content for answer in answers_of(element)])]
