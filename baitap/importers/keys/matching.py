"""Which question each entry of a key list means, when numbers restart, skip or repeat."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from baitap.importers.keys.lists import KeyEntry, KeyList
from baitap.importers.keys.values import letters_in, verdicts_in
from baitap.importers.keys.versions import UNNAMED, Version, are_different, is_same

KeyKind = Literal["letters", "verdicts", "short"]


@dataclass(frozen=True)
class Numbered:
    """A question as a key list knows it."""

    number: int | None
    section: int | None
    takes: frozenset[KeyKind]
    is_autonumbered: bool = False
    version: Version = UNNAMED


@dataclass
class Matched:
    keys: dict[int, list[str]] = field(default_factory=dict)  # by the question's position
    unsure: set[int] = field(default_factory=set)  # a list may mean these, but does not fit
    unused: list[KeyEntry] = field(default_factory=list)


def kind_of_key(written: str) -> KeyKind:
    return "letters" if letters_in(written) else "verdicts" if verdicts_in(written) else "short"


def match_keys(lists: Sequence[KeyList], questions: Sequence[Numbered]) -> Matched:
    matched, series = Matched(), list(_series(lists))
    positions = sorted({0, len(questions), *(one.position for one in series)})
    lists_come_first = bool(series) and series[0].position == 0
    for one in series:
        before = max((p for p in positions if p < one.position), default=0)
        after = min((p for p in positions if p > one.position), default=len(questions))
        scopes = _scopes(one, questions, range(before, one.position), range(one.position, after))
        above, below = (_pool(one, questions, scope) for scope in scopes)
        named = {number for number, _ in one.entries}
        means_below = not named & {questions[n].number for n in above} and named & {
            questions[n].number for n in below
        }
        pool = below if below and (lists_come_first or means_below) else above
        siblings = [s for s in series if _alike(s, one)]
        places = _places(one, _own_run(one, siblings, pool, questions), questions)
        matched.unsure.update(() if places else pool)
        for number, key in one.entries:
            if key and number in places:
                matched.keys.setdefault(places[number], []).append(key)
            elif key:
                matched.unused.append((number, key))
    return matched


def _scopes(series: KeyList, questions: Sequence[Numbered], *near: range) -> list[list[int]]:
    """The questions above the list and below it. One that names its paper means no other."""
    own = {n for n, asked in enumerate(questions) if is_same(series.version, asked.version)}
    if not own:
        return [
            [n for n in scope if not are_different(series.version, questions[n].version)]
            for scope in near
        ]
    scopes = [[n for n in scope if n in own] for scope in near]
    return scopes if any(scopes) else [sorted(own), []]


def _place(one: KeyList) -> tuple[int, int | None, Version, int]:
    return one.position, one.section, one.version, one.row


def _series(lists: Sequence[KeyList]) -> Iterator[KeyList]:
    """Lists that go on from each other are joined, and one that starts again is cut."""
    current: KeyList | None = None
    seen: set[int] = set()
    for one in lists:
        is_elsewhere = not current or _place(one) != _place(current)
        for position, (number, key) in enumerate(one.entries):
            starts_again = number in seen and (number == 1 or not position)
            if not current or starts_again or (is_elsewhere and not position):
                yield from [current] if current else []
                current, seen = replace(one, entries=[]), set()
            current.entries.append((number, key))
            seen.add(number)
    if current:
        yield current


def _kinds(series: KeyList) -> set[KeyKind]:
    """A slip, such as an l among the letters, makes no kind."""
    counts = Counter(kind_of_key(key) for _, key in series.entries if key)
    return {kind for kind, count in counts.items() if count > 1 or counts.total() <= 3}


def _alike(first: KeyList, second: KeyList) -> bool:
    return _place(first) == _place(second) and _kinds(first) == _kinds(second)


def _pool(series: KeyList, questions: Sequence[Numbered], pool: list[int]) -> list[int]:
    """The questions that the list may mean: of its section, and of its kinds if need be."""
    if series.section is not None and any(questions[n].section is not None for n in pool):
        pool = [n for n in pool if questions[n].section == series.section]
    numbers = [questions[n].number for n in pool]
    if len(set(numbers)) == len(numbers) or len(pool) == max(series.entries)[0]:
        return pool
    kinds = _kinds(series)
    return [n for n in pool if questions[n].takes & kinds]


def _own_run(
    series: KeyList, siblings: list[KeyList], pool: list[int], questions: Sequence[Numbered]
) -> list[int]:
    """Of several papers in one file, the one that the list belongs to."""
    runs: list[list[int]] = []
    for n in pool:
        if not runs or questions[n].number == 1:
            runs.append([])
        runs[-1].append(n)
    if len(runs) < 2 or len(pool) == max(series.entries)[0]:
        return pool
    lengths = [max(sibling.entries)[0] for sibling in siblings]
    if lengths == [len(run) for run in runs]:
        return next(run for run, sibling in zip(runs, siblings, strict=True) if sibling is series)
    fitting = [run for run in runs if len(run) == max(series.entries)[0]]
    return fitting[0] if len(fitting) == 1 and len(siblings) == 1 and fitting[0] is runs[-1] else []


def _places(series: KeyList, pool: list[int], questions: Sequence[Numbered]) -> dict[int, int]:
    """The position of the question that each of the list's numbers means."""
    last, numbers = max(series.entries)[0], [questions[n].number for n in pool]
    printed = Counter(numbers)
    by_number = {k: n for k, n in zip(numbers, pool, strict=True) if k and printed[k] == 1}
    by_order = dict(enumerate(pool, 1))
    if last == len(pool) and by_number.keys() != by_order.keys():
        return by_order if _list_runs_on(numbers) else _where_both_agree(numbers, by_order)
    restarts = printed[1] > 1
    # Word renumbers its questions when one is added or removed, but not the list.
    is_stale = any(questions[n].is_autonumbered for n in pool) and last > max(by_number, default=0)
    return {} if restarts or is_stale else by_number


def _list_runs_on(numbers: Sequence[int | None]) -> bool:
    """Whether a list from 1 can only mean the order: there are no numbers, or they restart in
    good order, or they all lie beyond the list's."""
    known = [number for number in numbers if number is not None]
    if len(known) < len(numbers):
        return not known
    breaks = [(a, b) for a, b in pairwise(known) if b != a + 1]
    return all(a > 1 and b == 1 for a, b in breaks) if breaks else known[0] > len(known)


def _where_both_agree(numbers: Sequence[int | None], by_order: dict[int, int]) -> dict[int, int]:
    """A mistyped number between two right ones is taken for its place."""
    agrees = [False, *(number == k for k, number in enumerate(numbers, 1)), False]
    return {k: n for k, n in by_order.items() if agrees[k] or (agrees[k - 1] and agrees[k + 1])}
