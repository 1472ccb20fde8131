"""The answers that a generator computes. Their words are in the question's file."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import SupportsFloat

from baitap.limits import MAX_EXPONENT
from baitap.text.numbers import Precision, exact

# Under one unit of the last digit: a neighbour of an exact key is wrong, yet a last digit
# that comes out the other way after rounded intermediate steps is right.
_DEFAULT_TOLERANCE_IN_STEPS = Fraction(9, 10)
_LARGEST = 10**MAX_EXPONENT


@dataclass(frozen=True, slots=True)
class Band:
    """A value and all that counts as that value."""

    value: Fraction
    tolerance: Fraction

    def accepts(self, entry: Fraction) -> bool:
        return abs(entry - self.value) <= self.tolerance

    def overlaps(self, other: "Band") -> bool:
        return abs(other.value - self.value) <= self.tolerance + other.tolerance


class Number:
    """A numeric answer, in the unit that the question prints beside it.

    Without `decimals` or `digits` (significant) it is a count, graded exactly. With one, the
    student is told to round so, and the tolerance is 0.9 of the last digit. `tolerance`
    (absolute) replaces that; `relative` (0.01 for 1%) widens it.

    `mistakes` maps a name to the value that the mistake gives, or to None where it cannot
    be made. One that cannot be told from the key or from an earlier mistake is dropped.

    `follows` is a sympy expression that gives this answer from earlier answers, inputs and
    values, by name. It lets the quiz carry an error forward.

    `options` asks the question as multiple choice among the key and its mistakes.
    """

    def __init__(
        self,
        value: SupportsFloat,
        *,
        decimals: int | None = None,
        digits: int | None = None,
        tolerance: SupportsFloat | None = None,
        relative: SupportsFloat = 0,
        mistakes: Mapping[str, SupportsFloat | None] | None = None,
        follows: str | None = None,
        options: int | None = None,
    ) -> None:
        if decimals is not None and digits is not None:
            raise ValueError("a Number takes decimals or digits, not both")
        if (decimals or 0) < 0 or (digits is not None and digits < 1):
            raise ValueError("decimals must be 0 or more, and digits 1 or more")
        self.precision = Precision(decimals, digits)
        self.follows = follows
        self.options = options
        self._tolerance = None if tolerance is None else abs(exact(tolerance))
        self._relative = abs(exact(relative))
        self.key = self._band(exact(value))
        if abs(self.key.value) > _LARGEST:
            raise ValueError(f"an answer is larger than 1e{MAX_EXPONENT}")
        self.mistakes: dict[str, Band] = {}
        self.mistakes_on_key: list[str] = []
        for name, wrong in (mistakes or {}).items():
            if wrong is not None:
                self._add_mistake(name, exact(wrong))

    @property
    def is_short_of_options(self) -> bool:
        return self.options is not None and len(self.mistakes) + 1 < self.options

    def _band(self, value: Fraction) -> Band:
        tolerance = self._tolerance
        if tolerance is None:
            tolerance = self.precision.step(value)
            if tolerance:
                tolerance *= _DEFAULT_TOLERANCE_IN_STEPS
        if self._relative:
            tolerance = max(tolerance, self._relative * abs(value))
        return Band(value, tolerance)

    def _add_mistake(self, name: str, value: Fraction) -> None:
        band = self._band(value)
        if self.precision.is_exact and value.denominator != 1:
            band = Band(value, max(band.tolerance, Fraction(1, 20)))  # as typed to one decimal
        if band.overlaps(self.key):
            self.mistakes_on_key.append(name)
        elif abs(value) <= _LARGEST and not any(map(band.overlaps, self.mistakes.values())):
            self.mistakes[name] = band


class Choice:
    """A choice among options that the question's file names.

    `right` is one name, or a list of names for "tick all that apply". `wrong` defaults to
    every other option in the file. With `options`, that many are shown: the right ones and
    a random pick of the wrong. `shuffle=False` keeps the file's order.
    """

    def __init__(
        self,
        right: str | Iterable[str],
        wrong: Iterable[str] | None = None,
        *,
        options: int | None = None,
        shuffle: bool = True,
    ) -> None:
        self.multiple = not isinstance(right, str)
        self.right = (right,) if isinstance(right, str) else tuple(right)
        self.wrong = None if wrong is None else tuple(n for n in wrong if n not in self.right)
        self.options = options
        self.shuffle = shuffle

    @property
    def is_short_of_options(self) -> bool:
        return self.wrong is not None and len({*self.right, *self.wrong}) < (self.options or 2)
