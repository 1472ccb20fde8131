"""An Item as Markdown and as JSON, for `baitap show` and the JSON export."""

from collections.abc import Iterator
from typing import Any

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.items.model import Item, Part
from baitap.text.language import Language
from baitap.text.numbers import plain_number


def statement(item: Item, language: Language, *, with_options: bool = False) -> str:
    blocks = [item.givens.markdown()]
    for heading, part in _headed(item):
        blocks += [heading, part.prompt.markdown()]
        for answer in part.answers:
            if not isinstance(answer, OpenAnswer):
                blocks.append(_request(answer, language))
            if with_options and isinstance(answer, ChoiceAnswer):
                options = enumerate(option.text.markdown() for option in answer.options)
                blocks.append("\n".join(f"{letter(n).upper()}. {text}" for n, text in options))
    return "\n\n".join(filter(None, blocks))


def solution(item: Item, language: Language) -> str:
    blocks = []
    for heading, part in _headed(item):
        blocks += [heading, *(step.text.markdown() for step in part.steps)]
        for answer in part.answers:
            if isinstance(answer, OpenAnswer):
                points = (f"- ({point.weight}) {point.text.markdown()}" for point in answer.rubric)
                blocks += [f"**{language.say('term.rubric')}**", "\n".join(points)]
            else:
                label = f" – {answer.label.markdown()}" if answer.label else ""
                key = answer.key_text(language).markdown()
                blocks.append(f"**{language.say('term.answer')}**{label}: {key}")
    return "\n\n".join(filter(None, blocks))


def as_json(item: Item, language: Language) -> dict[str, Any]:
    pictures = {p.name: p for text in item.texts() for p in text.pictures}
    return {
        "id": item.variant_id,
        "title": item.title,
        "inputs": item.inputs,
        "values": item.values,
        "statement": statement(item, language),
        "solution": solution(item, language),
        "parts": [
            {
                "id": part.id,
                "weight": part.weight,
                "needs": part.needs,
                "hint": part.hint.markdown(),
            }
            for part in item.parts
        ],
        "answers": [
            {"id": answer.id, "type": answer.type, "part": part.id} | _details(answer)
            for part in item.parts
            for answer in part.answers
        ],
        "images": list(pictures),
    }


def _headed(item: Item) -> Iterator[tuple[str, Part]]:
    for index, part in enumerate(item.parts):
        yield f"**{letter(index)})**" if len(item.parts) > 1 else "", part


def _request(answer: NumberAnswer | ChoiceAnswer, language: Language) -> str:
    line, instruction = answer.caption(language).markdown(), answer.instruction(language)
    if isinstance(answer, NumberAnswer):
        line = f"{line} ……… {answer.unit}".rstrip()
    return f"{line} *({instruction})*".lstrip() if instruction else line


def _details(answer: Answer) -> dict[str, Any]:
    if isinstance(answer, OpenAnswer):
        return {"rubric": [{"text": p.text.markdown(), "weight": p.weight} for p in answer.rubric]}
    if isinstance(answer, ChoiceAnswer):
        options = [
            {"text": o.text.markdown(), "correct": o.correct, "feedback": o.feedback.markdown()}
            for o in answer.options
        ]
        return {"label": answer.label.markdown(), "multiple": answer.multiple, "options": options}
    return {
        "label": answer.label.markdown(),
        "value": plain_number(answer.key.value),
        "tolerance": plain_number(answer.key.tolerance),
        "unit": answer.unit,
        "decimals": answer.precision.decimals,
        "digits": answer.precision.digits,
        "mistakes": [
            {"id": m.id, "value": plain_number(m.band.value), "feedback": m.feedback.markdown()}
            for m in answer.mistakes
        ],
    }
