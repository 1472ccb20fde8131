"""Moodle's types of question that have one answer. Each fills the question's one part in."""

import html
import re
from collections.abc import Sequence

from baitap.importers.content import Content, TextLine
from baitap.importers.files import Element
from baitap.importers.keys.values import quoted
from baitap.importers.moodle.answers import MoodleAnswer, answers_of, typed_keys, without_catch_all
from baitap.importers.moodle.fields import field_content, field_text
from baitap.importers.record import (
    Alternative,
    FreeResponse,
    ImportedPart,
    ImportedQuestion,
    OptionList,
    OrderedList,
    PairList,
    TypedKeys,
    WrittenKey,
)
from baitap.messages import tr

_YES = {"1", "true"}
_WEIGHTED = re.compile(r"\([\d.,]+\) ")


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
            answer.part_mark if is_single else None,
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
        alternative.content = [TextLine.of("True" if is_true else "False")]
    found.is_true_or_false = True
    question.parts[0].responses = [found]


def short_answer(element: Element, question: ImportedQuestion) -> None:
    matches_case = field_text(element, "usecase").lower() in _YES
    question.parts[0].responses = [texts(answers_of(element), question, matches_case=matches_case)]


def texts(
    answers: Sequence[MoodleAnswer], question: ImportedQuestion, *, matches_case: bool
) -> TypedKeys:
    answers = without_catch_all(answers, question)
    if any(re.search(r"(?<!\\)\*", answer.text) for answer in answers):
        question.doubts.append(tr("an answer has Moodle's wildcard *, which baitap lacks"))
    forms = [" ".join(answer.text.replace(r"\*", "*").split()) for answer in answers]
    right = [form for form, answer in zip(forms, answers, strict=True) if answer.share >= 1]
    keys = [WrittenKey(quoted(right) + (" {match case}" if matches_case else ""))] if right else []
    keys += [
        WrittenKey(quoted([form]), False, answer.feedback, answer.part_mark)
        for form, answer in zip(forms, answers, strict=True)
        if answer.part_mark or (answer.share < 1 and answer.feedback)
    ]
    return typed_keys(keys, answers, question)


def essay(element: Element, question: ImportedQuestion) -> None:
    guidance = field_content(element.find("graderinfo"))
    weighted = [
        b for b in guidance if isinstance(b, TextLine) and b.is_bullet and _WEIGHTED.match(b.text)
    ]
    points: list[Content] = [[line.stripped()] for line in weighted] or [guidance]
    question.parts[0].responses = [FreeResponse(list(filter(None, points)))]


def matching(element: Element, question: ImportedQuestion) -> None:
    pairs: list[tuple[Content, Content]] = [
        (field_content(pair), [TextLine.of(html.unescape(field_text(pair, "answer")))])
        for pair in element.iterfind("subquestion")
    ]
    question.parts[0].responses = [PairList([pair for pair in pairs if any(pair[1])])]


def ordering(element: Element, question: ImportedQuestion) -> None:
    question.parts[0].responses = [OrderedList([answer.content for answer in answers_of(element)])]
