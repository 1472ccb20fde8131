"""Read a formula into a tree that holds only what is on the whitelist. Nothing is run."""

import ast
import warnings
from decimal import Decimal
from fractions import Fraction
from typing import Any

from baitap.limits import MAX_EXPONENT
from baitap.messages import tr
from baitap.variants.onefile.faults import FormulaFault
from baitap.variants.onefile.library import ONE_ARGUMENT
from baitap.variants.onefile.tokens import KEYWORD_MARK, python_spelling

MAX_DEPTH = 100

_WHITELIST = (
    ast.Constant, ast.Name, ast.Load, ast.Store, ast.List, ast.Tuple, ast.Subscript, ast.Attribute,
    ast.Call, ast.keyword, ast.IfExp, ast.ListComp, ast.GeneratorExp, ast.comprehension,
    ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow,
    ast.UnaryOp, ast.UAdd, ast.USub, ast.Not, ast.BoolOp, ast.And, ast.Or,
    ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn,
)  # fmt: skip


def read_formula(formula: str) -> ast.expr:
    """A number with a point becomes a Fraction, so that 0.1 is exactly a tenth."""
    source = python_spelling(formula, ONE_ARGUMENT)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError):
        raise _unreadable(formula) from None
    except (RecursionError, MemoryError):
        raise _too_deep() from None
    _admit(tree, source.encode(), formula, 0)
    return tree


def _admit(node: Any, source: bytes, formula: str, depth: int) -> None:
    if depth > MAX_DEPTH:
        raise _too_deep()
    if not isinstance(node, _WHITELIST):
        raise _unreadable(formula)
    match node:
        case ast.Constant(value=float()):
            node.value = _decimal(source[node.col_offset : node.end_col_offset].decode())
        case ast.Name():
            node.id = node.id.removesuffix(KEYWORD_MARK)
        case ast.keyword(arg=str(name)):
            node.arg = name.removesuffix(KEYWORD_MARK)
        case ast.keyword():
            raise _unreadable(formula)
        case ast.Call() if not isinstance(node.func, ast.Name):
            fix = tr("Write the function first, as in det(A) or diff(f, x).")
            raise FormulaFault(tr("a function cannot follow a point"), fix)
    for child in ast.iter_child_nodes(node):
        _admit(child, source, formula, depth + 1)


def _decimal(numeral: str) -> Any:
    if len(numeral.lower().partition("e")[2]) > 5 or (
        abs(Decimal(numeral).adjusted()) > MAX_EXPONENT
    ):
        cause = tr("the power of ten must lie within ±{limit}", limit=MAX_EXPONENT)
        raise FormulaFault(cause, tr("Use another unit."))
    return Fraction(Decimal(numeral))


def _unreadable(formula: str) -> FormulaFault:
    if "|" in formula:
        fix = tr("Write abs(x) for an absolute value.")
    elif "%" in formula:
        fix = tr("Write 15% as 0.15. The sign % gives a remainder, as in a % 2.")
    elif " if " in formula and " else " not in formula:
        fix = tr("Write a choice in full, as in a if a > b else b.")
    else:
        fix = tr("Look for a missing number or name beside a sign or a comma.")
    return FormulaFault(tr("cannot read the formula '{formula}'", formula=formula[:80]), fix)


def _too_deep() -> FormulaFault:
    cause = tr("a formula has more than {limit} levels", limit=MAX_DEPTH)
    return FormulaFault(cause, tr("Split it into several names under `let`."))
