"""Expressions by which an answer follows from earlier ones, so that an error carries forward."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import pairwise

from baitap.answers.expressions.tree import Tree, evaluate, joined, names_of
from baitap.messages import tr
from baitap.text.numbers import exact

FUNCTIONS = ("Abs", "Max", "Min", "ceiling", "exp", "floor", "log", "sqrt")


@dataclass(frozen=True, slots=True)
class Carry:
    """A number, or a condition, in terms of earlier answers and of constants."""

    expression: str
    answers: tuple[str, ...]
    constants: dict[str, Fraction] = field(hash=False)

    @property
    def tree(self) -> Tree:
        return carry_tree(self.expression)

    def value(self, earlier: Mapping[str, Fraction]) -> Fraction | None:
        """What follows from these values of the earlier answers, if anything does."""
        try:
            return exact(evaluate(self.tree, {**self.constants, **earlier}).number)
        except (ValueError, OverflowError, TypeError, KeyError):
            return None


@cache
def names_in(expression: str) -> tuple[str, ...]:
    return tuple(sorted(names_of(carry_tree(expression))))


@cache
def carry_tree(expression: str) -> Tree:
    """Raises ValueError for anything but arithmetic and comparisons."""
    try:
        return _tree(ast.parse(expression, mode="eval").body)
    except (SyntaxError, KeyError):
        allowed = ", ".join(FUNCTIONS)
        cause = tr("It may use only + - * / **, comparisons, and {functions}.", functions=allowed)
        raise ValueError(cause) from None


def _tree(node: ast.expr) -> Tree:
    match node:
        case ast.Name(name):
            return ("name", name)
        case ast.Constant(int(number) | float(number)):
            return str(exact(number))
        case ast.UnaryOp(sign, operand):
            return ({ast.USub: "Neg", ast.Not: "Not"}[type(sign)], _tree(operand))
        case ast.BinOp(left, sign, right):
            return _operation(sign, _tree(left), _tree(right))
        case ast.BoolOp(word, operands):
            return (type(word).__name__, *map(_tree, operands))
        case ast.Compare(first, signs, others):
            pairs = zip(signs, pairwise(map(_tree, [first, *others])), strict=True)
            return joined("And", [_operation(sign, *sides) for sign, sides in pairs])
        case ast.Call(ast.Name(name), arguments, []) if name in FUNCTIONS and arguments:
            return (name, *map(_tree, arguments))
    raise SyntaxError


def _operation(sign: ast.AST, left: Tree, right: Tree) -> Tree:
    trees: dict[type, Tree] = {
        ast.Add: ("Add", left, right),
        ast.Sub: ("Add", left, ("Neg", right)),
        ast.Mult: ("Mul", left, right),
        ast.Div: ("Mul", left, ("Inv", right)),
        ast.Pow: ("Pow", left, right),
        ast.Lt: ("Less", left, right),
        ast.LtE: ("LessEqual", left, right),
        ast.Gt: ("Less", right, left),
        ast.GtE: ("LessEqual", right, left),
        ast.Eq: ("Equal", left, right),
        ast.NotEq: ("Not", ("Equal", left, right)),
    }
    return trees[type(sign)]
