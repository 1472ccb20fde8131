"""What a target cannot express, for the build's summary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from baitap.item import Item, NumberAnswer

_MOST_NAMED = 3


def unlinked_parts(item: Item) -> Iterator[str]:
    """For a target that grades each box alone and asks essays apart. Its name goes in front."""
    if any(isinstance(answer, NumberAnswer) and answer.carry for answer in item.answers):
        yield "grades each box against the key, and carries no error forward"
    if any(part.is_open and part.needs for part in item.parts):
        yield "asks an essay apart, with the results that it builds on: put it in a later quiz"


def summarised(notes: Iterable[tuple[str, Iterable[str]]]) -> list[str]:
    """From each question's id and notes: each note once, with the questions that it concerns."""
    concerned = defaultdict(list)
    for question_id, texts in notes:
        for text in texts:
            concerned[text].append(question_id)
    return [f"{text} ({_named(ids)})" for text, ids in sorted(concerned.items())]


def _named(ids: list[str]) -> str:
    return ", ".join(ids) if len(ids) <= _MOST_NAMED else f"{ids[0]} and {len(ids) - 1} more"
