"""The fields of a question's notes. Variant 0 is plain HTML; the others wait in templates."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from html import escape

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.items.model import Item, Part
from baitap.pipeline.exporting import Entry, Target
from baitap.text.html import MathJaxRenderer
from baitap.text.language import Language
from baitap.text.pictures import Picture

# Past this size a note takes no more variants, so that a collection still syncs quickly.
_NOTE_BUDGET = 100_000
_FEWEST_VARIANTS = 10
_FORMULA_AND_STOP = re.compile(r"\\\((?:(?!\\\)).)*\\\)[,.;:?]")


@dataclass
class Card:
    question_id: str
    part_id: str
    chapter: int
    title: str
    tags: list[str]
    fronts: list[str] = field(default_factory=list)
    backs: list[str] = field(default_factory=list)
    pictures: set[Picture] = field(default_factory=set)
    is_full: bool = False


class CardRenderer(MathJaxRenderer):
    def __init__(self, pictures: set[Picture]) -> None:
        self._pictures = pictures

    def words(self, words: str) -> str:
        return as_text(words)

    def math(self, tex: str, display: bool) -> str:
        formula = super().math(tex, display)
        return formula[:2] + formula[2:].replace("[", "&#91;")

    def picture(self, picture: Picture, alt: str) -> str:
        self._pictures.add(picture)
        return f'<img src="{picture.name}" alt="{escape(alt).replace("[", "&#91;")}">'


def as_text(words: str) -> str:
    r"""Anki acts on [sound:…] and [$] in any field, and MathJax on \( and \[."""
    return escape(words, quote=False).replace("[", "&#91;").replace("\\", "<span>&#92;</span>")


def convert(entry: Entry, target: Target) -> list[Card]:
    cards: dict[str, Card] = {}
    seen: set[tuple[str, str]] = set()
    for item in entry.instances:
        for index, part in enumerate(item.parts):
            if part.id not in cards:
                title = f"{item.title} ({letter(index)})" if len(item.parts) > 1 else item.title
                tags = list(_tags(entry, target))
                cards[part.id] = Card(
                    item.question_id, part.id, entry.question.chapter, title, tags
                )
            _add_variant(cards[part.id], item.only([part.id]), target.language, seen)
    return list(cards.values())


def with_templates(variants: Sequence[str]) -> str:
    tied = r'<span class="tied">\g<0></span>'  # or a line could start with the comma
    first, *others = (_FORMULA_AND_STOP.sub(tied, variant) for variant in variants)
    return f"<div>{first}</div>" + "".join(f"<template>{other}</template>" for other in others)


def _add_variant(card: Card, item: Item, language: Language, seen: set[tuple[str, str]]) -> None:
    size = sum(map(len, card.fronts + card.backs))
    card.is_full = size > _NOTE_BUDGET and len(card.fronts) >= _FEWEST_VARIANTS
    if card.is_full:
        return
    html, [part] = CardRenderer(card.pictures), item.parts
    front = html.block(item.givens + part.prompt) + "".join(_blanks(part, html, language))
    if (part.id, front) in seen:  # variants of an exercise may agree on one part
        return
    seen.add((part.id, front))
    if part.hint:
        summary = f"<summary>{as_text(language.say('term.hint'))}</summary>"
        front += f"<details>{summary}{html.block(part.hint)}</details>"
    variant = as_text(language.say("term.variant", id=item.variant_id))
    card.fronts.append(front)
    card.backs.append("".join(_back(part, html, language)) + f'<p class="note">{variant}</p>')


def _blanks(part: Part, html: CardRenderer, language: Language) -> Iterator[str]:
    for answer in part.answers:
        if isinstance(answer, OpenAnswer):
            continue
        caption = html.inline(answer.caption(language))
        instruction = as_text(answer.instruction(language))
        note = f' <span class="note">({instruction})</span>' if instruction else ""
        if isinstance(answer, NumberAnswer):
            yield f'<p>{caption} <span class="blank">?</span> {as_text(answer.unit)}{note}</p>'
            continue
        yield f"<p>{caption}{note}</p>" if caption or note else ""
        yield '<ol class="options" type="A">'
        for option in answer.options:
            pin = " data-pinned" if option.pinned else ""
            yield f"<li{pin}>{html.inline(option.text)}</li>"
        yield "</ol>"


def _back(part: Part, html: CardRenderer, language: Language) -> Iterator[str]:
    """Options are named by their text, since their letters change at each review."""
    wrong: list[tuple[str, str]] = []
    for answer in part.answers:
        if isinstance(answer, OpenAnswer):
            continue
        caption = (
            html.inline(answer.caption(language)) or as_text(language.say("term.answer")) + ":"
        )
        key, right = html.inline(answer.key_text(language)), ""
        if isinstance(answer, ChoiceAnswer):
            positions = (str(n) for n, option in enumerate(answer.options) if option.correct)
            right = f' data-right="{" ".join(positions)}"'
            key += "".join(html.block(o.feedback) for o in answer.options if o.correct)
            explained = [(o.text, o.feedback) for o in answer.options if not o.correct]
        else:
            explained = [
                (answer.quantity(m.band.value, language), m.feedback) for m in answer.mistakes
            ]
        yield f'<div class="key"{right}><b>{caption}</b> {key}</div>'
        wrong += [(html.inline(what), html.inline(why)) for what, why in explained if why]
    yield html.block(part.solution)
    if part.is_open:
        points = "".join(f"<li>{html.inline(point.text)}</li>" for point in part.marking)
        yield f"<p><b>{as_text(language.say('term.rubric'))}</b></p><ul>{points}</ul>"
    if wrong:
        entries = "".join(f"<dt>{what}</dt><dd>{why}</dd>" for what, why in wrong)
        summary = f"<summary>{as_text(language.say('term.mistakes'))}</summary>"
        yield f"<details>{summary}<dl>{entries}</dl></details>"


def _tags(entry: Entry, target: Target) -> Iterator[str]:
    metadata, say = entry.question.metadata, target.language.say
    names = [say(f"kind.{entry.kind}"), say(f"difficulty.{metadata.difficulty}"), *metadata.tags]
    for name in [say("term.chapter", number=f"{entry.question.chapter:02}"), *names]:
        if slug(name):
            yield f"{slug(target.course.id)}::{slug(name)}"


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")
