"""Find the variant that a lecturer asks for."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from pathlib import Path

from pydantic import ValidationError

from baitap.course import Course, Purpose, Question
from baitap.errors import BaitapError
from baitap.items.model import Item
from baitap.items.render import render
from baitap.pipeline.seeds import SEED_FILE, seed_of
from baitap.text.files import explain
from baitap.text.language import Language
from baitap.variants.drawing import (
    Variant,
    canonical_variant,
    draw_variants,
    parse_variant_id,
    solved,
)


@dataclass(frozen=True)
class Request:
    id: str  # of a question or of a variant
    canonical: bool = False
    number: int | None = None
    purpose: Purpose | None = None
    seed: str | None = None
    out: Path = Path("build")
    settings: Sequence[str] = ()


def look_up(course: Course, request: Request, language: Language) -> tuple[Question, Variant, Item]:
    question_id = request.id
    if named := parse_variant_id(request.id):
        question_id, purpose, number = named
        request = replace(request, canonical=not purpose, purpose=purpose, number=number)
    question = course.question(question_id)
    variant = _variant(course, question, request)
    if named and variant.id != request.id:
        raise BaitapError.of_usage(
            f"this seed gives {variant.id}, not {request.id}. Give the --seed or --out of the "
            "build that made it; or the generator has changed since."
        )
    if not request.settings:
        return question, variant, render(question, variant, language)
    render(question, variant, language)  # so that a fault below is one of the settings
    try:
        variant = _with_settings(question, variant, request.settings)
        return question, variant, render(question, variant, language)
    except BaitapError as error:
        causes = "; ".join(problem.cause for problem in error.problems)
        raise BaitapError.of_usage(f"these inputs have no well-defined answer ({causes})") from None


def _variant(course: Course, question: Question, request: Request) -> Variant:
    is_drawn = request.number or (
        request.number is None and (request.seed or request.purpose) and not request.settings
    )
    if question.is_parametric and (request.canonical or not is_drawn):
        if question.canonical:
            return canonical_variant(question)
        if request.canonical:
            raise BaitapError.of_usage(
                f"'{question.id}' has no canonical instance. Use --variant 1."
            )
    purpose = request.purpose or Purpose.PRACTICE
    seed = seed_of(purpose, request.seed, course.info, request.out)
    if seed.is_new and question.is_parametric:
        if purpose is Purpose.EXAM:
            raise BaitapError.of_usage(
                "an exam's seed is secret: give --seed, from the exam's record"
            )
        raise BaitapError.of_usage(
            f"there is no {request.out / SEED_FILE}. Give the build's --out or --seed."
        )
    number = request.number or 1
    count, variant = 0, None
    for variant in islice(draw_variants(question, seed.value, purpose), number):  # noqa: B007
        count += 1
    if variant is None or (count < number and question.is_parametric):
        raise BaitapError.of_usage(f"'{question.id}' has only {count} variants for {purpose}")
    return variant


def _with_settings(question: Question, variant: Variant, settings: Sequence[str]) -> Variant:
    if variant.inputs is None:
        raise BaitapError.of_usage(f"'{question.id}' is static, so it has no inputs to set")
    values = dict(variant.inputs)
    for setting in settings:
        name, _, value = setting.partition("=")
        try:
            values[name.strip()] = json.loads(value, parse_float=Decimal)
        except ValueError:
            raise BaitapError.of_usage(
                f"--set {setting}: the value is not JSON. Write name=0.25, name=true, "
                "name=[1,2] or 'name=\"text\"'."
            ) from None
    generator = type(variant.inputs)
    try:
        inputs = generator.model_validate(values)
    except ValidationError as error:
        faults = (f"{cause}. {fix}".strip() for _, cause, fix in explain(error, generator))
        raise BaitapError.of_usage("bad --set: " + "\n  ".join(faults)) from None
    except ArithmeticError as error:
        raise BaitapError.of_usage(f"bad --set: {error}") from None
    return solved(question, inputs, f"{question.id}.custom")
