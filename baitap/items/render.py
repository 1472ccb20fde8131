"""Put an Item together from the outline of its text."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from baitap.answers.choice import ChoiceAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer, Step
from baitap.course import Question
from baitap.errors import BaitapError, nearest
from baitap.items.computed import computed_answer
from baitap.items.model import Item, Part
from baitap.items.outline import Misread, PartOutline, read_outline
from baitap.items.scope import Scope
from baitap.items.written import written_answer
from baitap.limits import MAX_OPTIONS
from baitap.text.language import Language
from baitap.text.numbers import Precision
from baitap.text.rich_text import Text, literal
from baitap.variants.drawing import Variant, any_variant
from baitap.variants.plain import plain

_GUARD_DIGITS = 2  # a result handed to a later part must not add rounding error of its own


def render(question: Question, variant: Variant, language: Language) -> Item:
    """Raises BaitapError with every fault that the text shows in this variant."""
    scope = Scope(question, variant, language)
    inputs = _plain_values(question, dict(variant.inputs or ()))
    values = _plain_values(question, variant.solution.values)
    parts: list[Part] = []
    try:
        source, outlines = read_outline(scope.source())
        givens = scope.text(source)
        for outline in outlines:
            parts.append(_part(scope, outline, parts))
        _require_all_answers(variant, parts)
        if not givens and not parts[0].prompt:
            raise Misread("the question has no text", "Write it under the heading.")
    except Misread as error:
        scope.report(error.cause, error.fix, error.near)
    if scope.problems:
        raise BaitapError(*scope.problems)
    title = question.translations[language.code].title
    return Item(question.id, variant.id, language.code, title, givens, (*parts,), inputs, values)


def sample(question: Question, language: Language) -> Item:
    """Some item of the question, to learn its kind and its parts."""
    return render(question, any_variant(question), language)


def _plain_values(question: Question, values: Mapping[str, object]) -> dict[str, Any]:
    converted = {}
    for name, value in values.items():
        try:
            converted[name] = plain(value)
        except (ValueError, TypeError, OverflowError) as error:
            fix = "Rule such inputs out with require() in draw."
            raise BaitapError(question.problem(f"bad value '{name}': {error}", fix)) from None
    return converted


def _part(scope: Scope, outline: PartOutline, earlier: Sequence[Part]) -> Part:
    prompt, hint = scope.text(outline.prompt), scope.text(outline.hint)
    steps = tuple(Step(scope.text(text), weight) for weight, text in outline.steps)
    part_ids = [part.id for part in earlier]
    if outline.id in part_ids:
        raise Misread(f"duplicate part '{outline.id}'", "Rename one.", outline.heading)
    if max(len(earlier) + 1, len(outline.entries)) > MAX_OPTIONS:
        cause = f"there are more than {MAX_OPTIONS} parts or options"
        raise Misread(cause, "Split the question.", outline.heading)
    for needed in outline.needs:
        if needed not in part_ids:
            raise Misread(f"no earlier part '{needed}'", nearest(needed, part_ids), outline.heading)
    answers = _answers(scope, outline, [answer.id for part in earlier for answer in part.answers])
    carried = {
        n for a in answers if isinstance(a, NumberAnswer) and a.carry for n in a.carry.answers
    }
    needs = tuple(
        part.id
        for part in earlier
        if part.id in outline.needs or any(answer.id in carried for answer in part.answers)
    )
    recap = scope.text(outline.recap) or _recap(answers, prompt, steps, scope.language)
    return Part(outline.id, prompt, answers, hint, steps, needs, recap)


def _answers(scope: Scope, outline: PartOutline, taken: list[str]) -> tuple[Answer, ...]:
    near = outline.heading or outline.prompt
    kinds = {entry.mark == "?" for entry in outline.entries}
    if not outline.entries and not outline.rubric:
        fix = "Add options (`- [x]`, `- [ ]`), a number (`- [=] 42`), or a `## Rubric` if open."
        raise Misread("the question has no answer", fix, near)
    if len(kinds) + bool(outline.rubric) > 1:
        fix = "Give computed answers, written answers and a rubric each a `## Part` of their own."
        raise Misread("a part mixes kinds of answer", fix, near)
    answers: list[Answer] = []
    if outline.rubric:
        rubric = tuple(Step(scope.text(text), weight) for weight, text in outline.rubric)
        answers.append(OpenAnswer(outline.id, rubric))
    elif kinds == {False}:
        answers.append(written_answer(scope, outline.id, outline.entries))
    else:
        for entry in outline.entries:
            answers.append(computed_answer(scope, entry, taken + [a.id for a in answers]))
    for answer in answers:
        if answer.id in taken:
            raise Misread(f"duplicate answer '{answer.id}'", "Give each its own name.", near)
        taken.append(answer.id)
    return tuple(answers)


def _require_all_answers(variant: Variant, parts: Sequence[Part]) -> None:
    placed = {answer.id for part in parts for answer in part.answers}
    for name in variant.solution.answers:
        if name not in placed:
            raise Misread(f"the answer '{name}' is never asked", f"Add a line `- [?] {name}`.")


def _recap(
    answers: Sequence[Answer], prompt: Text, steps: Sequence[Step], language: Language
) -> Text:
    """The keys under their labels; without labels, the prompt and then the result."""
    known = literal(language.say("term.known"))
    if isinstance(answers[0], OpenAnswer):
        return sum((step.text for step in steps), prompt + Text(f"{known}:"))
    recap = Text()
    for answer in answers:
        assert isinstance(answer, NumberAnswer | ChoiceAnswer)
        if isinstance(answer, NumberAnswer):
            answer = replace(answer, precision=_guarded(answer))
        key = answer.key_text(language)
        line = f"{known} – {answer.label.source}" if answer.label else known
        recap += Text(f"{line}: {key.source}", answer.label.pictures + key.pictures)
    return recap if all(getattr(answer, "label", None) for answer in answers) else prompt + recap


def _guarded(answer: NumberAnswer) -> Precision:
    decimals, digits = answer.precision.decimals, answer.precision.digits
    if answer.precision.round(answer.key.value) == answer.key.value:
        return answer.precision
    if decimals is not None:
        return Precision(decimals=decimals + _GUARD_DIGITS)
    return Precision(digits=digits and digits + _GUARD_DIGITS)
