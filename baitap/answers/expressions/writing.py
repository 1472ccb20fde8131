"""A tree as TeX and as plain text, so that the key that is shown is the key that grades."""

import re
from decimal import Decimal

from baitap.answers.expressions.tokens import GREEK, split_name
from baitap.answers.expressions.tree import Tree, is_a, joined
from baitap.text.numbers import Notation

_COMMANDS = {"asin": "arcsin", "acos": "arccos", "atan": "arctan"}
_RAISED_NAMES = ("sin", "cos", "tan", "cot")  # as in sin² x
_AROUND = {
    "Abs": (r"\left|", r"\right|"),
    "sqrt": (r"\sqrt{", "}"),
    "exp": ("e^{", "}"),
    "floor": (r"\lfloor ", r"\rfloor"),
    "ceiling": (r"\lceil ", r"\rceil"),
}


def to_tex(tree: Tree, notation: Notation) -> str:
    if isinstance(tree, str):
        return notation.number(Decimal(tree)).tex
    operation: str = tree[0]
    operands = list(tree[1:])
    if operation == "name":
        return name_tex(operands[0])
    if operation in {"Mul", "Inv"}:
        return _quotient(operands if operation == "Mul" else [tree], notation)
    texs = [to_tex(operand, notation) for operand in operands]
    match operation:
        case "pi" | "E":
            return r"\pi" if operation == "pi" else "e"
        case "Add":
            return _sum(texs)
        case "Neg":
            return "-" + _grouped(operands[0], texs[0], "Add", "Neg")
        case "Pow" if is_a(operands[0], *_RAISED_NAMES) and isinstance(operands[1], str):
            return re.sub(
                r"^\\[a-z]+?(?=\(|\\left)", lambda name: f"{name[0]}^{{{texs[1]}}}", texs[0]
            )
        case "Pow" | "factorial":
            is_bare = isinstance(operands[0], str) or is_a(operands[0], "name", "pi", "E", "Abs")
            base = texs[0] if is_bare and "^" not in texs[0] else _in_brackets(texs[0])
            return f"{base}^{{{texs[1]}}}" if operation == "Pow" else f"{base}!"
        case "root":
            return rf"\sqrt[{texs[1]}]{{{texs[0]}}}"
        case _ if operation in _AROUND:
            return texs[0].join(_AROUND[operation])
    command = _COMMANDS.get(operation, operation)
    if operation == "log":
        command = f"log_{{{texs[1]}}}" if texs[1:] else "ln"
    argument = texs[0] if is_a(operands[0], "Abs") else _in_brackets(texs[0])
    return f"\\{command}{argument}"


def to_plain(tree: Tree, notation: Notation) -> str:
    """As a student could type it."""
    if isinstance(tree, str):
        return tree.replace(".", notation.decimal_sign)
    operation: str = tree[0]
    operands = list(tree[1:])
    if operation == "name":
        return str(operands[0])

    def grouped(operand: Tree, *loose: str) -> str:
        text = to_plain(operand, notation)
        return f"({text})" if is_a(operand, "Add", "Neg", *loose) else text

    texts = [to_plain(operand, notation) for operand in operands]
    match operation:
        case "pi" | "E":
            return operation.lower()
        case "Add":
            return _sum(texts)
        case "Neg":
            return "-" + grouped(operands[0])
        case "Inv":
            return "1/" + grouped(operands[0], "Mul", "Inv")
        case "Mul":
            factors = (
                f"/{grouped(f[1], 'Mul', 'Inv')}" if is_a(f, "Inv") else f"*{grouped(f)}"
                for f in operands
            )
            product = "".join(factors)
            return f"1{product}" if product[0] == "/" else product[1:]
        case "Pow":
            return "^".join(grouped(operand, "Mul", "Inv", "Pow") for operand in operands)
        case "factorial":
            return grouped(operands[0], "Mul", "Inv", "Pow", "factorial") + "!"
        case "root":
            return f"sqrt[{texts[1]}]({texts[0]})"
        case "log":
            return f"log_({texts[1]})({texts[0]})" if texts[1:] else f"ln({texts[0]})"
    return f"{operation.lower()}({texts[0]})"


def _sum(terms: list[str]) -> str:
    return terms[0] + "".join(f" - {t[1:]}" if t[0] == "-" else f" + {t}" for t in terms[1:])


def name_tex(name: str) -> str:
    head, subscript = split_name(name)
    letter = f"\\{head}" if head in GREEK else head if len(head) == 1 else rf"\mathrm{{{head}}}"
    return f"{letter}_{{{subscript}}}" if subscript else letter


def _quotient(factors: list[Tree], notation: Notation) -> str:
    above = [factor for factor in factors if not is_a(factor, "Inv")]
    below: list[Tree] = [factor[1] for factor in factors if is_a(factor, "Inv")]
    if below:
        top, bottom = (to_tex(joined("Mul", side or ["1"]), notation) for side in (above, below))
        return rf"\frac{{{top}}}{{{bottom}}}"
    tex = ""
    for factor in above:
        next_tex = _grouped(factor, to_tex(factor, notation), "Add", "Neg")
        needs_dot = next_tex[0].isdigit() or next_tex.startswith(r"\frac")
        tex += (r" \cdot " if needs_dot else " ") + next_tex if tex else next_tex
    return tex


def _grouped(tree: Tree, tex: str, *operations: str) -> str:
    return _in_brackets(tex) if is_a(tree, *operations) else tex


def _in_brackets(tex: str) -> str:
    return rf"\left({tex}\right)" if r"\frac" in tex else f"({tex})"
