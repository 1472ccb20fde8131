"""An Item as Markdown and as JSON, for `baitap show` and the JSON export."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from baitap.answers.base import letter
from baitap.items.model import Item, Part
from baitap.text.language import Language


def statement(item: Item, language: Language, *, with_options: bool = False) -> str:
    blocks = [item.givens.markdown()]
    for heading, part in _headed(item):
        blocks += [heading, part.prompt.markdown()]
        for answer in part.answers:
            blocks.append(answer.request(language).markdown())
            if with_options:
                offered = answer.offered(language)
                for _, run in groupby(offered, key=lambda entry: entry[0][0].isdigit()):
                    blocks.append("\n".join(f"{label} {text.markdown()}" for label, text in run))
    return "\n\n".join(filter(None, blocks))


def solution(item: Item, language: Language) -> str:
    blocks = []
    for heading, part in _headed(item):
        blocks += [heading, *(step.text.markdown() for step in part.steps)]
        if part.rubric:
            points = (f"- ({point.weight}) {point.text.markdown()}" for point in part.rubric)
            blocks += [f"**{language.say('term.rubric')}**", "\n".join(points)]
        blocks += (answer.key_line(language).markdown() for answer in part.answers)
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
            {"id": answer.id, "type": answer.type, "part": part.id}
            | ({} if part.is_open else {"label": answer.label.markdown()})
            | answer.details(language)
            for part in item.parts
            for answer in part.answers
        ],
        "images": list(pictures),
    }


def _headed(item: Item) -> Iterator[tuple[str, Part]]:
    for index, part in enumerate(item.parts):
        yield f"**{letter(index)})**" if len(item.parts) > 1 else "", part
