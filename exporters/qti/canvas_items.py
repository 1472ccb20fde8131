"""Canvas has one answer to a question, so each answer becomes a self-contained QTI 1.2 item."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from baitap.answers.choice import ChoiceAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.items.model import Item, Part
from baitap.pipeline.exporting import Entry, Target

from ..shared.lms.boxes import Box, Range
from ..shared.lms.naming import question_name
from ..shared.lms.sheet import Sheet, paragraph
from .elements import leaf, tag
from .pools import Member, Pools, identifier
from .qti_html import IMAGES, CanvasRenderer

_LONGEST_TEXT = 16_000  # of Canvas's 16,384 characters, since it lengthens images' addresses
_MOST_DECIMALS = 4  # Canvas rounds an entry to these
_TOO_LONG = 10**15
_RESPONSE = "response1"
_FULL_MARKS = '<setvar action="Set" varname="SCORE">100</setvar>'
_OUTCOMES = (
    '<outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>'
)


def pools(entry: Entry, target: Target) -> Pools:
    found = Pools(entry.question.id, entry.question.chapter)
    renderer = CanvasRenderer()
    for item in entry.items:
        found.notes.update(_limits(item))
        found.states_results |= any(part.needs for part in item.parts)
        has_several = len([*item.answers]) > 1
        for part, answer, alone in _one_by_one(item):
            name = answer.id if has_several else ""
            if member := _member(Sheet(alone, name, renderer, target.language), part, found.notes):
                found.members[question_name(entry, target, name)].append(member)
            if isinstance(answer, ChoiceAnswer):
                found.keeps_order |= any(option.pinned for option in answer.options)
    if found.states_results:
        found.notes.add("In Canvas a part states earlier results, so its quiz allows no going back")
    if found.keeps_order:
        found.notes.add("Canvas cannot pin an option, so that chapter's quiz does not shuffle")
    found.images = {IMAGES + name: picture.data for name, picture in renderer.pictures.items()}
    return found


def _one_by_one(item: Item) -> Iterator[tuple[Part, Answer, Item]]:
    for part in item.parts:
        (recapped,) = item.only([part.id]).parts
        for answer in part.answers:
            yield part, answer, replace(item, parts=(replace(recapped, answers=(answer,)),))


def _limits(item: Item) -> Iterator[str]:
    if len([*item.answers]) > 1:
        yield "Canvas asks one answer at a time: each is drawn apart, and repeats the givens"
    for answer in item.answers:
        if isinstance(answer, NumberAnswer) and answer.mistakes:
            yield "Canvas has no feedback for a wrong number, so the solution lists the mistakes"
        elif isinstance(answer, ChoiceAnswer) and answer.multiple:
            yield "Canvas gives partial credit for multiple answers by a rule of its own"
        elif isinstance(answer, OpenAnswer):
            yield "Canvas has no field for graders, so an essay's rubric follows its solution"
    if any(part.hint for part in item.parts):
        yield "Canvas has no hints, so they come with the solution"


def _member(sheet: Sheet, part: Part, notes: set[str]) -> Member | None:
    item, answer = sheet.item, next(sheet.item.answers)
    statement = sheet.statement(lambda _: _request(sheet, answer, part)) + sheet.footer()
    options = answer.options if isinstance(answer, ChoiceAnswer) else ()
    texts = [sheet.renderer.inline(text) for o in options for text in (o.text, o.feedback)]
    if max(map(len, (statement, *texts))) > _LONGEST_TEXT:
        notes.add("Canvas takes 16,384 characters in a field: a longer question is left out")
        return None
    solution = _solution(sheet, answer, notes)
    name = identifier(item.language, item.variant_id, answer.id, statement, solution, *texts)
    feedback = {"general_fb": solution}
    conditions = [_shows("<other/>", "general_fb")] if solution else []
    if isinstance(answer, ChoiceAnswer):
        labels = [f"{name}c{number}" for number in range(len(options))]
        kind, response, right = _choice(answer, labels, texts[::2])
        for label, html in zip(labels, texts[1::2], strict=True):
            feedback[f"{label}_fb"] = html
            conditions += [_shows(_equals(label), f"{label}_fb")] if html else []
    else:
        kind, response, right = _typed(sheet.boxes.get(answer.id))
    conditions += (_condition(test, _FULL_MARKS, "No") for test in right)
    points = max(round(part.weight / len(part.answers), 2), 0.01)
    xml = tag(
        "item",
        tag("itemmetadata", _metadata(question_type=kind, points_possible=points)),
        tag("presentation", _material(statement), response),
        tag("resprocessing", _OUTCOMES, *conditions or [_condition("<other/>", "", "No")]),
        *(
            tag("itemfeedback", tag("flow_mat", _material(html)), ident=ident)
            for ident, html in feedback.items()
            if html
        ),
        ident=name,
        title=sheet.name,
    )
    return Member(name, f"{xml}\n".encode(), points)


def _request(sheet: Sheet, answer: Answer, part: Part) -> str:
    only = f"<p><em>{sheet.say('lms.this_only')}</em></p>" if len(part.answers) > 1 else ""
    if isinstance(answer, NumberAnswer):
        return only + paragraph(sheet.number_line(answer, "______"))
    return only + paragraph(sheet.caption(answer)) if isinstance(answer, ChoiceAnswer) else ""


def _solution(sheet: Sheet, answer: Answer, notes: set[str]) -> str:
    """With the mistakes: Canvas would take any range in a condition for a right answer."""
    html = sheet.hints_and_solution(lambda box: box.answer.mistakes)
    html += sheet.rubric() if isinstance(answer, OpenAnswer) else ""
    if len(html) <= _LONGEST_TEXT:
        return html
    notes.add("Canvas takes 16,384 characters in a field: a longer solution gives only its key")
    key = sheet.key_line(answer)
    return key if len(key) <= _LONGEST_TEXT else ""


def _choice(
    answer: ChoiceAnswer, labels: list[str], texts: list[str]
) -> tuple[str, str, list[str]]:
    """Canvas's name for the type, the input, and the conditions that earn the mark."""
    pairs = zip(labels, texts, strict=True)
    shown = (tag("response_label", _material(html), ident=label) for label, html in pairs)
    count = "Multiple" if answer.multiple else "Single"
    response = tag(
        "response_lid", tag("render_choice", *shown), ident=_RESPONSE, rcardinality=count
    )
    ticks = [(_equals(label), o.correct) for label, o in zip(labels, answer.options, strict=True)]
    if not answer.multiple:
        return "multiple_choice_question", response, [tick for tick, right in ticks if right]
    exactly = tag("and", *(tick if right else tag("not", tick) for tick, right in ticks))
    return "multiple_answers_question", response, [exactly]


