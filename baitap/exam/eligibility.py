"""Whether a section can take a question, and how it then sets it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from baitap.answers.choice import ChoiceAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import NumberAnswer
from baitap.checks.items import displayed
from baitap.course import Question
from baitap.errors import nearest
from baitap.exam.blueprint import Section
from baitap.exam.marks import can_mark
from baitap.exam.variant_pool import Supply
from baitap.items.model import Item
from baitap.text.language import Language
from baitap.text.numbers import plain_number
from baitap.variants.rng import Rng


@dataclass(frozen=True, slots=True)
class Pick:
    section: Section
    supply: Supply
    parts: tuple[str, ...]

    @property
    def question(self) -> Question:
        return self.supply.question

    def set_from(self, item: Item, language: Language, rng: Rng) -> Item | None:
        """The picked parts as the section asks them, unless this variant cannot be set so."""
        if not {part.id for part in item.parts}.issuperset(self.parts):
            return None
        item = item.only(self.parts)
        if not self.section.as_choice:
            return item
        count, parts = self.section.options, []
        for part in item.parts:
            choices = tuple(filter(None, (_choice(a, count, language, rng) for a in part.answers)))
            if len(choices) < len(part.answers):
                return None
            parts.append(replace(part, answers=choices))
        return replace(item, parts=tuple(parts))


class Misfit(NamedTuple):
    key: str  # of the section
    cause: str  # follows the question's id
    fix: str


def filtered_out_by(section: Section, question: Question) -> str | None:
    """The section's key that rules the question out by its front matter alone."""
    metadata = question.metadata
    filters: dict[str, tuple[Sequence[object], Sequence[object]]] = {
        "ids": (section.ids, [question.id]),
        "chapters": (section.chapters, [question.chapter]),
        "difficulty": (section.difficulty, [metadata.difficulty]),
        "activity": (section.activity, [metadata.activity]),
        "tags": (section.tags, metadata.tags),
    }
    failed = (key for key, (asked, has) in filters.items() if asked and not {*asked} & {*has})
    return "exclude" if question.id in section.exclude else next(failed, None)


def fit(
    section: Section, supply: Supply, step: Fraction, language: Language, rng: Rng
) -> Pick | Misfit:
    if key := filtered_out_by(section, supply.question):
        return Misfit(key, f"is ruled out by `{key}`", "Remove one or the other.")
    item = supply.specimen
    if section.kind not in {None, item.kind}:
        return Misfit("kind", f"is not of the kind '{section.kind}'", "Remove `kind`.")
    parts = [part.id for part in item.parts]
    for name in section.parts:
        if name not in parts:
            return Misfit("parts", f"has no part '{name}'", nearest(name, parts))

    def can_set(*part_ids: str) -> bool:
        trial = Pick(section, supply, part_ids)
        return any(trial.set_from(specimen, language, rng) for specimen in supply.specimens())

    if section.parts:
        parts = [name for name in parts if name in section.parts]
    elif section.as_choice or section.part_count:
        wanted = section.part_count or 1
        if section.as_choice:
            single = (p.id for p in item.parts if len(p.answers) == 1 and not p.is_open)
            parts = list(filter(can_set, single))
        if len(parts) < wanted:
            cause = f"has {len(parts)} of the {wanted} parts that are asked for"
            fix = _choice_advice(section) if section.as_choice else "Ask for fewer."
            return Misfit("as_choice" if section.as_choice else "part_count", cause, fix)
        parts = sorted(rng.sample(parts, wanted), key=parts.index)
    if not can_set(*parts):
        return Misfit("as_choice", "cannot be set as multiple choice", _choice_advice(section))
    if not can_mark(section.points, len(parts), step):
        cause = f"has {len(parts)} parts, too many for {plain_number(section.points):g} points"
        least = f"{plain_number(step):g}, at least {plain_number(len(parts) * step):g}"
        cause = cause if section.points % step == 0 else "cannot be marked in whole steps"
        return Misfit("points", cause, f"Give it a multiple of {least}, or pick fewer parts.")
    return Pick(section, supply, tuple(parts))


def _choice_advice(section: Section) -> str:
    needed = f"`as_choice` needs a number with {section.options - 1} named mistakes"
    return f"{needed}. Name more, lower `options`, or name other `parts`."


def _choice(answer: Answer, count: int, language: Language, rng: Rng) -> ChoiceAnswer | None:
    if not isinstance(answer, NumberAnswer):
        return answer if isinstance(answer, ChoiceAnswer) else None
    choice = answer.as_choice(language, rng, count)
    return choice if len({displayed(option.text) for option in choice.options}) == count else None
