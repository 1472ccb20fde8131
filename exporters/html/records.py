"""An item as the data that the scripts show and grade. See scripts/types.d.ts."""

from baitap.answers.choice import ChoiceAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.items.model import Item, Part
from baitap.text.language import Language

from .answer_records import AnswerRecorder, Record, digest, rational
from .site_html import SiteRenderer


def item_record(item: Item, language: Language, renderer: SiteRenderer) -> Record:
    needed = {name for part in item.parts for name in part.needs}
    return {
        "id": item.variant_id,
        "stamp": digest(item.variant_id, item.inputs),
        "firstStamp": _first_stamp(item),
        "givens": renderer.html(item.givens),
        "parts": [_part(part, part.id in needed, language, renderer) for part in item.parts],
    }


def _part(part: Part, is_needed: bool, language: Language, renderer: SiteRenderer) -> Record:
    places = {name: place for place, name in enumerate(part.prompt.blanks())}
    answers = sorted(part.answers, key=lambda answer: places.get(answer.id, len(places)))
    return {
        "id": part.id,
        "open": part.is_open,
        "weight": part.weight,
        "prompt": renderer.html(part.prompt, blanks=places),
        "hint": renderer.html(part.hint),
        "steps": [renderer.html(step.text) for step in part.steps],
        # A mock test leaves open parts out.
        "recap": renderer.html(part.recap) if part.is_open and is_needed else "",
        "answers": list(map(AnswerRecorder(language, renderer).record, answers)),
    }


def _first_stamp(item: Item) -> str:
    """By this, work that was stored in format 1 finds its variant. It must never change."""

    def key(answer: Answer) -> object:
        if isinstance(answer, NumberAnswer):
            return rational(answer.key.value)
        if isinstance(answer, ChoiceAnswer):
            return sorted((option.id, option.correct) for option in answer.options)
        return len(answer.rubric) if isinstance(answer, OpenAnswer) else None

    return digest(item.variant_id, item.inputs, [(a.id, key(a)) for a in item.answers])
