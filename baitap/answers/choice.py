"""A choice of one option, or of several."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Literal

from baitap.answers.base import Dice, with_colon
from baitap.text.language import Language
from baitap.text.rich_text import Text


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


@dataclass(frozen=True, slots=True)
class Option:
    id: str  # may name the mistake, so it is never shown to a student
    text: Text
    correct: bool
    feedback: Text = field(default_factory=Text)
    pinned: bool = False  # keeps its position when the others are shuffled
    value: Fraction | None = None


@dataclass(frozen=True, slots=True)
class ChoiceAnswer:
    id: str
    label: Text
    options: tuple[Option, ...]
    multiple: bool = False
    type: Literal["choice"] = "choice"

    def caption(self, language: Language) -> Text:
        """What stands before the options, if anything."""
        return self.label and with_colon(self.label)

    def shuffled(self, rng: Dice) -> "ChoiceAnswer":
        free = iter(rng.shuffled(option for option in self.options if not option.pinned))
        return replace(self, options=tuple(o if o.pinned else next(free) for o in self.options))

    def key_text(self, language: Language) -> Text:
        right = [option.text for option in self.options if option.correct]
        pictures = tuple(picture for text in right for picture in text.pictures)
        return Text("; ".join(text.source for text in right), pictures)

    def instruction(self, language: Language) -> str:
        return language.say("format.multiple") if self.multiple else ""