def _typed(box: Box | None) -> tuple[str, str, list[str]]:
    """As `_choice`, for a number or, without a box, for an essay."""
    if box is None:
        kind, style, right = "essay_question", "String", []
    elif box.is_text:
        kind, style, right = "short_answer_question", "String", [*map(_equals, box.spellings())]
    else:
        kind, style, right = "numerical_question", "Decimal", [*map(_within, _ranges(box))]
    field = tag("render_fib", '<response_label ident="answer1"/>', fibtype=style)
    return kind, tag("response_str", field, ident=_RESPONSE, rcardinality="Single"), right


def _ranges(box: Box) -> list[Range]:
    unscaled = box.unscaled() if box.power >= -_MOST_DECIMALS else None
    fits = unscaled and abs(unscaled.centre) + unscaled.margin < _TOO_LONG
    return [*box.right(), unscaled] if unscaled and fits else box.right()


def _within(span: Range) -> str:
    low, centre, high = (format(value, "f") for value in span.decimals())
    bounds = leaf("vargte", low, respident=_RESPONSE), leaf("varlte", high, respident=_RESPONSE)
    return tag("or", _equals(centre), tag("and", *bounds))


def _equals(value: str) -> str:
    return leaf("varequal", value, respident=_RESPONSE)


def _shows(test: str, feedback: str) -> str:
    action = f'<displayfeedback feedbacktype="Response" linkrefid="{feedback}"/>'
    return _condition(test, action, "Yes")


def _condition(test: str, action: str, goes_on: str) -> str:
    tested = f"<conditionvar>{test}</conditionvar>"
    return f'<respcondition continue="{goes_on}">{tested}{action}</respcondition>'


def _material(html: str) -> str:
    return tag("material", leaf("mattext", html, texttype="text/html"))


@cache
def _metadata(**fields: object) -> str:
    entries = (leaf("fieldlabel", key) + leaf("fieldentry", value) for key, value in fields.items())
    return tag("qtimetadata", *(tag("qtimetadatafield", entry) for entry in entries))
