"""The order and the numbers of questions, which the workbook and its solutions share."""

from collections.abc import Sequence
from typing import NamedTuple

from baitap.course.question import Metadata
from baitap.items.model import Item


class Selection(NamedTuple):
    """What is printed of one question."""

    chapter: int
    metadata: Metadata
    items: Sequence[Item]
    starts_with_textbook: bool


class BookOutline(NamedTuple):
    exercises: dict[int, Selection]  # by number
    choices: dict[int, dict[int, Item]]  # by chapter and running number


def outline(selections: Sequence[Selection]) -> BookOutline:
    """Exercises keep their authors' numbers if each has its own, and are otherwise counted."""
    exercises = [s for s in selections if s.items[0].kind == "exercise"]
    numbered = {s.metadata.number: s for s in exercises if s.metadata.number is not None}
    if len(numbered) < len(exercises):
        numbered = dict(enumerate(exercises, 1))
    choices: dict[int, dict[int, Item]] = {}
    for number, choice in enumerate((s for s in selections if s.items[0].kind == "choice"), 1):
        choices.setdefault(choice.chapter, {})[number] = choice.items[0]
    return BookOutline(dict(sorted(numbered.items())), choices)
