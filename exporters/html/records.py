"""An item as the data that the scripts show and grade."""

from decimal import Context
from fractions import Fraction
from hashlib import blake2b
from typing import Any

from baitap.answers.carry import Carry, to_sympy
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import Band, NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.items.model import Item, Part
from baitap.text.language import Language
from baitap.text.numbers import exact

from .site_html import SiteRenderer

Record = dict[str, Any]

_LONGEST_BITS = 2000  # of a fraction that is written in full; nobody can type a longer one


def item_record(item: Item, language: Language, renderer: SiteRenderer) -> Record:
    needed = {name for part in item.parts for name in part.needs}
    return {
        "id": item.variant_id,
        "stamp": _digest(item.variant_id, item.inputs),
        "firstStamp": _first_stamp(item),
        "givens": renderer.html(item.givens),
        "parts": [_part(part, part.id in needed, language, renderer) for part in item.parts],
    }


def _part(part: Part, is_needed: bool, language: Language, renderer: SiteRenderer) -> Record:
    return {
        "id": part.id,
        "open": part.is_open,
        "weight": part.weight,
        "prompt": renderer.html(part.prompt),
        "hint": renderer.html(part.hint),
        "steps": [renderer.html(step.text) for step in part.steps],
        # A mock test leaves open parts out.
        "recap": renderer.html(part.recap) if part.is_open and is_needed else "",
        "answers": [
            {"id": answer.id, "type": answer.type, **_answer(answer, language, renderer)}
            for answer in part.answers
        ],
    }


def _answer(answer: Answer, language: Language, renderer: SiteRenderer) -> Record:
    if isinstance(answer, NumberAnswer):
        details = _number(answer, language, renderer)
    elif isinstance(answer, ChoiceAnswer):
        details = _choice(answer, renderer)
    else:
        return {
            "stamp": _digest(len(answer.rubric)),
            "rubric": [{"text": renderer.html(p.text), "weight": p.weight} for p in answer.rubric],
        }
    return {"label": renderer.html(answer.label), "format": answer.instruction(language), **details}


def _choice(answer: ChoiceAnswer, renderer: SiteRenderer) -> Record:
    names = sorted(option.id for option in answer.options)
    options = [
        {
            "id": _digest(option.id),  # names no mistake
            "firstId": names.index(option.id),
            "text": renderer.html(option.text),
            "correct": option.correct,
            "feedback": renderer.html(option.feedback),
            "pinned": option.pinned,
        }
        for option in answer.options
    ]
    stamp = _digest(sorted(option["id"] for option in options if option["correct"]))
    return {"stamp": stamp, "multiple": answer.multiple, "options": options}


def _number(answer: NumberAnswer, language: Language, renderer: SiteRenderer) -> Record:
    return {
        "stamp": _digest(_rational(answer.key.value)),
        "unit": answer.unit,
        "decimals": answer.precision.decimals,
        "digits": answer.precision.digits,
        "key": {**_band(answer.key), "text": renderer.html(answer.key_text(language))},
        "mistakes": [
            {**_band(mistake.band), "feedback": renderer.html(mistake.feedback)}
            for mistake in answer.mistakes
        ],
        "carry": answer.carry and _carry(answer.carry),
    }


def _band(band: Band) -> Record:
    return {"value": _rational(band.value), "tolerance": _rational(band.tolerance)}


def _rational(value: Fraction) -> str:
    """As text, since JSON's floats would decide the edge of a tolerance."""
    if max(value.numerator.bit_length(), value.denominator.bit_length()) <= _LONGEST_BITS:
        return str(value)
    return str(Context(prec=60).divide(value.numerator, value.denominator))


def _carry(carry: Carry) -> Record:
    return {"from": carry.answers, "tree": _tree(to_sympy(carry.expression), carry)}


def _tree(node: Any, carry: Carry) -> str | list[Any]:
    """A number, ["answer", id], or a sympy operation's name followed by its operands."""
    if node.is_Symbol:
        known = carry.constants.get(node.name)
        return ["answer", node.name] if known is None else _rational(known)
    if node.is_Atom:
        return _rational(exact(node))
    return [node.func.__name__, *(_tree(operand, carry) for operand in node.args)]


def _digest(*facts: object) -> str:
    return blake2b(repr(facts).encode(), digest_size=6).hexdigest()


def _first_stamp(item: Item) -> str:
    """By this, work that was stored in format 1 finds its variant. It must never change."""

    def key(answer: Answer) -> object:
        if isinstance(answer, NumberAnswer):
            return _rational(answer.key.value)
        if isinstance(answer, ChoiceAnswer):
            return sorted((option.id, option.correct) for option in answer.options)
        return len(answer.rubric) if isinstance(answer, OpenAnswer) else None

    return _digest(item.variant_id, item.inputs, [(a.id, key(a)) for a in item.answers])
