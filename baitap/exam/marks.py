"""Share a question's points among its parts and steps, so that they add up exactly."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

from baitap.items.model import Item


def can_mark(points: Fraction, parts: int, step: Fraction) -> bool:
    return parts == 1 or (points % step == 0 and points >= parts * step)


def marking_scheme(item: Item, points: Fraction, step: Fraction) -> dict[str, tuple[Fraction, ...]]:
    """By part, the mark of each step. A step that gets 0 is marked together with the next."""
    unit = points if points % step else step
    part_units = _apportion(int(points / unit), [part.weight for part in item.parts])
    return {
        part.id: tuple(
            unit * share for share in _apportion(units, [s.weight for s in part.marking] or [1])
        )
        for part, units in zip(item.parts, part_units, strict=True)
    }


def _apportion(units: int, weights: Sequence[int]) -> list[int]:
    """Whole shares near the weights' proportions: at least one each, if there are enough."""
    count = len(weights)
    if units < count:
        return [b - a for a, b in pairwise(units * index // count for index in range(count + 1))]
    total = sum(weights) or 1
    shares = [max(1, units * weight // total) for weight in weights]

    def shortfall(index: int) -> tuple[int, int]:
        return units * weights[index] - shares[index] * total, index

    while sum(shares) < units:
        shares[max(range(count), key=shortfall)] += 1
    while sum(shares) > units:
        shares[min((n for n in range(count) if shares[n] > 1), key=shortfall)] -= 1
    return shares
