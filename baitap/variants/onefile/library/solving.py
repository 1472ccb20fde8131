"""Equations, inequalities and sets, over the real numbers."""

from typing import Any

from baitap.messages import tr
from baitap.variants.onefile.faults import FormulaFault
from baitap.variants.onefile.library.lists import sorted_
from baitap.variants.onefile.library.parameters import (
    Anything,
    Elements,
    Phrase,
    Ratio,
    Symbolic,
    Unknown,
    expression,
    symbol,
    unknown_of,
)
from baitap.variants.onefile.library.table import offered
from baitap.variants.onefile.values import (
    Value,
    is_number,
    out_of_range,
    settled,
    to_sympy,
    wrong_kind,
)


def _difference(equation: Any) -> Any:
    """What is zero where the equation holds. A formula alone stands for formula == 0."""
    if getattr(equation, "rel_op", None) == "==":
        return equation.lhs - equation.rhs
    return to_sympy(expression(equation))


@offered()
def solve(equation: Symbolic, x: Unknown = None, *, within: Symbolic = None) -> Value:
    """The solutions of an equation as a rising list; those of an inequality as a set."""
    import sympy

    x, domain = unknown_of(equation, x), sympy.Reals if within is None else _set(within)
    is_inequality = getattr(equation, "rel_op", "==") != "=="
    found = sympy.solveset(equation if is_inequality else _difference(equation), x, domain)
    if is_inequality and not found.has(sympy.ConditionSet):
        if within is None and equation.has(sympy.sin, sympy.cos, sympy.tan, sympy.cot):
            raise _unsolved()  # sympy would give one period alone
        return found
    if isinstance(found, sympy.Intersection) and equation.free_symbols != {x}:
        found = next((part for part in found.args if part.is_FiniteSet), found)
    if not (found.is_FiniteSet or found is sympy.EmptySet):
        raise _unsolved()
    solutions = settled(list(found))
    return sorted_(solutions) if all(map(is_number, solutions)) else solutions


def _unsolved() -> FormulaFault:
    fix = tr("Add within=interval(0, 2*pi), or find one root with nsolve(f, x, low, high).")
    return FormulaFault(tr("the solutions are infinitely many, or cannot be found exactly"), fix)


@offered()
def solve_system(equations: Elements, unknowns: Elements) -> Value:
    """The one solution, as a list in the order of the unknowns."""
    import sympy

    symbols = [symbol(unknown) for unknown in unknowns]
    found = sympy.solve([_difference(equation) for equation in equations], symbols, dict=True)
    if len(found) != 1 or len(found[0]) != len(symbols):
        raise out_of_range(tr("the system has no solution, or more than one"))
    return [found[0][unknown] for unknown in symbols]


@offered(decimal=True)
def nsolve(equation: Symbolic, x: Unknown, low: Ratio, high: Ratio) -> float:
    """By bisection, between two points at which the sides compare differently."""
    difference = _difference(equation)

    def height(point: float) -> float:
        return float(difference.evalf(subs={x: to_sympy(point)}))

    left, right = float(low), float(high)
    first, last = height(left), height(right)
    if not first:
        return left
    for _ in range(60):
        middle = (left + right) / 2
        left, right = (middle, right) if height(middle) * first > 0 else (left, middle)
    if first * last > 0 or abs(height(right)) > 1e-6 * abs(first):  # a jump is no root
        raise out_of_range(tr("no root was found: the sign must change between the two ends"))
    return right


@offered()
def interval(low: Symbolic, high: Symbolic, ends: Phrase = "[]") -> Value:
    import sympy

    if ends not in {"[]", "()", "[)", "(]"}:
        raise wrong_kind(ends, '"[]", "()", "[)", "(]"')
    return sympy.Interval(low, high, ends[0] == "(", ends[1] == ")")


@offered()
def set_(values: Elements) -> Value:
    return _set(values)


def _set(value: Value) -> Any:
    import sympy

    if isinstance(value, tuple):
        return sympy.FiniteSet(*(to_sympy(expression(element)) for element in value))
    if not isinstance(value, sympy.Set):
        raise wrong_kind(value, tr("a set or an interval"))
    return value


@offered()
def union(a: Anything, b: Anything) -> Value:
    return _set(a) | _set(b)


@offered()
def intersection(a: Anything, b: Anything) -> Value:
    return _set(a) & _set(b)


@offered()
def difference(a: Anything, b: Anything) -> Value:
    return _set(a) - _set(b)
