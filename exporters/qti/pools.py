"""What one question adds to a package."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ..shared.lms.naming import digest


class Member(NamedTuple):
    identifier: str
    xml: bytes
    points: float
    images: tuple[str, ...] = ()  # paths in the package
    is_essay: bool = False


@dataclass
class Pools:
    """Under each title, the items from which a quiz draws one."""

    question_id: str
    chapter: int
    members: defaultdict[str, list[Member]] = field(default_factory=lambda: defaultdict(list))
    images: dict[str, bytes] = field(default_factory=dict)  # by path in the package
    notes: set[str] = field(default_factory=set)
    keeps_order: bool = False  # whether some option must stay in its place
    states_results: bool = False  # whether an item gives the answer to an earlier one


def by_chapter(questions: Iterable[Pools]) -> dict[int, list[Pools]]:
    chapters = defaultdict(list)
    for pools in questions:
        if pools.members:
            chapters[pools.chapter].append(pools)
    return chapters


def identifier(*contents: str | bytes) -> str:
    """Made from the content, so that a corrected import never merges with an earlier one.

    It spells no word: Canvas files feedback by words such as "all" in its identifier.
    """
    return f"i{digest(*contents, length=24)}"
