"""Non-maximum suppression, and scenes to run it on. Boxes are numbered from 1."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import Literal

from baitap import Choice, Rng, Solution, require
from baitap.figures import Axis, Box, Figure, Name

from .boxes import Corners, Length, intersection, iou, sides, union

Role = Literal["duplicate", "spared", "neighbour", "apart"]
MARGIN = Fraction(1, 50)  # between any IoU and the threshold
TRIES = 200
PARALLEL_EDGES = [(i, j) for i in range(4) for j in range(i % 2, 4, 2)]


@dataclass(frozen=True, slots=True)
class Comparison:
    keeper: int
    box: int
    intersection: Length
    union: Length
    iou: Fraction
    removes: bool


def suppress(
    boxes: Sequence[Corners], scores: Sequence[Fraction], threshold: Fraction
) -> tuple[list[int], list[Comparison]]:
    """The boxes kept and the comparisons made. Of equal scores, the earlier box goes first."""
    waiting = sorted(range(1, len(boxes) + 1), key=lambda number: -scores[number - 1])
    kept, comparisons = [], []
    while waiting:
        kept.append(keeper := waiting.pop(0))
        compared = [_compare(boxes, keeper, box, threshold) for box in waiting]
        waiting = [comparison.box for comparison in compared if not comparison.removes]
        comparisons += compared
    return kept, comparisons


def _compare(boxes: Sequence[Corners], keeper: int, box: int, threshold: Fraction) -> Comparison:
    a, b = boxes[keeper - 1], boxes[box - 1]
    ratio = iou(a, b)
    return Comparison(keeper, box, intersection(a, b), union(a, b), ratio, ratio > threshold)


def solve_suppression(
    boxes: Sequence[Corners], scores: Sequence[Fraction], threshold: Fraction
) -> Solution:
    kept, comparisons = suppress(boxes, scores, threshold)
    removals = [comparison for comparison in comparisons if comparison.removes]
    removed = [removal.box for removal in removals]
    # What a removed box would have done to the kept boxes of lower score.
    idle = [
        _compare(boxes, gone, box, threshold)
        for gone in removed
        for box in kept
        if scores[box - 1] < scores[gone - 1]
    ]
    return Solution(
        values={
            "kept_boxes": kept,
            "comparisons": comparisons,
            "removals": removals,
            "closest_idle": max(idle, key=lambda comparison: comparison.iou, default=None),
        },
        answers={
            "kept": Choice([f"p{n}" for n in kept], [f"p{n}" for n in removed], shuffle=False)
        },
        figures={"scene": _figure(boxes, (), ()), "suppressed": _figure(boxes, kept, removed)},
    )


def _figure(boxes: Sequence[Corners], kept: Collection[int], removed: Collection[int]) -> Figure:
    marks = [
        Box(*box, Name(f"P{n}"), dash="dashed" if n in removed else "solid", bold=n in kept)
        for n, box in enumerate(boxes, 1)
    ]
    xs, ys = ([box[i] for box in boxes for i in (axis, axis + 2)] for axis in (0, 1))
    x = Axis(Name("$x$"), min(0, *xs), max(xs) + 2)
    y = Axis(Name("$y$"), min(0, *ys), max(ys) + 2, reverse=True)
    return Figure(marks, x, y, height=200, equal_aspect=True)


def draw_scene(rng: Rng, count: int, threshold: Fraction) -> list[Corners]:
    """Boxes by falling score. In half of the scenes, one is spared because its rival is gone."""
    has_spared = rng.chance(0.5)
    others: list[Role] = ["duplicate", "duplicate", "neighbour", "neighbour", "apart"]
    roles: list[Role] = rng.shuffled(["duplicate", *rng.sample(others, count - 2 - has_spared)])
    if has_spared:
        roles.insert(rng.integer(roles.index("duplicate") + 1, len(roles)), "spared")
    boxes: list[Corners] = [(0, 0, rng.integer(22, 32), rng.integer(22, 30))]
    kept = boxes[:]
    for role in roles:
        parents = [box for box in boxes if (box in kept) != (role == "spared")]
        candidates = (_moved(rng, rng.pick(parents), role, threshold) for _ in range(TRIES))
        fitting = (box for box in candidates if _role(box, boxes, kept, threshold) == role)
        found = list(islice(fitting, 1))
        require(found)
        boxes += found
        kept += found if role != "duplicate" else []
    require(len(kept) > 1)
    left, top = (min(box[axis] for box in boxes) - rng.integer(1, 4) for axis in (0, 1))
    return [(x1 - left, y1 - top, x2 - left, y2 - top) for x1, y1, x2, y2 in boxes]


def _moved(rng: Rng, box: Corners, role: Role, threshold: Fraction) -> Corners:
    # Sliding a box along one side by this share of it brings the IoU down to the threshold.
    share = (1 - float(threshold)) / (1 + float(threshold))
    across, down = {"apart": (1.5, 0.4), "neighbour": (1.5 * share, share)}.get(role, (share,) * 2)
    width, height = sides(box)
    dx, dy = (rng.integer(-int(most), int(most)) for most in (across * width, down * height))
    x1, y1, x2, y2 = box
    return x1 + dx, y1 + dy, x2 + dx + rng.integer(-1, 1), y2 + dy + rng.integer(-1, 1)


def _role(
    box: Corners, earlier: Sequence[Corners], kept: Sequence[Corners], threshold: Fraction
) -> Role | None:
    """None if an edge would merge with another in the figure, or an IoU is too close to call."""
    if any(-2 < box[i] - other[j] < 2 for other in earlier for i, j in PARALLEL_EDGES):
        return None
    ratios = {other: iou(box, other) for other in earlier}
    if any(abs(ratio - threshold) < MARGIN for ratio in ratios.values()):
        return None
    closest = max(ratios[other] for other in kept)
    if closest > threshold:
        return "duplicate"
    if max(ratios.values()) > threshold:
        return "spared"
    return "neighbour" if closest > threshold / 2 else None if any(ratios.values()) else "apart"
