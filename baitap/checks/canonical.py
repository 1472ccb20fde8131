"""Compare the generator with a published instance, and prove the identities that it states."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from baitap.answers.formula import Formula, KeyFormula
from baitap.course import Question
from baitap.course.question_file import CANONICAL_SUFFIX
from baitap.errors import Problem, nearest
from baitap.messages import tr
from baitap.text.files import line_of, read_text
from baitap.text.numbers import exact
from baitap.variants.drawing import Variant
from baitap.variants.loading import blamed_on_generator, generator_of
from baitap.variants.plain import plain

_RATIO = re.compile(r"-?\d+/[1-9]\d*")
_PERCENT = re.compile(r"-?\d+(\.\d+)?%")


def compare_with_printed(question: Question, variant: Variant) -> tuple[int, list[Problem]]:
    """How many printed results were compared, and the mismatches."""
    assert question.canonical is not None
    path = question.path.with_suffix(CANONICAL_SUFFIX)
    keys = {name: answer.outcome() for name, answer in variant.solution.answers.items()}
    tables: list[tuple[str, Mapping[str, Any], Mapping[str, object]]] = [
        ("answers", question.canonical.answers, keys),
        ("values", question.canonical.values, variant.solution.values),
    ]
    compared, problems = 0, []
    for table, printed, computed in tables:
        for name, expected in printed.items():
            if name in computed:
                pairs = list(_pairs(name, expected, _plain(computed[name])))
                faults = [
                    tr(
                        "{name} should be {printed}, but is computed as {computed}",
                        name=label,
                        printed=want,
                        computed=got,
                    )
                    for label, want, got in pairs
                    if not _agrees(want, got)
                ]
                fix = tr("Mend the generator, or this file if it misquotes the source.")
                compared += len(pairs)
            else:
                faults, fix = (
                    [tr("[{table}] has no '{name}'.", name=name, table=table)],
                    nearest(name, computed),
                )
            for fault in faults:
                line = line_of(read_text(path), [table, name])
                problems.append(Problem(f"{question.id}: {fault}", path, line, fix))
    return compared, problems


def false_identities(question: Question) -> Iterator[Problem]:
    with blamed_on_generator(question):
        for name, (left, right) in generator_of(question).identities().items():
            import sympy

            difference = sympy.sympify(left) - sympy.sympify(right)
            if not (difference.expand().is_zero or sympy.simplify(difference).is_zero):
                cause = tr(
                    "{id}: sympy cannot prove the identity '{name}': {left} = {right}",
                    id=question.id,
                    name=name,
                    left=left,
                    right=right,
                )
                yield question.problem(cause, tr("Mend it, or give its symbols their assumptions."))


def _plain(value: object) -> Any:
    """A formula stays one, since a textbook may print it in another form."""
    if isinstance(value, list):
        return list(map(_plain, value))
    if getattr(value, "free_symbols", None) and hasattr(value, "as_ordered_terms"):
        return Formula(value).outcome()
    return value if isinstance(value, KeyFormula) else plain(value)


def _pairs(label: str, expected: Any, computed: Any) -> Iterator[tuple[str, Any, Any]]:
    """Single results. A table may name some fields of a record, or some positions of a list."""
    if isinstance(computed, list) and isinstance(expected, list) and len(computed) == len(expected):
        expected = {str(position): value for position, value in enumerate(expected)}
    if isinstance(computed, list) and isinstance(expected, dict):
        computed = {str(position): value for position, value in enumerate(computed)}
    if isinstance(expected, dict) and isinstance(computed, dict):
        for key, value in expected.items():
            yield from _pairs(f"{label}[{key}]", value, computed.get(key))
    else:
        yield label, expected, computed


def _agrees(expected: Any, computed: Any) -> bool:
    """A number agrees to half a unit of its last printed digit; a ratio agrees exactly."""
    if isinstance(computed, KeyFormula):
        return computed.is_printed_as(expected)
    if isinstance(computed, bool) or not isinstance(computed, int | float):
        return bool(expected == computed)
    if isinstance(expected, str) and _RATIO.fullmatch(expected):
        return exact(float(Fraction(expected))) == exact(float(computed))
    if isinstance(expected, str) and _PERCENT.fullmatch(expected):
        expected = Decimal(expected[:-1]).scaleb(-2)
    if isinstance(expected, bool) or not isinstance(expected, int | Decimal):
        return False
    last_digit = Fraction(10) ** int(Decimal(expected).as_tuple().exponent)
    return abs(exact(computed) - exact(expected)) <= last_digit / 2
