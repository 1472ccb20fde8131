"""What a target cannot express, for the build's summary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from baitap.answers.number import NumberAnswer
from baitap.items.model import Item

_MOST_NAMED = 3


def carry_notes(item: Item, system: str) -> Iterator[str]:
    if any(isinstance(answer, NumberAnswer) and answer.carry for answer in item.answers):
        yield f"{system} grades each box against the key, and carries no error forward"


def summarised(notes: Iterable[tuple[str, Iterable[str]]]) -> list[str]:
    """From each question's id and notes: each note once, with the questions that it concerns."""
    concerned = defaultdict(list)
    for question_id, texts in notes:
        for text in texts:
            concerned[text].append(question_id)
    return [f"{text} ({_named(ids)})" for text, ids in sorted(concerned.items())]


def _named(ids: list[str]) -> str:
    return ", ".join(ids) if len(ids) <= _MOST_NAMED else f"{ids[0]} and {len(ids) - 1} more"
