"""Compare values. Between formulas, a comparison is an equation or an inequality to solve."""

import ast
import math
import operator
from typing import Any

from baitap.messages import tr
from baitap.variants.onefile.values import (
    Value,
    is_expression,
    is_matrix,
    is_number,
    is_symbolic,
    settled,
    to_sympy,
    wrong_kind,
)

_ORDERS = {ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge}
_SIGNS = {ast.Eq: operator.eq, ast.NotEq: operator.ne, **_ORDERS}
_DIGITS = 60  # exact irrational numbers are equal if they share all but the last few of these
_TEST_POINTS = (0.7391, -1.3247, 2.6854, -4.6692, 11.0902)


def compare(sign: type[ast.cmpop], left: Value, right: Value) -> Value:
    if sign in {ast.In, ast.NotIn}:
        return _contains(right, left) == (sign is ast.In)
    if isinstance(left, int) and isinstance(right, int):
        return _SIGNS[sign](left, right)
    has_unknown = not (is_number(left) and is_number(right))
    if has_unknown and is_expression(left) and is_expression(right):
        import sympy

        relations = {ast.Eq: sympy.Eq, ast.NotEq: sympy.Ne, ast.Lt: sympy.Lt}
        relations |= {ast.LtE: sympy.Le, ast.Gt: sympy.Gt, ast.GtE: sympy.Ge}
        return relations[sign](to_sympy(left), to_sympy(right), evaluate=False)
    if sign in _ORDERS:
        return _ORDERS[sign](order(left, right), 0)
    if isinstance(left, str) != isinstance(right, str):  # a slip, such as side == left
        raise wrong_kind(right if isinstance(left, str) else left, tr("words in quotes"))
    return same(left, right) == (sign is ast.Eq)


def holds(condition: Value) -> bool:
    """Two formulas are equal if they are one function."""
    if isinstance(condition, bool):
        return condition
    if getattr(condition, "rel_op", None) in {"==", "!="}:
        return same(settled(condition.lhs), settled(condition.rhs)) is (condition.rel_op == "==")
    raise wrong_kind(condition, tr("a condition such as a > 0"))


def order(left: Value, right: Value) -> int:
    """-1, 0 or 1. Approximate numbers are equal when rounding alone parts them."""
    if isinstance(left, int) and isinstance(right, int):
        return (left > right) - (left < right)
    for side in (left, right):
        if not is_number(side):
            raise wrong_kind(side, tr("a number"))
    if isinstance(left, float) or isinstance(right, float):
        left, right = float(left), float(right)
        if math.isclose(left, right, rel_tol=1e-13):
            return 0
    elif is_symbolic(left) or is_symbolic(right):
        left, right = (to_sympy(side).evalf(_DIGITS, chop=False) for side in (left, right))
        if left == right or _is_negligible(left, right):
            return 0
    return 1 if left > right else -1 if left < right else 0


def _is_negligible(left: Any, right: Any) -> bool:
    gap = left - right
    # A difference that cancels comes back as a tiny number with no digit that counts.
    is_cancelled = any(side.is_Float and not side.is_comparable for side in (left, right))
    scale = 1 if is_cancelled else max(abs(left), abs(right))
    return bool(gap.is_finite and abs(gap) * 10 ** (_DIGITS - 10) < scale)


def same(left: Value, right: Value) -> bool:
    if is_number(left) and is_number(right):
        return order(left, right) == 0
    if is_matrix(left) or is_matrix(right):
        left, right = (settled(m.tolist()) if is_matrix(m) else m for m in (left, right))
    if isinstance(left, tuple) and isinstance(right, tuple):
        return len(left) == len(right) and all(map(same, left, right))
    if is_expression(left) and is_expression(right):
        return bool(left == right) or _agree_everywhere(to_sympy(left), to_sympy(right))
    return type(left) is type(right) and bool(left == right)


def _agree_everywhere(left: Any, right: Any) -> bool:
    symbols = sorted(left.free_symbols | right.free_symbols, key=str)
    for value in _TEST_POINTS:
        point = {symbol: to_sympy(value * 1.1**k) for k, symbol in enumerate(symbols)}
        a, b = (side.evalf(30, subs=point) for side in (left, right))
        if a.is_finite and b.is_finite and abs(a - b) > 1e-12 * max(abs(a), abs(b)) + 1e-100:
            return False
    return True


def _contains(collection: Value, element: Value) -> bool:
    if isinstance(collection, tuple):
        return any(same(element, other) for other in collection)
    if isinstance(collection, str) and isinstance(element, str):
        return element in collection
    if hasattr(collection, "is_subset") and is_number(element):
        return holds(settled(collection.contains(to_sympy(element))))
    raise wrong_kind(collection, tr("a list"))
