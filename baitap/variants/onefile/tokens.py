"""Turn a formula as a lecturer types it into Python's spelling, and name the usual slips."""

import re
import unicodedata
from dataclasses import dataclass, field
from keyword import iskeyword

from baitap.messages import tr
from baitap.variants.onefile.faults import FormulaFault

MAX_FORMULA_LENGTH = 20_000

WORDS = frozenset({"and", "or", "not", "if", "else", "for", "in"})
KEYWORD_MARK = "__"  # `lambda` is a fine name for a rate, and is parsed as `lambda__`

_TOKEN = re.compile(
    r"""(?P<gap>\s*)(?:(?P<text>"[^"]*"|'[^']*'|“[^”]*”)"""
    r"|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<power>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
    r"|(?P<name>[^\W\d⁰¹²³⁴⁵⁶⁷⁸⁹][^\W⁰¹²³⁴⁵⁶⁷⁸⁹]*)"
    r"|(?P<sign>\*\*|//|[=!<>]=|<>|&&|\|\||\S))"
)
_SPELLINGS = {
    "^": "**", "−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "≤": "<=", "≥": ">=",
    "≠": "!=", "<>": "!=", "∞": "oo", "π": "pi", "True": "true", "False": "false",
}  # fmt: skip
_SIGNS = frozenset("+-*/%<>=()[],.|") | {"**", "//", "==", "!=", "<=", ">=", "oo"}
_CLOSERS = {"(": ")", "[": "]"}


@dataclass(frozen=True, slots=True)
class _Token:
    kind: str
    text: str
    is_tight: bool  # no space stands before it

    @property
    def starts_value(self) -> bool:
        return self.kind in {"name", "number", "text"} or self.text == "("

    @property
    def ends_value(self) -> bool:
        return self.kind in {"name", "number", "text", "power"} or self.text in {")", "]"}


@dataclass(slots=True)
class _Bracket:
    """What is known of the commas between a pair of brackets, or outside all of them."""

    opener: str = ""
    function: str = ""
    commas: int = 0
    has_spaced_comma: bool = False
    tight_numbers: list[tuple[str, str]] = field(default_factory=list)  # as in 1,5


def python_spelling(formula: str, one_argument: frozenset[str]) -> str:
    """`one_argument` names the functions in which (1,5) could be a single number."""
    if len(formula) > MAX_FORMULA_LENGTH:
        cause = tr("a formula is longer than {limit} characters", limit=MAX_FORMULA_LENGTH)
        raise FormulaFault(cause, tr("Split it into several names under `let`."))
    tokens = [_token(match) for match in _TOKEN.finditer(formula)]
    if not tokens:
        raise FormulaFault(tr("a formula is empty"), tr("Write it, or remove it."))
    for before, token in zip([None, *tokens], tokens, strict=False):
        _check_neighbours(before, token)
    _check_brackets(tokens, one_argument)
    return " ".join(map(_spelt, tokens))


def _token(match: re.Match[str]) -> _Token:
    kind = match.lastgroup or ""
    text = _SPELLINGS.get(match[kind], match[kind])
    return _Token("word" if text in WORDS else kind, text, not match["gap"])


def _spelt(token: _Token) -> str:
    if token.kind == "text":
        return repr(token.text[1:-1])  # a backslash is TeX's, not an escape
    if token.kind == "power":
        return "** " + unicodedata.normalize("NFKC", token.text).replace("−", "-")
    if token.kind == "name" and iskeyword(token.text):
        return token.text + KEYWORD_MARK
    return token.text


