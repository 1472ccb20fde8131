"""Find the variant that a lecturer asks for."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from pathlib import Path

from pydantic import ValidationError

from baitap.course import Course, CourseInfo, Purpose, Question
from baitap.course.loading import default_output
from baitap.errors import BaitapError, Problem
from baitap.items.model import Item
from baitap.items.render import render
from baitap.messages import tr, tr_count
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
class Lookup:
    id: str  # of a question or of a variant
    canonical: bool = False
    number: int | None = None
    purpose: Purpose | None = None
    seed: str | None = None
    out: Path | None = None  # matters only if that build has an LMS seed of its own
    settings: Sequence[str] = ()


def look_up(course: Course, lookup: Lookup, language: Language) -> tuple[Question, Variant, Item]:
    question, variant = find_variant(course, lookup)
    item = render(question, variant, language)  # first, so that a fault below is of the settings
    if not lookup.settings:
        return question, variant, item
    try:
        variant = _with_settings(question, variant, lookup.settings)
        return question, variant, render(question, variant, language)
    except BaitapError as error:
        if error.exit_status != 1:
            raise
        causes = "; ".join(problem.cause for problem in error.problems)
        cause = tr("these inputs have no well-defined answer ({causes})", causes=causes)
        raise BaitapError.of_usage(cause) from None


def find_variant(course: Course, lookup: Lookup) -> tuple[Question, Variant]:
    """Drafts and retired questions can be looked up too."""
    question_id = lookup.id
    if named := parse_variant_id(lookup.id):
        question_id, purpose, number = named
        lookup = replace(lookup, canonical=not purpose, purpose=purpose, number=number)
    question = course.any_question(question_id)
    if _wants_canonical(question, lookup):
        return question, canonical_variant(question)
    found = []
    for seed in _seeds(course.info, question, lookup):
        found.append(variant := _drawn(question, seed, lookup))
        if not named or variant.id == lookup.id:
            return question, variant
    cause = tr("this seed gives {found}, not {wanted}", found=found[0].id, wanted=lookup.id)
    fix = tr("Give the --seed of the build that made it; or the generator has changed since.")
    raise BaitapError.of_usage(Problem(cause, fix=fix))


def _wants_canonical(question: Question, lookup: Lookup) -> bool:
    names_a_draw = (lookup.seed or lookup.purpose) and not lookup.settings
    is_drawn = lookup.number or (lookup.number is None and names_a_draw)
    if not question.is_parametric or (is_drawn and not lookup.canonical):
        return False
    if lookup.canonical and not question.canonical:
        cause = tr("'{id}' has no canonical instance. Use --variant 1.", id=question.id)
        raise BaitapError.of_usage(cause)
    return question.canonical is not None


def _seeds(course: CourseInfo, question: Question, lookup: Lookup) -> list[str]:
    """Those that may have made the variant, the likeliest first."""
    if lookup.seed is not None:
        return [lookup.seed]
    if lookup.purpose is Purpose.LMS:
        from baitap.pipeline.seeds import LmsSeeds

        if known := LmsSeeds(course, lookup.out or default_output(course.root, "build")).known():
            return known
    if lookup.purpose in {None, Purpose.PRACTICE} or not question.is_parametric:
        return [course.seed]
    if lookup.purpose is Purpose.EXAM:
        cause = tr("an exam's seed is secret: give --seed, from the exam's record")
    else:
        cause = tr("this course has no LMS seed yet. Build moodle or qti first, or give --seed.")
    raise BaitapError.of_usage(cause)


def _drawn(question: Question, seed: str, lookup: Lookup) -> Variant:
    purpose, number = lookup.purpose or Purpose.PRACTICE, lookup.number or 1
    count, variant = 0, None
    for variant in islice(draw_variants(question, seed, purpose), number):  # noqa: B007
        count += 1
    if variant is None or (count < number and question.is_parametric):
        raise BaitapError.of_usage(
            tr_count(
                "'{id}' has only {count} variant for {purpose}",
                "'{id}' has only {count} variants for {purpose}",
                count,
                id=question.id,
                purpose=purpose,
            )
        )
    return variant


def _with_settings(question: Question, variant: Variant, settings: Sequence[str]) -> Variant:
    if variant.inputs is None:
        cause = tr("'{id}' is static, so it has no inputs to set", id=question.id)
        raise BaitapError.of_usage(cause)
    generator = type(variant.inputs)
    try:
        inputs = generator.model_validate(dict(variant.inputs) | dict(map(_setting, settings)))
    except ValidationError as error:
        faults = explain(error, generator)
        problems = (Problem(tr("bad --set: {cause}", cause=c), fix=fix) for _, c, fix in faults)
        raise BaitapError.of_usage(*problems) from None
    except ArithmeticError as error:
        raise BaitapError.of_usage(tr("bad --set: {cause}", cause=error)) from None
    return solved(question, inputs, f"{question.id}.custom")


def _setting(typed: str) -> tuple[str, object]:
    name, _, value = typed.partition("=")
    try:
        return name.strip(), json.loads(value, parse_float=Decimal)
    except ValueError:
        cause = tr("--set {setting}: the value is not JSON", setting=typed)
        fix = tr("Write name=0.25, name=true, name=[1,2] or 'name=\"text\"'.")
        raise BaitapError.of_usage(Problem(cause, fix=fix)) from None
