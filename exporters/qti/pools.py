"""What one question adds to a package."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from ..shared.lms.naming import digest


class Member(NamedTuple):
    identifier: str
    xml: bytes
    points: float
    images: tuple[str, ...] = ()  # paths in the package
    is_essay: bool = False


@dataclass
class ItemPools:
    """Under each title, the items from which a quiz draws one."""

    question_id: str
    chapter: int
    members: defaultdict[str, list[Member]] = field(default_factory=lambda: defaultdict(list))
    images: dict[str, bytes] = field(default_factory=dict)  # by path in the package
    notes: set[str] = field(default_factory=set)
    keeps_order: bool = False  # whether some option must stay in its place
    states_results: bool = False  # whether an item gives the answer to an earlier one


# Each call reads the questions anew, in teaching order, so that a package never holds them all.
Questions = Callable[[], Iterable[ItemPools]]


def by_chapter(questions: Iterable[ItemPools]) -> Iterator[tuple[int, list[ItemPools]]]:
    filled = (pools for pools in questions if pools.members)
    return ((n, list(chapter)) for n, chapter in groupby(filled, lambda pools: pools.chapter))


def members_of(questions: Iterable[ItemPools]) -> Iterator[Member]:
    return (member for pools in questions for pool in pools.members.values() for member in pool)


def images_of(questions: Iterable[ItemPools]) -> Iterator[tuple[str, bytes]]:
    """Each once."""
    seen: set[str] = set()
    for pools in questions:
        yield from ((path, data) for path, data in pools.images.items() if path not in seen)
        seen.update(pools.images)


def identifier(*contents: str | bytes) -> str:
    """Made from the content, so that a corrected import never merges with an earlier one.

    It spells no word: Canvas files feedback by words such as "all" in its identifier.
    """
    return f"i{digest(*contents, length=24)}"
