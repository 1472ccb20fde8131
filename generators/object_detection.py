"""Exercise 11: intersection over union, non-maximum suppression and average precision."""

from fractions import Fraction
from itertools import combinations
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from baitap import Generator, Number, Rng, Solution, require

from .average_precision import interpolation_matters, solve_ranking
from .boxes import Corners, area, hull, intersection, iou, overlap, sides, union
from .combining import combined
from .suppression import draw_scene, solve_suppression


def _ordered(box: Corners) -> Corners:
    if min(sides(box)) < 0:
        raise ValueError("a box is [x1, y1, x2, y2], with x1 ≤ x2 and y1 ≤ y2")
    if min(box) < -(10**9) or max(box) > 10**9:
        raise ValueError("a coordinate must lie within ±1e9")
    return box


Box = Annotated[tuple[Fraction, Fraction, Fraction, Fraction], AfterValidator(_ordered)]


class ObjectDetection(Generator):
    box_a: Box
    box_b: Box
    nms_boxes: list[Box] = Field(min_length=1, max_length=26)
    nms_scores: list[Fraction]
    nms_threshold: Fraction = Field(ge=0, le=1)
    n_ground_truth: int = Field(ge=1, le=10**6)
    ranked_hits: list[bool] = Field(max_length=200)

    @model_validator(mode="after")
    def _has_an_answer(self) -> Self:
        for boxes in ([self.box_a, self.box_b], self.nms_boxes):
            if sum(not area(box) for box in boxes) > 1:
                raise ValueError("two boxes without area have no IoU")
        if len(self.nms_scores) != len(self.nms_boxes):
            raise ValueError("nms_scores must have one score for each of nms_boxes")
        if sum(self.ranked_hits) > self.n_ground_truth:
            raise ValueError("ranked_hits has more hits than n_ground_truth has objects")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        objects, hits = _draw_ranking(rng)
        box_a, box_b = _draw_pair(rng)
        count, threshold = rng.integer(4, 6), rng.decimal(0.3, 0.65, 0.05)
        percents = sorted(rng.sample(range(35, 100), count), reverse=True)
        scene = rng.shuffled(zip(draw_scene(rng, count, threshold), percents, strict=True))
        return cls.model_validate(
            {
                "box_a": box_a,
                "box_b": box_b,
                "nms_boxes": [box for box, _ in scene],
                "nms_scores": [Fraction(percent, 100) for _, percent in scene],
                "nms_threshold": threshold,
                "n_ground_truth": objects,
                "ranked_hits": hits,
            }
        )

    def form(self) -> tuple[int, bool]:
        return len(self.nms_boxes), interpolation_matters(self.ranked_hits, self.n_ground_truth)

    def solve(self) -> Solution:
        return combined(
            _solve_pair(self.box_a, self.box_b),
            solve_suppression(self.nms_boxes, self.nms_scores, self.nms_threshold),
            solve_ranking(self.ranked_hits, self.n_ground_truth),
        )


def _solve_pair(a: Corners, b: Corners) -> Solution:
    shared, smaller = Fraction(intersection(a, b)), min(area(a), area(b))
    grown_a, grown_b = ((x1, y1, x2 + 1, y2 + 1) for x1, y1, x2, y2 in (a, b))
    mistakes = {
        "summed_areas": shared / (area(a) + area(b)),
        "over_smaller": shared / smaller if smaller else None,
        "over_hull": shared / area(hull(a, b)),
        "subtracted_twice": shared / (union(a, b) - shared) if a != b else None,
        "plus_one": iou(grown_a, grown_b),
    }
    return Solution(
        values={
            "sides": [sides(a), sides(b), sides(overlap(a, b))],
            "areas": [area(a), area(b)],
            "overlap": overlap(a, b),
            "intersection": shared,
            "union": union(a, b),
            "iou": iou(a, b),
        },
        answers={"iou": Number(iou(a, b), decimals=3, mistakes=mistakes)},
    )


def _draw_pair(rng: Rng) -> tuple[Corners, Corners]:
    """On each axis the boxes overlap in part, so that neither holds the other."""
    xs, ys = (sorted(rng.sample(range(0, 105, 5), 4)) for _ in "xy")
    i, j = rng.integer(0, 1), rng.integer(0, 1)
    a, b = (xs[i], ys[j], xs[i + 2], ys[j + 2]), (xs[1 - i], ys[1 - j], xs[3 - i], ys[3 - j])
    require(area(a) != area(b) and iou(a, b) > 0.08)
    return a, b


def _draw_ranking(rng: Rng) -> tuple[int, list[bool]]:
    """A hit follows some miss. Interpolation matters in most lists, not in all."""
    matters = rng.chance(0.65)
    while True:
        objects, length = rng.integer(4, 9), rng.integer(7, 9)
        found = objects - rng.integer(0, 3)
        hits = rng.shuffled(place < found for place in range(length))
        if (
            3 <= found <= length - 2
            and any(hits[:2])
            and not all(hits[:found])
            and interpolation_matters(hits, objects) == matters
            and _keys_differ(hits, objects)
        ):
            return objects, hits


def _keys_differ(hits: list[bool], objects: int) -> bool:
    """Whether no one number would pass for two of precision, recall and the two APs."""
    answers = solve_ranking(hits, objects).answers.values()
    keys = [answer.key for answer in answers if isinstance(answer, Number)]
    return not any(a.overlaps(b) for a, b in combinations(keys, 2))
