"""What every kind of answer offers."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from baitap.text.rich_text import Text

T = TypeVar("T")


class Dice(Protocol):
    """Keyed randomness."""

    def integer(self, low: int, high: int) -> int: ...
    def sample(self, choices: Iterable[T], count: int) -> list[T]: ...
    def shuffled(self, choices: Iterable[T]) -> list[T]: ...


def with_colon(label: Text) -> Text:
    is_closed = label.source.endswith((":", "?", ".", "=", "=$"))
    return label if is_closed else Text(f"{label.source}:", label.pictures)


def letter(index: int) -> str:
    """The letter of a part; in upper case, that of an option."""
    return chr(ord("a") + index)
