"""Moodle's calculated questions, as parametric questions in one file."""

import ast
import keyword
import re
from collections.abc import Mapping
from decimal import Decimal

from baitap.importers.content import (
    Block,
    CellTable,
    Content,
    Equation,
    Listing,
    TextLine,
    Verbatim,
)
from baitap.importers.files import Element
from baitap.importers.moodle import kinds
from baitap.importers.moodle.answers import (
    ANYTHING_ELSE,
    answers_of,
    number_in,
)
from baitap.importers.moodle.fields import field_text
from baitap.importers.moodle.numbers import number_key, unit_of
from baitap.importers.record import ImportedQuestion, OptionList, TypedKeys
from baitap.importers.symbols import names
from baitap.messages import tr

MAX_FORMULA_LENGTH = 1000

_SAME = names("sqrt exp sin cos tan asin acos atan sinh cosh tanh abs floor ceil round min max")
# By name and number of arguments.
_FUNCTIONS: dict[tuple[str, int], str] = {
    ("pi", 0): "pi",
    ("pow", 2): "({0})**({1})",
    ("log", 1): "ln({0})",
    ("log", 2): "log({0}, {1})",
    ("log10", 1): "log({0}, 10)",
    ("deg2rad", 1): "radians({0})",
    ("rad2deg", 1): "degrees({0})",
}
_RESERVED = {"e", "pi", "ln", "log", "key", "figure", "radians", "degrees", *_SAME}
_ARITHMETIC = (
    ast.Expression, ast.BinOp, ast.UnaryOp, ast.Call, ast.Name, ast.Load, ast.Constant,
    ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow, ast.USub, ast.UAdd,
)  # fmt: skip
_FIELD = re.compile(r"\{=((?:[^{}]|\{[^{}]*\})+)\}|\{([^{}]+)\}")


def calculated(element: Element, question: ImportedQuestion) -> None:
    sets = {
        field_text(d, "name"): d for d in element.iterfind("dataset_definitions/dataset_definition")
    }
    writer = _FormulaWriter({name: _identifier(name) for name in sets}, question)
    question.parameters = _draws({writer.names[name]: found for name, found in sets.items()})
    if not question.parameters:
        question.doubts.append(tr("its wildcards have no values"))
    part = question.parts[0]
    if element.get("type") == "calculatedmulti":
        kinds.multichoice(element, question)
    else:
        part.responses = [_keys(element, writer)]
    part.prompt, part.solution, part.hint = map(
        writer.content, (part.prompt, part.solution, part.hint)
    )
    if isinstance(response := part.responses[0], OptionList):
        for alternative, answer in zip(
            response.alternatives, element.iterfind("answer"), strict=True
        ):
            digits = field_text(answer, "correctanswerlength")
            kind = "sig" if field_text(answer, "correctanswerformat") == "2" else "fixed"
            alternative.content = writer.content(
                alternative.content, f" | {kind}({digits})" if digits.isdigit() else ""
            )
            alternative.feedback = writer.content(alternative.feedback)


def _identifier(name: str) -> str:
    plain = re.sub(r"\W", "_", name)
    return (
        plain
        if plain[:1].isalpha() and plain not in _RESERVED and not keyword.iskeyword(plain)
        else f"v_{plain}"
    )


def _draws(sets: Mapping[str, Element]) -> dict[str, str]:
    """Ranges, if the stored values came from them. Else the teacher chose the values."""
    stored = {
        name: [number_in(field_text(item, "value")) for item in found.iterfind("*/dataset_item")]
        for name, found in sets.items()
    }
    ranges = {name: _range(found, stored[name]) for name, found in sets.items()}
    if all(ranges.values()):
        return ranges
    rows = [row for row in zip(*stored.values(), strict=False) if None not in row]
    listed = (", ".join(f"{value:f}" for value in row) for row in dict.fromkeys(rows))
    picks = ", ".join(f"[{row}]" if len(sets) > 1 else row for row in listed)
    return {", ".join(sets): f"pick({picks})"} if rows else {}


