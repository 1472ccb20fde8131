"""Derive how a number follows from earlier answers, so that the quiz can carry an error."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from keyword import iskeyword

from baitap.answers.carry import Carry
from baitap.errors import BaitapError
from baitap.text.numbers import exact
from baitap.variants.onefile.definitions import Definitions, Source
from baitap.variants.onefile.evaluation import Evaluation
from baitap.variants.onefile.names import called, free_nodes
from baitap.variants.onefile.values import is_number

_LONGEST = 2_000  # characters of an expression
_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "**"}
_FUNCTIONS = {
    "abs": "Abs", "max": "Max", "min": "Min", "ceil": "ceiling", "floor": "floor",
    "exp": "exp", "ln": "log", "sqrt": "sqrt",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Derivation:
    expression: str
    answers: tuple[str, ...]
    constants: Mapping[str, Source]  # what does not depend on those answers

    def carry(self, evaluation: Evaluation) -> Carry | None:
        try:
            values = {name: evaluation.value(source) for name, source in self.constants.items()}
        except BaitapError:
            return None
        if not all(map(is_number, values.values())):
            return None
        return Carry(self.expression, self.answers, {n: exact(v) for n, v in values.items()})


class _BeyondTheQuiz(Exception):
    """An earlier answer goes through something that the quiz cannot work out."""


def derive(
    definitions: Definitions, source: Source, earlier: Mapping[str, Source]
) -> Derivation | None:
    """`earlier` has the formulas of the earlier numeric answers, by name."""
    deriver = _Deriver(definitions, source, earlier)
    try:
        expression = deriver.written(source.tree)
    except _BeyondTheQuiz:
        return None
    return (
        Derivation(expression, (*sorted(deriver.used),), deriver.constants)
        if deriver.used
        else None
    )


class _Deriver:
    def __init__(self, definitions: Definitions, source: Source, earlier: Mapping[str, Source]):
        self.used: set[str] = set()
        self.constants: dict[str, Source] = {}
        self._source = source
        self._lets = {d.names[0]: d.source.tree for d in definitions.lets if len(d.names) == 1}
        self._answers = {
            ast.dump(other.tree): name
            for name, other in earlier.items()
            if name.isidentifier() and not iskeyword(name) and any(definitions.uses(other.tree))
        }
        self._dependent: dict[str, bool] = {}

    def written(self, node: ast.expr) -> str:
        if name := self._answers.get(ast.dump(node)):
            self.used.add(name)
            return name
        if not self._depends(node):
            name = f"given_{len(self.constants) + 1}"
            self.constants[name] = Source(node, "", self._source.line)
            return name
        if len(expression := self._composed(node)) > _LONGEST:
            raise _BeyondTheQuiz
        return expression

    def _composed(self, node: ast.expr) -> str:
        match node:
            case ast.Name(name):
                return self.written(self._lets[name])
            case ast.BinOp(left, sign, right) if type(sign) in _SIGNS:
                return f"({self.written(left)} {_SIGNS[type(sign)]} {self.written(right)})"
            case ast.UnaryOp(ast.USub(), operand):
                return f"(-{self.written(operand)})"
            case ast.Call(_, arguments, []) if called(node) in _FUNCTIONS:
                return f"{_FUNCTIONS[called(node)]}({', '.join(map(self.written, arguments))})"
        raise _BeyondTheQuiz

    def _depends(self, tree: ast.expr) -> bool:
        return any(
            ast.dump(node) in self._answers or (isinstance(node, ast.Name) and self._let(node.id))
            for node in free_nodes(tree)
        )

    def _let(self, name: str) -> bool:
        if name not in self._dependent:
            self._dependent[name] = name in self._lets and self._depends(self._lets[name])
        return self._dependent[name]
