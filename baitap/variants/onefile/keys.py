"""Turn a computed key into an answer of the kind that suits it in every variant."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from fractions import Fraction

from baitap.answers.base import Computed
from baitap.answers.carry import Carry
from baitap.answers.formula import Exact, Formula
from baitap.answers.grid import Grid
from baitap.answers.number import Number
from baitap.answers.words import Words
from baitap.messages import tr
from baitap.text.numbers import exact
from baitap.variants.onefile.faults import FormulaFault
from baitap.variants.onefile.filling import decimal_places, with_decimals
from baitap.variants.onefile.inline import InlineKey
from baitap.variants.onefile.values import (
    Value,
    described,
    is_expression,
    is_matrix,
    is_number,
    is_symbolic,
    settled,
    wrong_kind,
)
from baitap.variants.plain import approximate

_MOST_WIDENED = Fraction(2, 100)  # of the key, for a student who goes on from rounded answers


class Breadth(IntEnum):
    """Each can ask for all that those before it can."""

    COUNT = 0
    DECIMAL = 1
    EXACT = 2


@dataclass(frozen=True, slots=True)
class Asking:
    """How a key without a rounding is asked. The same in all variants, so it tells nothing."""

    breadth: Breadth = Breadth.COUNT
    decimals: int = 0
    variables: frozenset[str] = frozenset()

    def widened(self, value: Value, is_decimal: bool) -> "Asking":
        """So that it can ask for this value too."""
        breadth, decimals, variables = self.breadth, self.decimals, self.variables
        for cell in _cells(value):
            places = decimal_places(cell) if isinstance(cell, int | Fraction) else None
            if places is None or (places and not is_decimal):
                breadth = Breadth.EXACT
            elif places:
                breadth, decimals = max(breadth, Breadth.DECIMAL), max(decimals, places)
            variables |= set(map(str, cell.free_symbols)) if is_symbolic(cell) else set()
        return Asking(breadth, 0 if breadth is Breadth.EXACT else decimals, variables)


def _cells(value: Value) -> list[Value]:
    if is_matrix(value):
        return [settled(cell) for cell in value]
    if isinstance(value, tuple):
        return [cell for element in value for cell in _cells(element)]
    return [value]


def is_rounded(key: InlineKey) -> bool:
    return key.tags.decimals is not None or key.tags.digits is not None


@dataclass(frozen=True, slots=True)
class Worked:
    """A key's formulas, worked out for one draw. A mistake that cannot be made is None."""

    key: InlineKey
    value: Value
    mistakes: Mapping[str, Value]
    margin: Value
    asking: Asking
    is_decimal: bool
    is_rising: bool  # if it is a list of numbers

    @property
    def is_number(self) -> bool:
        return is_number(self.value) and (is_rounded(self.key) or self._is_plain)

    @property
    def _is_plain(self) -> bool:
        return self.asking.breadth is not Breadth.EXACT and not self.key.is_fraction

    def answer(self) -> Computed:
        cells = _cells(self.value)
        if cells and all(isinstance(cell, str) for cell in cells):
            return self._words(cells)
        for cell in cells or [self.value]:
            self._check(cell)
        if self.margin is not None and not is_number(self.margin):
            raise wrong_kind(self.margin, tr("a number"))
        if isinstance(self.value, tuple) or is_matrix(self.value):
            return self._grid()
        return self.number() if self.is_number else self._formula()

    def _check(self, cell: Value) -> None:
        is_infinite = is_symbolic(cell) and is_number(cell) and math.isinf(approximate(cell))
        if not is_expression(cell) or isinstance(cell, bool) or is_infinite:
            cause = tr("a student cannot type the key {value}", value=described(self.value))
            fix = tr("Ask it as a choice, with `- [x]` and `- [ ]`, or with `- [T if …]`.")
            raise FormulaFault(cause, fix)
        if is_rounded(self.key):
            if not is_number(cell):
                raise wrong_kind(cell, tr("a number"))
        elif isinstance(cell, float) or (self.margin is not None and not self._is_plain):
            cause = tr("the key {value} needs a rounding", value=described(cell))
            raise FormulaFault(cause, tr("End the line with {{2 decimals}} or {{3 digits}}."))

    def _rounding(self) -> dict[str, int | None]:
        if is_rounded(self.key):
            return {"decimals": self.key.tags.decimals, "digits": self.key.tags.digits}
        return {"decimals": self.asking.decimals or (None if self.margin is None else 0)}

    def number(self, carry: Carry | None = None, tolerance: Fraction | None = None) -> Number:
        self._refuse_tags("up_to_constant", "form", "positive", "match_case")
        if self.margin is not None:
            tolerance = exact(self.margin)
            tolerance *= abs(exact(self.value)) / 100 if self.key.is_relative else 1
        elif tolerance is None and not is_rounded(self.key) and self.asking.decimals:
            tolerance = Fraction(1, 2 * 10**self.asking.decimals)
        for wrong in self.mistakes.values():
            if wrong is not None and not is_number(wrong):
                raise wrong_kind(wrong, tr("a number"))
        rounding = self._rounding()
        return Number(
            _approximate(self.value),
            decimals=rounding["decimals"],
            digits=rounding.get("digits"),
            tolerance=tolerance,
            mistakes={name: _approximate(wrong) for name, wrong in self.mistakes.items()},
            follows=carry,
            options=self.key.tags.options,
            fill=True,
        )

    def following(self, number: Number, carry: Carry, earlier: Sequence[Number]) -> Number | None:
        """The number with its carry, and right for whoever goes on from rounded answers.

        None if that takes too wide a tolerance.
        """
        typed = (exact(other.precision.round(other.key.value)) for other in earlier)
        reached = carry.value(dict(zip(carry.answers, typed, strict=True)))
        if reached is None:
            return None
        gap = abs(exact(number.precision.round(reached)) - number.key.value)
        if gap <= number.key.tolerance:
            return self.number(carry)
        may_widen = self.margin is None and not number.precision.is_exact
        step = number.precision.step(number.key.value)
        if may_widen and gap <= max(2 * step, _MOST_WIDENED * abs(number.key.value)):
            return self.number(carry, -(-gap * 10 // step) * step / 10)
        return None

    def _formula(self) -> Formula:
        self._refuse_tags("match_case")
        for wrong in self.mistakes.values():
            if wrong is not None and not is_expression(wrong):
                raise wrong_kind(wrong, tr("a number or a formula"))
        tags, shown = self.key.tags, with_decimals if self.is_decimal else lambda value: value
        return (Formula if self.asking.variables else Exact)(
            shown(self.value),
            variables=self.asking.variables,
            mistakes={name: shown(wrong) for name, wrong in self.mistakes.items()},
            up_to_constant=tags.up_to_constant,
            positive=tags.positive,
            form=tags.form,
            options=tags.options,
        )

    def _grid(self) -> Grid:
        self._refuse_tags("up_to_constant", "form", "positive", "match_case", "options")
        if self.mistakes or self.key.is_relative:
            cause = tr("a vector or a matrix takes no mistakes, and no tolerance in percent")
            raise FormulaFault(cause, tr("Remove them, or ask it as a choice with `- [x]`."))
        rounding = self._rounding()
        return Grid(
            self.value,
            decimals=rounding["decimals"],
            digits=rounding.get("digits"),
            tolerance=self.margin,
            rising=self.is_rising and len(self.value) > 1 and all(map(is_number, self.value)),
        )

    def _words(self, spellings: list[str]) -> Words:
        self._refuse_tags("decimals", "digits", "up_to_constant", "form", "positive", "options")
        mistakes = {n: _cells(wrong) for n, wrong in self.mistakes.items() if wrong is not None}
        return Words(spellings, mistakes=mistakes, match_case=self.key.tags.match_case)

    def _refuse_tags(self, *names: str) -> None:
        if any(getattr(self.key.tags, name) for name in names):
            cause = tr("a tag does not suit the key {value}", value=described(self.value))
            raise FormulaFault(cause, tr("Remove it."))


def _approximate(value: Value) -> Value:
    return approximate(value) if is_symbolic(value) else value
