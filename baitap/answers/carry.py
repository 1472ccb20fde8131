"""Expressions by which an answer follows from earlier ones. sympy loads only when needed."""

import ast
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from baitap.text.numbers import Real, exact

# With + - * / and **, all that an expression may use: the quiz evaluates it in the browser.
FUNCTIONS: Mapping[str, Callable[..., Real]] = {
    "Abs": abs,
    "Max": max,
    "Min": min,
    "ceiling": math.ceil,
    "exp": math.exp,
    "floor": math.floor,
    "log": math.log,
    "sqrt": math.sqrt,
}
_SYNTAX = (ast.Expression, ast.BinOp, ast.UnaryOp, ast.Call, ast.Name, ast.Constant, ast.Load)
_OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow, ast.USub)


@dataclass(frozen=True, slots=True)
class Carry:
    """How an answer follows from earlier ones: a sympy expression and its other names."""

    expression: str
    answers: tuple[str, ...]
    constants: dict[str, Fraction]


@cache
def names_in(expression: str) -> tuple[str, ...]:
    """The symbols of an expression. Raises ValueError for anything but plain arithmetic."""
    try:
        nodes = list(ast.walk(ast.parse(expression, mode="eval")))
    except SyntaxError:
        raise ValueError("it is not an expression") from None
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    if not all(isinstance(node, _SYNTAX + _OPERATORS) for node in nodes) or not all(
        isinstance(function, ast.Name) and function.id in FUNCTIONS for function in called
    ):
        raise ValueError(f"it may use only + - * / ** and {', '.join(FUNCTIONS)}")
    return tuple(sorted({n.id for n in nodes if isinstance(n, ast.Name) and n not in called}))


@cache
def to_sympy(expression: str) -> Any:
    import sympy

    symbols = {name: sympy.Symbol(name) for name in names_in(expression)}
    return sympy.sympify(expression, locals=symbols, rational=True)


def evaluate(carry: Carry, earlier: Mapping[str, Fraction]) -> Fraction:
    """The answer that follows from these values of the earlier answers."""
    known = {**carry.constants, **earlier}
    return exact(_compiled(carry.expression)(*(known[n] for n in names_in(carry.expression))))


@cache
def _compiled(expression: str) -> Any:
    import sympy

    symbols = [sympy.Symbol(name) for name in names_in(expression)]
    return sympy.lambdify(symbols, to_sympy(expression), modules=[dict(FUNCTIONS), "math"])
