"""Formulas: their values, forms, derivatives, integrals, limits and sums."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from baitap.messages import tr
from baitap.variants.onefile.arithmetic import divide, power
from baitap.variants.onefile.comparing import same
from baitap.variants.onefile.faults import FormulaFault
from baitap.variants.onefile.library import elementary
from baitap.variants.onefile.library.parameters import (
    Anything,
    Count,
    Phrase,
    Symbolic,
    Unknown,
    expression,
    unknown_of,
)
from baitap.variants.onefile.library.table import offered
from baitap.variants.onefile.values import (
    MAX_ELEMENTS,
    MAX_TERMS,
    Value,
    is_matrix,
    is_number,
    is_symbolic,
    out_of_range,
    require_at_most,
    settled,
    to_sympy,
    wrong_kind,
)

MAX_ORDER = 20  # of a derivative or a Taylor polynomial


def substituted(value: Value, point: Mapping[str, Value]) -> Value:
    """The value with these symbols replaced, by name."""
    if isinstance(value, tuple):
        return tuple(substituted(element, point) for element in value)
    if not is_symbolic(value):
        return value
    replacements = {name: to_sympy(expression(new)) for name, new in point.items()}
    return settled(_rebuilt(value, replacements))


def _rebuilt(node: Any, point: Mapping[str, Any]) -> Any:
    """sympy's own subs would work out x^x^x at 9, where these functions refuse it."""
    if is_matrix(node):
        return node.applyfunc(lambda entry: _rebuilt(entry, point))
    if not node.args:
        return point.get(node.name, node) if node.is_Symbol else node
    parts = [_rebuilt(part, point) for part in node.args]
    if node.is_Pow:
        return to_sympy(power(*map(settled, parts)))
    guarded = {"exp": elementary.exp, "log": elementary.ln}.get(type(node).__name__)
    return to_sympy(guarded(settled(parts[0]))) if guarded else node.func(*parts)


@offered()
def at(f: Anything, /, **point: Anything) -> Value:
    return substituted(f, point)


@offered(elementwise=True)
def expand(f: Symbolic) -> Value:
    for entry in f.flat() if is_matrix(f) else [f]:
        require_at_most(_terms_when_expanded(entry), MAX_TERMS)
    return f.expand()


def _terms_when_expanded(node: Any) -> int:
    """At most; it is asked first because (x + y + z)^1000 would fill the memory."""
    sizes = [_terms_when_expanded(part) for part in node.args]
    if node.is_Pow and node.exp.is_Rational:
        sizes = [math.comb(abs(int(node.exp)) + sizes[0] - 1, sizes[0] - 1)]
    size = math.prod(sizes) if node.is_Mul else sum(sizes) or 1
    if len(symbols := node.free_symbols) == 1 and node.is_Mul and node.is_polynomial(*symbols):
        size = min(size, _degree_at_most(node) + 1)
    return min(size, MAX_TERMS + 1)


def _degree_at_most(node: Any) -> int:
    if node.is_number or node.is_Symbol:
        return int(node.is_Symbol)
    if node.is_Pow:
        return _degree_at_most(node.base) * int(node.exp)
    degrees = map(_degree_at_most, node.args)
    return sum(degrees) if node.is_Mul else max(degrees)


@offered(elementwise=True)
def factor(f: Symbolic) -> Value:
    return f.factor()


@offered(elementwise=True)
def simplify(f: Symbolic) -> Value:
    import sympy

    return sympy.simplify(f)


@offered(elementwise=True)
def partial_fractions(f: Symbolic, x: Unknown = None) -> Value:
    return f.apart(unknown_of(f, x))


@offered()
def coefficient(f: Symbolic, x: Unknown, n: Count) -> Value:
    return expand(f).coeff(x, n)


@offered(elementwise=True)
@lru_cache(maxsize=1024)
def diff(f: Symbolic, x: Unknown = None, n: Count = 1) -> Value:
    require_at_most(n, MAX_ORDER)
    for _ in range(n):
        f = to_sympy(settled(_derivative(f, x := unknown_of(f, x))))
    return f


