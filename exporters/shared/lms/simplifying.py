"""No LMS grades a formula, so it becomes a choice, a number or an essay."""

from collections.abc import Iterator
from dataclasses import replace

from baitap.answers.formula_answer import FormulaAnswer
from baitap.answers.grid import GridAnswer
from baitap.answers.kinds import Answer, simpler
from baitap.answers.open import OpenAnswer, Step
from baitap.items.model import Item, Part
from baitap.messages import tr
from baitap.text.language import Language
from baitap.variants.rng import Rng


def without_formulas(item: Item, language: Language, notes: set[str]) -> Item:
    """The solution still ends in the formula. `notes` gets what changed."""
    if not any(isinstance(answer, FormulaAnswer | GridAnswer) for answer in item.answers):
        return item
    return replace(item, parts=tuple(_part(item, part, language, notes) for part in item.parts))


def pieces_of(answer: Answer, item: Item, language: Language) -> list[Answer]:
    return list(simpler(answer, language, Rng(item.variant_id, item.inputs, answer.id)))


def split(item: Item) -> Iterator[tuple[str, Item]]:
    """The parts that a machine grades, then each open part, named if it has siblings."""
    if graded := [part.id for part in item.parts if not part.is_open]:
        yield "", item.only(graded)
    for part in item.parts:
        if part.is_open:
            yield part.id if len(item.parts) > 1 else "", item.only([part.id])


def _part(item: Item, part: Part, language: Language, notes: set[str]) -> Part:
    answers, steps = list(part.answers), list(part.steps)
    for position, answer in enumerate(part.answers):
        if not isinstance(answer, FormulaAnswer | GridAnswer):
            continue
        first = pieces_of(answer, item, language)[0]
        if isinstance(first, OpenAnswer):
            notes.add(
                tr(
                    "A formula that has no telling value is asked as an essay. "
                    "With three named mistakes it would be a choice."
                )
            )
            return _as_essay(part, language)
        if isinstance(answer, FormulaAnswer):
            answers[position] = first
            notes.add(_note(answer, first))
            if first.type == "number":
                steps.append(Step(answer.key_line(language), 0))
        elif any(
            piece.instruction(language) != first.instruction(language) for piece in answer.cells
        ):
            notes.add(tr("A matrix's exact entries are asked as whole or rounded numbers."))
    return replace(part, answers=tuple(answers), steps=tuple(steps))


def _note(formula: FormulaAnswer, asked: Answer) -> str:
    if asked.type == "choice":
        return tr("A formula is asked as a choice among its named mistakes.")
    if formula.variables:
        return tr("A formula is asked as its value at a point.")
    return tr("An exact number is asked as a whole or rounded number.")


def _as_essay(part: Part, language: Language) -> Part:
    """It keeps its weight, and tells the grader every key."""
    prompt, keys = part.prompt, part.answers[0].key_line(language)
    for answer in part.answers:
        prompt = sum(
            (text for _, text in answer.offered(language)), prompt + answer.request(language)
        )
    keys = sum((answer.key_line(language) for answer in part.answers[1:]), keys)
    essay = OpenAnswer(part.id, (Step(keys, part.weight),))
    return replace(part, prompt=prompt, answers=(essay,), steps=(*part.steps, Step(keys, 0)))
