"""Faults that show in a single variant."""

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import zip_longest

from baitap.answers.carry import evaluate
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import NumberAnswer
from baitap.answers.open import OpenAnswer
from baitap.course import Question
from baitap.errors import Problem
from baitap.items.model import Item
from baitap.text.numbers import exact, plain_number
from baitap.text.rich_text import Text
from baitap.variants.drawing import Variant

_Fault = tuple[str, str, str]  # cause, fix, and the text near which it stands
_FLOAT_SLACK = Fraction(1, 10**9)
_SEPARATORS = re.compile("[ .,]")
_NUMERAL = re.compile(r"−?\d+%?")
_TEX_AS_DISPLAYED = str.maketrans({"-": "−"})


def item_faults(
    question: Question, variant: Variant, item: Item, *, follow_carries: bool = True
) -> Iterator[Problem]:
    """Following carries loads sympy, which takes half a second."""
    numbers = {answer.id: answer for answer in item.answers if isinstance(answer, NumberAnswer)}
    for answer in item.answers:
        faults: list[_Fault] = []
        if isinstance(answer, NumberAnswer):
            faults += _number_faults(answer)
            faults += _carry_faults(answer, numbers) if follow_carries else ()
        elif isinstance(answer, ChoiceAnswer):
            wanted = getattr(variant.solution.answers.get(answer.id), "options", None)
            faults = [*_choice_faults(answer, wanted or 2)]
        computed = answer.id in variant.solution.answers
        for cause, fix, near in faults:
            named = f"{question.id}: answer '{answer.id}'" if computed else question.id
            near = near or (f"[?] {answer.id}" if computed else "[=]")
            yield question.problem(f"{named}: {cause}", fix, language=item.language, near=near)


def disagreements(question: Question, items: Sequence[Item]) -> Iterator[Problem]:
    """Where a translation differs from the first language in more than words."""
    first, *others = items
    for other in others:
        pairs = zip_longest(_shape(first), _shape(other), fillvalue=("", 0))
        aspect = next((name for (name, ours), (_, theirs) in pairs if ours != theirs), None)
        if aspect is None and not question.is_parametric and _numeric_keys_differ(first, other):
            aspect = "the number that is the key"
        if aspect is not None:
            cause = f"{question.id}: {first.language} and {other.language} disagree on {aspect}"
            fix = "Give both the same parts, steps and options, in one order and with one key."
            yield question.problem(cause, fix, language=other.language)


def displayed(text: Text) -> str:
    """What a reader sees, near enough to compare and to measure: $0{,}5$ is 0,5."""
    seen = []
    for kind, content, _ in text.pieces():
        if kind in {"math", "display"}:
            seen.append("".join(content.replace("{,}", ",").replace("\\,", "").split()))
        elif kind in {"words", "code", "code_block"}:
            seen.append(content.replace("\u00a0", ""))
    seen += [picture.name for picture in text.pictures]
    return " ".join("".join(seen).translate(_TEX_AS_DISPLAYED).split())


def _choice_faults(answer: ChoiceAnswer, wanted: int) -> Iterator[_Fault]:
    first = answer.options[0].text.source
    if len(answer.options) < wanted:
        cause = f"the choice runs short of options: {len(answer.options)} of {wanted}"
        yield cause, "Add wrong options, or name more mistakes.", first
    elif all(option.correct for option in answer.options):
        yield "every option is right", "Mark the wrong ones with [ ].", first
    seen = set()
    for option in answer.options:
        if (shown := displayed(option.text)) in seen:
            yield (
                f"two options are equal as displayed: '{shown}'",
                "Change one.",
                option.text.source,
            )
        seen.add(shown)


def _number_faults(answer: NumberAnswer) -> Iterator[_Fault]:
    key = answer.key
    if not key.tolerance and key.value.denominator != 1:
        yield (
            "tolerance 0 on a non-integer",
            "Give its Number decimals or digits, or a tolerance.",
            "",
        )
    elif answer.precision.is_exact and (key.tolerance or key.value.denominator != 1):
        yield "a tolerance, but no rounding to ask for", "Give decimals or digits.", ""
    elif key.value and key.accepts(Fraction(0)):
        cause = f"the tolerance accepts 0 for the key {plain_number(key.value):.6g}"
        yield cause, "Ask for significant digits, or narrow the tolerance.", ""
    elif not key.accepts(_as_asked(answer)):
        yield "the key, rounded as asked, is marked wrong", "Widen the tolerance.", ""


def _carry_faults(answer: NumberAnswer, numbers: Mapping[str, NumberAnswer]) -> Iterator[_Fault]:
    if answer.carry is None:
        return
    sources = [numbers[name] for name in answer.carry.answers]
    try:
        from_keys = evaluate(answer.carry, {source.id: source.key.value for source in sources})
        from_rounded = evaluate(answer.carry, {source.id: _as_asked(source) for source in sources})
    except (ArithmeticError, TypeError, ValueError) as error:
        yield f"`follows` cannot be evaluated: {error}", "Mend the expression.", ""
        return
    if abs(from_keys - answer.key.value) > _FLOAT_SLACK * max(abs(answer.key.value), _FLOAT_SLACK):
        cause = f"`follows` gives {float(from_keys):.6g}, not the key {float(answer.key.value):.6g}"
        yield cause, "Mend the expression. Earlier answers count in their own units.", ""
    elif not answer.key.accepts(exact(answer.precision.round(from_rounded))):
        cause = "a student who goes on from the earlier answers, rounded as asked, is marked wrong"
        yield cause, "Widen this tolerance, or ask for more digits earlier.", ""


def _as_asked(answer: NumberAnswer) -> Fraction:
    return exact(answer.precision.round(answer.key.value))


def _numeric_keys_differ(first: Item, other: Item) -> bool:
    """Of two items of one shape. Signs that languages write differently are left out."""
    ours, theirs = (
        [
            _SEPARATORS.sub("", displayed(option.text))
            for answer in item.answers
            if isinstance(answer, ChoiceAnswer)
            for option in sorted(answer.options, key=lambda option: option.id)
            if option.correct
        ]
        for item in (first, other)
    )
    pairs = zip(ours, theirs, strict=True)
    return any(a != b and _NUMERAL.fullmatch(a) and _NUMERAL.fullmatch(b) for a, b in pairs)


def _shape(item: Item) -> Iterator[tuple[str, object]]:
    yield "the parts", [(part.id, part.needs) for part in item.parts]
    for part in item.parts:
        of = f" of part '{part.id}'" if len(item.parts) > 1 else ""
        yield f"the answers{of}", [(answer.id, answer.type) for answer in part.answers]
        for answer in part.answers:
            yield from ((f"{aspect}{of}", value) for aspect, value in _answer_shape(answer))
        yield f"the steps of the solution{of}", [step.weight for step in part.steps]
        yield f"whether there is a hint{of}", bool(part.hint)


def _answer_shape(answer: Answer) -> Iterator[tuple[str, object]]:
    if isinstance(answer, OpenAnswer):
        yield "the rubric", [point.weight for point in answer.rubric]
    elif isinstance(answer, NumberAnswer):
        yield "the key", (answer.key, answer.precision)
        yield "the mistakes", [mistake.band for mistake in answer.mistakes]
    else:
        yield "the options", sorted(option.id for option in answer.options)
        yield "the key", {option.id for option in answer.options if option.correct}
        yield "the pinned options", [(option.id, option.pinned) for option in answer.options]
