"""What a target cannot express, for the build's summary."""

from collections import defaultdict
from collections.abc import Iterable

from baitap.messages import tr

_MOST_NAMED = 3


def summarised(notes: Iterable[tuple[str, Iterable[str]]]) -> list[str]:
    """From each question's id and notes: each note once, with the questions that it concerns."""
    concerned = defaultdict(list)
    for question_id, texts in notes:
        for text in texts:
            concerned[text].append(question_id)
    return [f"{text} ({_named(ids)})" for text, ids in sorted(concerned.items())]


def _named(ids: list[str]) -> str:
    return (
        ", ".join(ids)
        if len(ids) <= _MOST_NAMED
        else tr("{first} and {count} more", first=ids[0], count=len(ids) - 1)
    )