def _range(definition: Element, stored: list[Decimal | None]) -> str:
    low, high, places = (
        number_in(field_text(definition, n)) for n in ("minimum", "maximum", "decimals")
    )
    if low is None or high is None or places is None or not 0 <= places <= 10:
        return ""
    fits = low < high and all(value is not None and low <= value <= high for value in stored)
    if not fits or field_text(definition, "distribution") != "uniform":
        return ""
    if not places and low == int(low) and high == int(high):
        return f"integer({int(low)}, {int(high)})"
    return f"decimal({low:f}, {high:f}, {Decimal(1).scaleb(-int(places)):f})"


def _keys(element: Element, writer: "_FormulaWriter") -> TypedKeys:
    keys = []
    for answer, stored in zip(answers_of(element), element.iterfind("answer"), strict=True):
        if answer.text == ANYTHING_ELSE:
            continue
        written = f"<< {writer.formula(answer.text)} >>"
        tolerance = abs(number_in(answer.tolerance) or Decimal(0))
        if tolerance and answer.share >= 1:
            is_absolute = field_text(stored, "tolerancetype") == "2"
            written += (
                f" ± {tolerance.normalize():f}"
                if is_absolute
                else f" ± {(100 * tolerance).normalize():f}%"
            )
        key = number_key(written, answer, unit_of(element))
        key.has_decimal_points, key.feedback = False, writer.content(key.feedback)
        digits = field_text(stored, "correctanswerlength")
        if key.is_right and tolerance and digits.isdigit():
            is_significant = field_text(stored, "correctanswerformat") == "2"
            key.written += f" {{{digits} digits}}" if is_significant else f" {{{digits} decimals}}"
        keys.append(key)
    return TypedKeys(sorted(keys, key=lambda key: not key.is_right))


class _FormulaWriter(ast.NodeTransformer):
    """Moodle's formulas are PHP's, with each wildcard in braces. They are parsed, never run."""

    def __init__(self, names: Mapping[str, str], question: ImportedQuestion) -> None:
        self.names, self.question = names, question

    def formula(self, written: str) -> str:
        source = re.sub(r"\{([^{}]+)\}", lambda m: f"({self.names.get(m[1], '?')})", written)
        try:
            if len(source) > MAX_FORMULA_LENGTH:
                raise ValueError
            tree = ast.parse(" ".join(source.split()), mode="eval")
            if not all(isinstance(node, _ARITHMETIC) for node in ast.walk(tree)):
                raise ValueError
            return ast.unparse(self.visit(tree)).replace(" ** ", "^")
        except (SyntaxError, ValueError, RecursionError):
            self.question.doubts.append(
                tr("the formula {formula} could not be read", formula=written[:80])
            )
            return "0"

    def visit_Call(self, node: ast.Call) -> ast.AST:
        name = ast.unparse(node.func).lower()
        arguments = [ast.unparse(self.visit(argument)) for argument in node.args]
        if name in _SAME:
            return ast.parse(f"{name}({', '.join(arguments)})", mode="eval").body
        if (name, len(arguments)) not in _FUNCTIONS:
            raise ValueError
        return ast.parse(_FUNCTIONS[name, len(arguments)].format(*arguments), mode="eval").body

    def content(self, content: Content, rounding: str = "") -> list[Block]:
        return [self._block(block, rounding) for block in content]

    def _field(self, match: re.Match[str], rounding: str) -> str:
        if match[1]:
            return (
                f"<< ({self.formula(match[1])}){rounding} >>"
                if rounding
                else f"<< {self.formula(match[1])} >>"
            )
        return f"<< {self.names[match[2]]} >>" if match[2] in self.names else match[0]

    def _block(self, block: Block, rounding: str) -> Block:
        if isinstance(block, CellTable):
            return CellTable([[self.content(cell, rounding) for cell in row] for row in block.rows])
        if isinstance(block, Listing):
            return Listing(_FIELD.sub(lambda match: self._field(match, rounding), block.code))
        line = block.restyled(
            lambda look: (
                look._replace(
                    inset=Equation(
                        _FIELD.sub(lambda m: self._field(m, rounding), look.inset.tex),
                        look.inset.display,
                    )
                )
                if isinstance(look.inset, Equation)
                else look
            )
        )
        for match in reversed(list(_FIELD.finditer(line.text))):
            if (value := self._field(match, rounding)) != match[0]:
                line = (
                    line[: match.start()] + TextLine.holding(Verbatim(value)) + line[match.end() :]
                )
        return line
