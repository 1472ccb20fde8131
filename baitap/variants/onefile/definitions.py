"""What a question's front matter draws, requires and derives: read, and checked as a whole."""

import ast
import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from baitap.course.formula_lines import FormulaLine
from baitap.errors import nearest
from baitap.messages import tr
from baitap.variants.onefile.faults import FormulaFault, placed
from baitap.variants.onefile.library import FUNCTIONS
from baitap.variants.onefile.names import CONSTANTS, SYMBOLS, called, check_names, free_nodes
from baitap.variants.onefile.syntax import read_formula
from baitap.variants.onefile.tokens import WORDS

MAX_DEFINITIONS = 200

_ASSUMPTIONS = ("positive", "integer")
_RESERVED = ("true", "false", "key", "keys", "figure", "attach")


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """A formula that has been read, and where it stands."""

    tree: ast.expr
    text: str
    line: int


@dataclass(frozen=True, slots=True)
class Definition:
    names: tuple[str, ...]  # several share out a list: `a, b: pick([1, 2], [3, 4])`
    source: Source
    parameters: tuple[str, ...] = ()  # of `f(x): …`


class Definitions:
    def __init__(
        self,
        path: Path,
        draw: Sequence[FormulaLine],
        require: Sequence[FormulaLine],
        let: Sequence[FormulaLine],
    ) -> None:
        self.path = path
        self.by_name: dict[str, Definition] = {}
        self.symbols: dict[str, dict[str, bool]] = {}  # with their assumptions
        self.draws = [definition for line in draw for definition in self._define(line)]
        self.lets = [definition for line in let for definition in self._define(line)]
        parameters = [name for definition in self.lets for name in definition.parameters]
        for name in (*SYMBOLS, *parameters):
            if name not in self.by_name:
                self.symbols.setdefault(name, {})
        self.functions = {d.names[0]: len(d.parameters) for d in self.lets if d.parameters}
        self.known = (*self.by_name, *self.symbols, *CONSTANTS)
        self.inputs = tuple(name for definition in self.draws for name in definition.names)
        for definition in (*self.draws, *self.lets):
            self._check(definition)
        self.conditions = [self._condition(line) for line in require]
        self._decimal: set[str] = set()
        for name in self._in_order():
            if self.is_decimal(self.by_name[name].source.tree):
                self._decimal.add(name)

    def read(self, text: str, line: int, local: Collection[str] = ()) -> Source:
        """A formula in the text, where a loop may add `local` names."""
        with placed(self.path, line):
            return self.checked(Source(read_formula(text), text, line), local)

    def checked(self, source: Source, local: Collection[str]) -> Source:
        check_names(source.tree, (*self.known, *local), self.functions, may_draw=False)
        return source

    def uses(self, tree: ast.AST) -> Iterator[str]:
        """The drawn and derived names that stand in a formula."""
        for node in free_nodes(tree):
            if isinstance(node, ast.Name) and node.id in self.by_name:
                yield node.id
            elif called(node) in self.functions:
                yield called(node)

    def shown_inputs(self, sources: Iterable[Source]) -> set[str]:
        """The inputs on which these formulas rest, directly or through `let`.

        Refuses a formula in the symbol t where the input T goes unused.
        """
        reached, sources = set[str](), list(sources)
        for source in sources:
            for name in set(self.uses(source.tree)) - reached:
                reached.add(name)
                sources += [] if name in self.inputs else [self.by_name[name].source]
        helpers = {name for draw in self.draws for name in self.uses(draw.source.tree)}
        unused = {n.lower(): n for n in self.inputs if n not in reached and n not in helpers}
        for source in sources if unused else ():
            for node in free_nodes(source.tree):
                if isinstance(node, ast.Name) and node.id in self.symbols.keys() & unused:
                    cause = tr(
                        "'{symbol}' is a symbol, and '{name}' is drawn but never used",
                        symbol=node.id,
                        name=unused[node.id],
                    )
                    with placed(self.path, source.line):
                        raise FormulaFault(cause, nearest(node.id, [unused[node.id]]))
        return reached.intersection(self.inputs)

    def function_giving(self, tree: ast.AST) -> str:
        """The function whose result this is, directly or under a name."""
        while isinstance(tree, ast.Name) and tree.id in self.by_name:
            tree = self.by_name[tree.id].source.tree
        return called(tree)

    def is_decimal(self, tree: ast.AST) -> bool:
        """Whether it rests on a decimal number, so that 3/2 is better printed as 1.5."""
        return any(name in self._decimal for name in self.uses(tree)) or any(
            isinstance(getattr(node, "value", None), Fraction)
            or (called(node) in FUNCTIONS and FUNCTIONS[called(node)].is_decimal)
            for node in ast.walk(tree)
        )

    def _define(self, line: FormulaLine) -> list[Definition]:
        """None for a line that declares symbols."""
        typed, _, inside = unicodedata.normalize("NFKC", line.name).partition("(")
        names, parameters = (tuple(re.findall(r"\w+", part)) for part in (typed, inside))
        with placed(self.path, line.line):
            source = Source(read_formula(line.text), line.text, line.line)
            definition = Definition(names, source, parameters)
            is_symbol = called(source.tree) == "symbol"
            for name in names:
                self._require_free(name)
                if is_symbol:
                    self.symbols[name] = _assumptions(source.tree)
                else:
                    self.by_name[name] = definition
        return [] if is_symbol else [definition]

    def _require_free(self, name: str) -> None:
        if name in self.by_name or name in self.symbols:
            cause = tr("'{name}' is defined twice", name=name)
            raise FormulaFault(cause, tr("Give each value a name of its own."))
        if not name[0].isalpha() or name.endswith("__") or name in {*WORDS, *_RESERVED}:
            cause = tr("'{name}' cannot serve as a name", name=name)
            raise FormulaFault(cause, tr("Choose another, which starts with a letter."))
        if len(self.by_name) >= MAX_DEFINITIONS:
            cause = tr("there are more than {limit} names", limit=MAX_DEFINITIONS)
            raise FormulaFault(cause, tr("Split the question, or use lists."))

    def _check(self, definition: Definition) -> None:
        is_drawn = definition.names[0] in self.inputs
        with placed(self.path, definition.source.line):
            if definition.parameters and is_drawn:
                fix = tr("Draw it without (x), and take its values with at(f, x=2).")
                raise FormulaFault(tr("a function such as f(x) belongs under `let`"), fix)
            tree = definition.source.tree
            if is_drawn and isinstance(tree, ast.List | ast.Tuple) and _is_fixed(tree):
                fix = tr("Write pick(…) to draw one of them, or move the list to `let`.")
                raise FormulaFault(tr("nothing is drawn from this list"), fix)
            for name in definition.parameters:
                if name not in self.symbols:
                    cause = tr("'{name}' has a value, so it cannot be a variable", name=name)
                    raise FormulaFault(cause, tr("Give each value a name of its own."))
            check_names(tree, self.known, self.functions, is_drawn)

    def _condition(self, line: FormulaLine) -> Source:
        source = self.read(line.text, line.line)
        with placed(self.path, line.line):
            for name in _outside_calls(source.tree):
                if name in self.symbols:
                    cause = tr("'{name}' is a symbol, and has no value to test", name=name)
                    raise FormulaFault(cause, nearest(name, self.by_name))
        return source

    def _in_order(self) -> list[str]:
        """Each name after those that it uses."""
        graph = {name: list(self.uses(d.source.tree)) for name, d in self.by_name.items()}
        try:
            return list(TopologicalSorter(graph).static_order())
        except CycleError as error:
            name, chain = error.args[1][0], " → ".join(error.args[1])
            with placed(self.path, self.by_name[name].source.line):
                cause = tr("'{name}' is defined by itself: {chain}", name=name, chain=chain)
                raise FormulaFault(cause, tr("Give each value a name of its own.")) from None


def _assumptions(call: ast.expr) -> dict[str, bool]:
    assert isinstance(call, ast.Call)
    given = [(keyword.arg, getattr(keyword.value, "id", "")) for keyword in call.keywords]
    if call.args or not all(name in _ASSUMPTIONS and value == "true" for name, value in given):
        fix = tr("Write symbol(), symbol(positive=true) or symbol(integer=true).")
        raise FormulaFault(tr("these arguments do not fit '{name}'", name="symbol"), fix)
    return {str(name): True for name, _ in given}


def _is_fixed(tree: ast.expr) -> bool:
    return not any(isinstance(node, ast.Name) for node in ast.walk(tree))


def _outside_calls(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.Name):
        yield node.id
    elif not isinstance(node, ast.Call | ast.ListComp | ast.GeneratorExp):
        for child in ast.iter_child_nodes(node):
            yield from _outside_calls(child)