def _derivative(f: Any, x: Any) -> Any:
    """That of a quotient is one fraction, where sympy gives a sum of two."""
    if is_matrix(f):
        return f.applyfunc(lambda entry: _derivative(entry, x))
    factors = [part for part in f.args if part.has(x)] if f.is_Mul else []
    if len(factors) < 2 or not any(part.is_Pow and part.exp.is_negative for part in factors):
        return f.diff(x)
    above, below = f.diff(x).together().as_numer_denom()
    return (expand(above) if above.is_polynomial(x) else above) / below


@offered()
@lru_cache(maxsize=1024)
def integrate(f: Symbolic, x: Unknown, low: Symbolic = None, high: Symbolic = None) -> Value:
    import sympy

    if low is None:
        found = _by_power_rule(f, x) or sympy.integrate(f, x)
        return _with_absolute_logarithms(_found(found), f)
    if high is None:
        fix = tr("Write integrate(f, x) or integrate(f, x, low, high).")
        raise FormulaFault(tr("an integral needs both of its bounds"), fix)
    integral = sympy.integrate(f, (x, low, high))
    if integral.has(sympy.Integral) and integral.is_number:
        return _numerically(integral)
    return _found(integral)


def _by_power_rule(f: Any, x: Any) -> Any:
    """The antiderivative of c·uⁿ·u', which sympy would multiply out; None for any other f."""
    from sympy import Mul, factor_terms

    for part in () if is_matrix(f) else Mul.make_args(f):
        u, n = part.as_base_exp()
        if u.is_Add and u.diff(x) != 0 and n.is_Rational and abs(n) != 1:
            constant = factor_terms(f / part) / factor_terms(u.diff(x))
            if not constant.has(x):
                return constant * u ** (n + 1) / (n + 1)
    return None


def _with_absolute_logarithms(antiderivative: Any, f: Any) -> Any:
    """sympy integrates 1/x to ln x, which is no antiderivative where x < 0."""
    import sympy

    new = antiderivative.atoms(sympy.log) - f.atoms(sympy.log)
    return antiderivative.xreplace({log: sympy.log(abs(log.args[0])) for log in new})


def _numerically(integral: Any) -> float:
    from sympy.core.evalf import PrecisionExhausted

    try:
        return float(integral.evalf(15, strict=True))
    except PrecisionExhausted:
        raise _not_found() from None


def _found(result: Any) -> Any:
    import sympy

    if result.has(sympy.Integral, sympy.Limit, sympy.Sum, sympy.AccumBounds, sympy.Piecewise):
        raise _not_found()
    return result


def _not_found() -> FormulaFault:
    return out_of_range(tr("no single formula or number was found for the result"))


@offered()
def limit(f: Symbolic, x: Unknown, point: Symbolic, side: Phrase = "both") -> Value:
    import sympy

    sides = {"both": "-+", "left": "-", "right": "+"}.get(side)
    if sides is None:
        raise wrong_kind(side, '"left", "right"')
    first, *others = (settled(_found(sympy.limit(f, x, point, sign))) for sign in sides)
    if not all(same(first, other) for other in others):
        fix = tr('Ask for one side, as in limit(f, x, 0, "right"), or rule such draws out.')
        raise FormulaFault(tr("the limits from the left and from the right differ"), fix)
    return first


@offered()
def taylor(f: Symbolic, x: Unknown, point: Symbolic, degree: Count) -> Value:
    require_at_most(degree, MAX_ORDER)
    values = (substituted(diff(f, x, n), {x.name: point}) for n in range(degree + 1))
    return sum(
        to_sympy(divide(value, math.factorial(n))) * (x - point) ** n
        for n, value in enumerate(values)
    )


@offered()
def summation(term: Symbolic, k: Unknown, first: Symbolic, last: Symbolic) -> Value:
    import sympy

    if is_number(last - first) and (last - first).is_finite:
        require_at_most(last - first, MAX_ELEMENTS)
    return _found(sympy.summation(term, (k, first, last)))
