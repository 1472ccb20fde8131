"""Read a formula as people type it: `3x^2+1`, `1 + 3*x²`, `2√2`, `\\frac{1}{2}\\sin^2 x`."""

from collections.abc import Collection

from baitap.answers.expressions.tokens import FormulaToken, UnreadableFormula, tokens
from baitap.answers.expressions.tree import Tree, is_a, joined

_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_END = FormulaToken("sign", "")
_DEEPEST = 40


def read_formula(typed: str, variables: Collection[str] | None = None) -> Tree:
    """Raises UnreadableFormula, also for what people read in two ways: `1/2x`, `log x`."""
    reader = _FormulaReader(tokens(typed, variables))
    tree = reader.sum()
    if reader.next != _END:
        raise UnreadableFormula("unreadable", reader.next.text)
    return tree


class _FormulaReader:
    def __init__(self, words: list[FormulaToken]) -> None:
        self._remaining = [_END, *reversed(words)]
        self._depth = 0
        self._is_between_bars = False

    @property
    def next(self) -> FormulaToken:
        return self._remaining[-1]

    def sum(self) -> Tree:
        terms = [self._term()]
        while self._is_at("+", "-"):
            terms.append(self._term())
        return joined("Add", terms)

    def _term(self) -> Tree:
        is_negative = self._signs()
        factors = self._run()
        while self._is_at("*", "/"):
            is_division = self._remaining.pop().text == "/"
            is_flipped, run = self._signs(), self._run()
            if is_division and len(run) > 1:
                raise UnreadableFormula("ambiguous", "/")
            run[0] = ("Neg", run[0]) if is_flipped else run[0]
            factors += [("Inv", run[0])] if is_division else run
        return ("Neg", joined("Mul", factors)) if is_negative else joined("Mul", factors)

    def _signs(self) -> bool:
        """Whether the signs that stand here make what follows negative."""
        is_negative = False
        while self._is_at("+", "-"):
            is_negative ^= self._remaining.pop().text == "-"
        return is_negative

    def _run(self, *, is_argument: bool = False) -> list[Tree]:
        """Factors side by side. The argument of `sin 2x cos x` ends at the next function."""
        factors = [self._power()]
        while self._is_at_factor() and not (is_argument and self.next.kind == "function"):
            if self.next.kind == "number":
                raise UnreadableFormula("ambiguous", self.next.text)  # x2, 2 3
            factor = self._power()
            if isinstance(factors[-1], str) and _is_plain_fraction(factor):
                raise UnreadableFormula("ambiguous", "/")  # 2½ is a sum to some
            factors.append(factor)
        return factors

    def _is_at_factor(self) -> bool:
        is_bar = self._is_at("|") and not self._is_between_bars
        return self.next.kind != "sign" or self._is_at(*_CLOSERS) or is_bar

    def _power(self) -> Tree:
        self._depth += 1
        if self._depth > _DEEPEST:
            raise UnreadableFormula("too_long")
        tree = self._atom()
        if self._takes("!"):
            tree = ("factorial", tree)
        if self._takes("^"):
            is_negative, exponent = self._signs(), self._power()
            tree = ("Pow", tree, ("Neg", exponent) if is_negative else exponent)
        self._depth -= 1
        return tree

    def _atom(self) -> Tree:
        if self.next == _END:
            raise UnreadableFormula("unreadable")
        kind, text = self._remaining.pop()
        if kind == "number":
            return text
        if kind == "name":
            return ("name", text)
        if kind == "constant":
            return (text,)
        if kind == "function":
            return self._function(text)
        if text == "|":
            return ("Abs", self._enclosed("|"))
        if text in _CLOSERS:
            return self._enclosed(_CLOSERS[text])
        raise UnreadableFormula("unreadable", text)

    def _enclosed(self, closer: str) -> Tree:
        outer, self._is_between_bars = self._is_between_bars, closer == "|"
        tree = self.sum()
        self._is_between_bars = outer
        if not self._takes(closer):
            raise UnreadableFormula("unreadable", self.next.text)
        return tree

    def _function(self, name: str) -> Tree:
        if name == "frac":
            return ("Mul", self._atom(), ("Inv", self._atom()))
        if name == "sqrt" and self._takes("["):
            degree = self._enclosed("]")
            return ("root", self._atom(), degree)
        if name in {"sqrt", "cbrt"}:
            radicand = self._atom()
            return ("sqrt", radicand) if name == "sqrt" else ("root", radicand, "3")
        base = self._base(name)
        exponent = self._atom() if self._takes("^") else None
        if exponent is not None and not isinstance(exponent, str):
            raise UnreadableFormula("ambiguous", name)  # sin^(-1) is an inverse to some
        is_enclosed = self._is_at(*_CLOSERS, "|")
        argument = self._atom() if is_enclosed else joined("Mul", self._run(is_argument=True))
        if not is_enclosed and self._is_at("/") and self._remaining[-2].kind != "function":
            raise UnreadableFormula("ambiguous", name)  # sin x/2
        call = ("log" if name in {"ln", "lg"} else name, argument, *base)
        return call if exponent is None else ("Pow", call, exponent)

    def _base(self, name: str) -> list[Tree]:
        """Plain `log` is decimal at school and natural at university, so it needs its base."""
        if name != "log":
            return ["10"] if name == "lg" else []
        is_joined = self.next.kind == "number" and self._remaining[-2].text == "("  # log2(x)
        if not self._takes("_") and not is_joined:
            raise UnreadableFormula("bare_log")
        return [self._atom()]

    def _is_at(self, *signs: str) -> bool:
        return self.next.kind == "sign" and self.next.text in signs

    def _takes(self, sign: str) -> bool:
        return self._is_at(sign) and bool(self._remaining.pop())


def _is_plain_fraction(tree: Tree) -> bool:
    if not is_a(tree, "Mul") or len(tree) != 3 or not is_a(tree[2], "Inv"):
        return False
    return isinstance(tree[1], str) and isinstance(tree[2][1], str)
