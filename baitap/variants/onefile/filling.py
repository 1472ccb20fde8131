"""What the rewritten template calls to get a variant's values."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from baitap.errors import nearest
from baitap.figures import Figure
from baitap.messages import tr
from baitap.text.filters import filters
from baitap.text.numbers import Notation, Printed
from baitap.text.values import matrix
from baitap.variants.onefile.definitions import Source
from baitap.variants.onefile.evaluation import Evaluation, Locals, shared_out
from baitap.variants.onefile.faults import FormulaFault
from baitap.variants.onefile.library.parameters import elements
from baitap.variants.onefile.template import Frame, Insertion, Invocation, TagReader
from baitap.variants.onefile.values import (
    Value,
    described,
    entries_of,
    is_matrix,
    is_number,
    is_symbolic,
    to_sympy,
)
from baitap.variants.plain import approximate

MOST_PLACES = 8  # a longer decimal is not worth printing in full

_KEEP_VALUES = {"join", "table", "equals"}  # the other filters choose a number's form themselves
_ROUNDINGS = {"fixed", "sig", "sci", "percent"}


class Filler:
    def __init__(self, tags: TagReader, evaluation: Evaluation) -> None:
        self._tags, self._evaluation = tags, evaluation

    def names(self, notation: Notation) -> Mapping[str, object]:
        def value(number: int, local: Locals, function: Any = None) -> Value:
            return self.filled(self._tags.insertions[number], notation, local, function)

        def holds(number: int, local: Locals) -> bool:
            return self._evaluation.is_true(self._tags.tests[number].source, local)

        def rounds(number: int, local: Locals) -> list[tuple[Value, ...]]:
            return [tuple(each.values()) for each in self._loop(self._tags.tests[number], local)]

        return {"_value": value, "_holds": holds, "_rounds": rounds}

    def filled(
        self, insertion: Insertion, notation: Notation, local: Locals, function: Any = None
    ) -> Value:
        """The value, ready to print."""
        if isinstance(insertion.head, Source):
            value = self._evaluation.value(insertion.head, local)
        else:
            value = self._invoke(function, insertion.head, local)
        if isinstance(value, bool | Figure):
            cause = tr("a condition or a plot cannot be printed as it is")
            fix = tr('Write <% if … %>, `- [x if …]`, or << figure(name, alt="…") >>.')
            raise self._evaluation.error(FormulaFault(cause, fix), insertion.line)
        if not insertion.filters or insertion.filters[0].name in _KEEP_VALUES:
            value = (
                with_decimals(value) if insertion.is_decimal else _with_fractions(value, notation)
            )
        elif insertion.filters[0].name in _ROUNDINGS and is_symbolic(value) and is_number(value):
            value = approximate(value)
        if (
            is_matrix(value)
            and not insertion.filters
            and all(e.is_Integer for e in entries_of(value))
        ):
            return _whole_matrix(value, notation)
        for invocation in insertion.filters:
            function = known_filters(notation)[invocation.name]
            try:
                value = self._invoke(function, invocation, local, value)
            except (TypeError, ValueError, ArithmeticError):
                cause = tr(
                    "the filter '{name}' cannot print {value}",
                    name=invocation.name,
                    value=described(value),
                )
                fix = tr("Check what it is given, as in << a/b | fixed(2) >>.")
                raise self._evaluation.error(FormulaFault(cause, fix), insertion.line) from None
        return value

    def rounds(self, frames: Sequence[Frame], local: Locals) -> Iterator[Locals]:
        """The loops' values for each time that a text in these frames is shown."""
        if not frames:
            yield local
        elif frames[0].names:
            each_time = list(self._loop(frames[0], local))
            for index, each in enumerate(each_time, 1):
                loop = {"index": index, "first": index == 1, "last": index == len(each_time)}
                yield from self.rounds(frames[1:], {**local, **each, "loop": loop})
        elif self._evaluation.is_true(frames[0].source, local) == frames[0].wanted:
            yield from self.rounds(frames[1:], local)

    def _loop(self, frame: Frame, local: Locals) -> Iterator[Locals]:
        try:
            for element in elements(self._evaluation.value(frame.source, local)):
                self._evaluation.step()
                yield shared_out(frame.names, element)
        except FormulaFault as fault:
            raise self._evaluation.error(fault, frame.source.line) from None

    def _invoke(self, function: Any, call: Invocation, local: Locals, *first: Value) -> Value:
        arguments = [self._evaluation.value(source, local) for source in call.arguments]
        keywords = {name: self._evaluation.value(s, local) for name, s in call.keywords.items()}
        return function(*first, *arguments, **keywords)


@cache
def known_filters(notation: Notation) -> dict[str, Callable[..., Any]]:
    of_words = {"upper": str.upper, "lower": str.lower, "capitalize": str.capitalize}
    return {**{n: f for n, f in filters(notation).items() if n != "block"}, **of_words}


def check_filters(insertion: Insertion, notation: Notation) -> None:
    for invocation in insertion.filters:
        if invocation.name not in known_filters(notation):
            cause = tr("there is no filter '{name}'", name=invocation.name)
            raise FormulaFault(cause, nearest(invocation.name, known_filters(notation)))


def decimal_places(value: Fraction | int) -> int | None:
    return next((n for n in range(MOST_PLACES + 1) if not 10**n % value.denominator), None)


def with_decimals(value: Value) -> Value:
    """2.3*x, and not 23*x/10. A Fraction prints with decimals as it is."""
    if isinstance(value, tuple):
        return tuple(map(with_decimals, value))
    if not is_symbolic(value) or not (is_matrix(value) or value.args):
        return value
    if is_matrix(value):
        return value.applyfunc(_decimal_coefficients)
    return _decimal_coefficients(value)


@lru_cache(maxsize=1024, typed=True)
def _decimal_coefficients(node: Any) -> Any:
    if node.is_Rational:
        is_decimal = decimal_places(Fraction(node.p, node.q))
        return to_sympy(node.p / node.q) if is_decimal else node
    if not node.args or (node.is_number and not node.is_Add):  # 3√2/2 stays exact
        return node
    is_root = node.is_Pow and node.exp.is_Rational and node.exp.q == 2
    parts = [p if is_root and p is node.exp else _decimal_coefficients(p) for p in node.args]
    if all(new is old for new, old in zip(parts, node.args, strict=True)):
        return node
    is_kept_apart = node.is_Add or node.is_Mul or node.is_Relational
    return node.func(*parts, evaluate=False) if is_kept_apart else node.func(*parts)


def _whole_matrix(value: Value, notation: Notation) -> Printed:
    """sympy's printer would take five times as long."""
    cells = [_whole_number(entry.p, notation) for entry in entries_of(value)]
    return matrix([cells[n : n + value.cols] for n in range(0, len(cells), value.cols)], notation)


@lru_cache(maxsize=1024)
def _whole_number(value: int, notation: Notation) -> Printed:
    return notation.number(value)


def _with_fractions(value: Value, notation: Notation) -> Value:
    """1/3, and not 0.3333."""
    if isinstance(value, tuple):
        return tuple(_with_fractions(element, notation) for element in value)
    return notation.fraction(value) if isinstance(value, Fraction) else value