def _check_neighbours(before: _Token | None, token: _Token) -> None:
    if token.kind == "sign" and token.text not in _SIGNS:
        cause = tr("a formula cannot hold '{sign}'", sign=token.text)
        raise FormulaFault(cause, _instead_of(token.text))
    if token.kind == "name" and (token.text[0] == "_" or token.text.endswith(KEYWORD_MARK)):
        cause = tr("'{name}' cannot serve as a name", name=token.text)
        raise FormulaFault(cause, tr("Start and end a name with a letter or a digit."))
    if before is None or not (before.ends_value and token.starts_value):
        return
    if before.text.endswith(".") and token.text.startswith("."):
        raise FormulaFault(
            tr("a formula cannot hold '{sign}'", sign=".."), tr("Write integer(1, 9).")
        )
    if before.kind == token.kind == "number":
        cause = tr("two numbers stand side by side: {a} {b}", a=before.text, b=token.text)
        raise FormulaFault(cause, tr("Write a number without separators, as in 1000000."))
    if not (before.kind == "name" and token.text == "("):
        cause = tr("no sign stands between '{a}' and '{b}'", a=before.text, b=token.text)
        fix = tr("Write every product with a star, as in {a}*{b}", a=before.text, b=token.text)
        raise FormulaFault(cause, fix)


def _instead_of(sign: str) -> str:
    if sign == "!":
        return tr("Write factorial(n) for n!, and != for 'is not equal to'.")
    if sign in {"&", "&&", "||"}:
        return tr("Join conditions with the words `and` and `or`.")
    if sign == ";":
        return tr("Separate values with a comma and a space, and write decimals with a point.")
    if sign in "{}":
        return tr("Group with ( ), as in x^(n + 1). A list is [1, 2], and a table zip(xs, ys).")
    if sign in "\\$":
        return tr("A formula is not TeX. Write sqrt(x), a/b and x^(n + 1).")
    if sign in "\"'“”":
        return tr("Put words between a pair of quotes. A derivative is written diff(f, x).")
    if sign == "√":
        return tr("Write sqrt(x).")
    return tr("Use numbers, names, functions and the signs + - * / ^ ( ).")


def _check_brackets(tokens: list[_Token], one_argument: frozenset[str]) -> None:
    edge = _Token("sign", "", False)
    padded = [edge, edge, *tokens, edge]
    stack = [_Bracket()]
    for earlier, before, token, after in zip(padded, padded[1:], tokens, padded[3:], strict=False):
        if token.text in _CLOSERS:
            stack.append(_Bracket(token.text, before.text if before.kind == "name" else ""))
        elif token.text in _CLOSERS.values():
            if _CLOSERS.get(stack[-1].opener) != token.text:
                raise _unpaired(token.text)
            _check_commas(stack.pop(), one_argument)
        elif token.text == ",":
            stack[-1].commas += 1
            stack[-1].has_spaced_comma |= not after.is_tight
            if before.kind == after.kind == "number" and token.is_tight and after.is_tight:
                stack[-1].tight_numbers.append((before.text, after.text))
        elif token.text == "=" and not (
            stack[-1].function and before.kind == "name" and earlier.text in {"(", ","}
        ):
            fix = tr("Write == for 'is equal to', as in a == b or solve(x^2 == 4, x).")
            raise FormulaFault(tr("a single = does not compare"), fix)
    if len(stack) > 1:
        raise _unpaired(stack[-1].opener)
    _check_commas(stack[0], one_argument)


def _unpaired(bracket: str) -> FormulaFault:
    cause = tr("the bracket '{bracket}' has no partner", bracket=bracket)
    return FormulaFault(cause, tr("Close each bracket that you open."))


def _check_commas(bracket: _Bracket, one_argument: frozenset[str]) -> None:
    """integer(1,5) and [1,2,3] are clear; 1,5 alone, sqrt(1,5) and pick(1,5, 2,5) are not."""
    could_be_one = bracket.opener != "[" and (
        not bracket.function or bracket.function in one_argument
    )
    is_unclear = bracket.has_spaced_comma or (bracket.commas == 1 and could_be_one)
    for whole, decimals in bracket.tight_numbers:
        if (is_unclear and (whole + decimals).isdigit()) or re.match(r"0\d", decimals):
            cause = tr("'{a},{b}' could be one number or two", a=whole, b=decimals)
            fix = tr(
                "Write {a}.{b} for one number. For two, put a space after the comma.",
                a=whole,
                b=decimals,
            )
            raise FormulaFault(cause, fix)
