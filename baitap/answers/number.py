"""A number, right within a tolerance."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, SupportsFloat

from baitap.answers.base import Dice, with_colon
from baitap.answers.carry import Carry
from baitap.answers.choice import ChoiceAnswer, Option
from baitap.limits import MAX_EXPONENT
from baitap.text.language import Language
from baitap.text.numbers import Precision, exact
from baitap.text.rich_text import Text, literal, slot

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


@dataclass(frozen=True, slots=True)
class Mistake:
    id: str
    band: Band
    feedback: Text


@dataclass(frozen=True, slots=True)
class NumberAnswer:
    """The bands of the key and of the mistakes never overlap."""

    id: str
    label: Text
    unit: str
    key: Band
    precision: Precision
    mistakes: tuple[Mistake, ...] = ()
    carry: Carry | None = None
    type: Literal["number"] = "number"

    def caption(self, language: Language) -> Text:
        """What stands before the blank."""
        return with_colon(self.label or Text(literal(language.say("term.answer"))))

    def quantity(self, value: Fraction, language: Language) -> Text:
        """A value rounded as this answer is, with its unit."""
        number = slot(language.notation.number(value, self.precision))
        gap = "" if self.unit in {"", "%", "°"} else "\u00a0"
        return Text(number + gap + literal(self.unit))

    def key_text(self, language: Language) -> Text:
        return self.quantity(self.key.value, language)

    def instruction(self, language: Language) -> str:
        return language.format_line(self.precision)

    def as_choice(self, language: Language, rng: Dice, count: int = 4) -> ChoiceAnswer:
        """The key among `count` - 1 mistakes, or among all of them if there are fewer.

        Each rank that the mistakes allow the key is equally likely.
        """
        below = [mistake for mistake in self.mistakes if mistake.band.value < self.key.value]
        above = [mistake for mistake in self.mistakes if mistake.band.value > self.key.value]
        wanted = min(count - 1, len(self.mistakes))
        lower = rng.integer(max(0, wanted - len(above)), min(wanted, len(below)))
        options = [Option("key", self.key_text(language), True, value=self.key.value)]
        for mistake in rng.sample(below, lower) + rng.sample(above, wanted - lower):
            value = mistake.band.value
            text = self.quantity(value, language)
            options.append(Option(mistake.id, text, False, mistake.feedback, value=value))
        return ChoiceAnswer(self.id, self.label, tuple(options)).shuffled(rng)
