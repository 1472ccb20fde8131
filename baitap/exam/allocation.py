"""Share questions among sections that compete for them, and keep rivals apart."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import islice

_MOST_TRIES = 2000

Owners = dict[str, int]  # the section of each picked question


@dataclass(frozen=True)
class Allocation:
    wanted: Mapping[int, int]  # how many, by section; the first choose first
    points: Sequence[float]  # of a question in each section, to spread them over the chapters
    pools: Mapping[int, Sequence[str]]  # in random order
    fits: Callable[[int, str], bool]  # dear, so asked only of the next candidate
    rivals: Mapping[str, Set[str]]  # one gives the other away
    chapters: Mapping[str, int]
    named: Owners  # on the paper already
    stale: Set[str]  # to be picked last

    def solve(self) -> Owners:
        """A full allocation if one is found, or else the fullest."""
        banned = {*self.named, *(rival for q in self.named for rival in self.rivals[q])}
        best: Owners = {}
        for also_banned in (self.stale, set()) if self.stale else (set(),):
            for owners in islice(self._without_rivals(banned | also_banned), _MOST_TRIES):
                if len(owners) == sum(self.wanted.values()):
                    return owners
                best = max(best, owners, key=len)
        return best

    def _without_rivals(self, banned: Set[str]) -> Iterator[Owners]:
        """Where a full allocation holds two rivals, one of them has to go: try each."""
        owners: Owners = {}
        for section, wanted in self.wanted.items():
            all(self._seat(section, owners, banned, {section}) for _ in range(wanted))
        clash = next(((q, r) for q in owners for r in sorted(self.rivals[q]) if r in owners), ())
        if clash and len(owners) == sum(self.wanted.values()):
            for question in sorted(clash, key=lambda q: -len(self.rivals[q])):
                yield from self._without_rivals(banned | {question})
        else:
            for question in reversed(list(owners)):
                if not self.rivals[question].isdisjoint(owners):
                    del owners[question]
            yield owners

    def _seat(self, section: int, owners: Owners, banned: Set[str], asked: set[int]) -> bool:
        """Give the section a free question, or one from a section that can find another."""
        covered: defaultdict[int, float] = defaultdict(float)
        for question, holder in (self.named | owners).items():
            covered[self.chapters[question]] += self.points[holder]

        def preference(question: str) -> tuple[bool, bool, bool, float]:
            clashes = any(rival in owners for rival in self.rivals[question])
            is_stale = question in self.stale
            return question in owners, clashes, is_stale, covered[self.chapters[question]]

        for question in sorted(self.pools[section], key=preference):
            owner = owners.get(question)
            if question in banned or owner in asked or not self.fits(section, question):
                continue
            if owner is not None:
                asked.add(owner)
            if owner is None or self._seat(owner, owners, banned, asked):
                owners[question] = section
                return True
        return False
