"""The signs + - * / // % and ^. On lists they work element by element."""

import ast
import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from baitap.messages import tr
from baitap.variants.onefile.faults import FormulaFault
from baitap.variants.onefile.values import (
    MAX_DIGITS,
    PLAIN_NUMBER,
    Value,
    as_list,
    is_expression,
    is_matrix,
    is_number,
    not_real,
    out_of_range,
    require_at_most,
    settled,
    to_sympy,
    too_large,
    wrong_kind,
)

MAX_DEGREE = 1_000  # of a power of a formula or of a matrix

Operation = Callable[[Value, Value], Value]


def operate(sign: type[ast.operator], left: Value, right: Value) -> Value:
    if isinstance(left, tuple) or isinstance(right, tuple):
        return _elementwise(sign, left, right)
    return _OPERATIONS[sign](left, right)


def add(left: Value, right: Value) -> Value:
    if isinstance(left, str) and isinstance(right, str):
        return settled(left + right)
    return _apply(operator.add, left, right)


def subtract(left: Value, right: Value) -> Value:
    return _apply(operator.sub, left, right)


def multiply(left: Value, right: Value) -> Value:
    return _apply(operator.mul, left, right)


def divide(left: Value, right: Value) -> Value:
    if is_matrix(right):
        raise FormulaFault(tr("cannot divide by a matrix"), tr("Multiply by inverse(A)."))
    if right == 0:
        raise ZeroDivisionError
    return _apply(operator.truediv, Fraction(left) if isinstance(left, int) else left, right)


def power(base: Value, exponent: Value) -> Value:
    if not is_expression(exponent):
        raise wrong_kind(exponent, tr("a number or a formula"))
    if is_matrix(base) and not isinstance(exponent, int):
        raise wrong_kind(exponent, tr("a whole number"))
    if is_number(exponent) and not getattr(exponent, "is_infinite", False):
        _require_fair_power(base, exponent)
    if isinstance(base, int | Fraction) and isinstance(exponent, int | Fraction):
        root = _exact_root(Fraction(base), exponent.denominator)
        if root is not None:
            return settled(root**exponent.numerator)
        return settled(to_sympy(base) ** to_sympy(exponent))
    return _apply(operator.pow, base, exponent)


def _require_fair_power(base: Value, exponent: Value) -> None:
    """Before the work begins, for 9^9^9 would never end."""
    size = abs(float(exponent))
    if not is_number(base):
        require_at_most(size, MAX_DEGREE)
        return
    if base < 0 and size % 1:
        raise not_real()
    if isinstance(base, int | Fraction):
        digits = math.log10(max(abs(base.numerator), base.denominator))
    else:
        digits = abs(math.log10(abs(float(base)) or 1))
    if digits * size > MAX_DIGITS:
        raise too_large()


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    """Spares sympy where a root is plainly rational."""
    if degree != 2:
        return value if degree == 1 else None
    root = Fraction(math.isqrt(value.numerator), math.isqrt(value.denominator))
    return root if root * root == value else None


def _apply(operation: Callable[[Any, Any], Any], left: Value, right: Value) -> Value:
    if isinstance(left, PLAIN_NUMBER) and isinstance(right, PLAIN_NUMBER):
        return settled(operation(left, right))
    for operand in (left, right):
        if not (is_expression(operand) or is_matrix(operand)):
            raise wrong_kind(operand, tr("a number or a formula"))
    if is_matrix(left) != is_matrix(right) and operation in {operator.add, operator.sub}:
        cause = tr("a matrix and a number cannot be added")
        raise FormulaFault(cause, tr("Multiply the number by identity(n)."))
    left, right = to_sympy(left), to_sympy(right)
    if operation in {operator.mul, operator.truediv} and not (is_matrix(left) or is_matrix(right)):
        return settled(_with_brackets_kept(operation, left, right))
    return settled(operation(left, right))


def _with_brackets_kept(operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """sympy would multiply 2(x + 3) out, though the question may be to do just that."""
    import sympy

    (a, first), (b, second) = left.as_coeff_Mul(), right.as_coeff_Mul()
    if first.is_Add or second.is_Add:
        factor, rest = operation(a, b), operation(first, second)
        if rest.is_Add and not rest.is_number and factor.is_finite and factor not in {-1, 0, 1}:
            return sympy.Mul(factor, rest, evaluate=False)
    return operation(left, right)


def _of_numbers(operation: Callable[[Any, Any], Any]) -> Operation:
    def apply(left: Value, right: Value) -> Value:
        for operand in (left, right):
            if not is_number(operand):
                raise wrong_kind(operand, tr("a number"))
        return _apply(operation, left, right)

    return apply


def _elementwise(sign: type[ast.operator], left: Value, right: Value) -> Value:
    has_rows = any(
        isinstance(side, tuple) and side and isinstance(side[0], tuple) for side in (left, right)
    )
    are_lists = isinstance(left, tuple) and isinstance(right, tuple)
    is_product = sign is ast.Pow or (sign is ast.Mult and are_lists)
    if is_matrix(left) or is_matrix(right) or (has_rows and is_product):
        fix = tr("Write matrix([[1, 2], [3, 4]]) or vector(1, 2).")
        raise FormulaFault(tr("a list is not a matrix or a vector"), fix)
    if not are_lists:
        left = left if isinstance(left, tuple) else (left,) * len(right)
        right = right if isinstance(right, tuple) else (right,) * len(left)
    require_equal_lengths(left, right)
    return as_list([operate(sign, a, b) for a, b in zip(left, right, strict=True)])


def require_equal_lengths(*lists: Any) -> None:
    if len(lengths := sorted({len(elements) for elements in lists})) > 1:
        cause = tr("the lists differ in length: {a} and {b}", a=lengths[0], b=lengths[1])
        raise out_of_range(cause)


_OPERATIONS: dict[type[ast.operator], Operation] = {
    ast.Add: add,
    ast.Sub: subtract,
    ast.Mult: multiply,
    ast.Div: divide,
    ast.Pow: power,
    ast.FloorDiv: _of_numbers(operator.floordiv),
    ast.Mod: _of_numbers(operator.mod),
}
