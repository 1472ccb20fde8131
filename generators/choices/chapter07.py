"""Convolutional networks, detection and segmentation."""

from fractions import Fraction
from math import ceil
from typing import Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, model_validator

from baitap import Generator, Number, Rng, Solution, require

from ..boxes import area, hull, intersection, iou, overlap, sides, union
from .rounding import without_tie

IOU_THRESHOLDS = [Fraction(percent, 100) for percent in range(50, 100, 5)]


class StackedConvolutions(Generator):
    first_kernel: PositiveInt
    kernel: PositiveInt
    layers: PositiveInt

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        first_kernel, kernel = rng.integer(3, 11, 2), rng.integer(3, 7, 2)
        require(first_kernel != kernel)
        return cls(first_kernel=first_kernel, kernel=kernel, layers=rng.integer(3, 50))

    def solve(self) -> Solution:
        first, k, n = self.first_kernel, self.kernel, self.layers
        field = first + n * (k - 1)
        width = Number(
            field,
            options=4,
            mistakes={
                "no_centre": field - 1,
                "one_side": first + n * (k // 2),
                "no_first": 1 + n * (k - 1),
                "summed": first + n * k,
                "both_sides": first + 2 * n * (k - 1),
                "first_as_stride": first + first * n * (k - 1),
            },
        )
        return Solution(answers={"width": width})


class ConvolutionOutputSize(Generator):
    size: PositiveInt
    kernel: PositiveInt
    stride: PositiveInt
    padding: NonNegativeInt

    @model_validator(mode="after")
    def _filter_fits(self) -> Self:
        if self.kernel > self.size + 2 * self.padding:
            raise ValueError("the filter must fit inside the padded input")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        kernel, stride = rng.integer(5, 11, 2), rng.integer(2, 4)
        padding = rng.integer(2, kernel // 2)
        require(padding > stride)  # or the mistakes about padding give one and the same size
        return cls(size=rng.integer(48, 320, 2), kernel=kernel, stride=stride, padding=padding)

    def solve(self) -> Solution:
        n, k, s, p = self.size, self.kernel, self.stride, self.padding
        room = n + 2 * p - k
        side = Number(
            room // s + 1,
            options=4,
            mistakes={
                "no_first": room // s,
                "no_padding": (n - k) // s + 1,
                "one_side": (n + p - k) // s + 1,
                "rounded_up": ceil(Fraction(room, s)) + 1,
                "late_padding": (n - k) // s + 1 + 2 * p,
                "no_stride": room + 1,
            },
        )
        return Solution({"room": room}, {"side": side})


class BoxOverlap(Generator):
    box_a: tuple[int, int, int, int]
    box_b: tuple[int, int, int, int]

    @model_validator(mode="after")
    def _boxes_meet(self) -> Self:
        if not intersection(self.box_a, self.box_b):
            raise ValueError("the boxes must overlap, each with x1 < x2 and y1 < y2")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        def box() -> tuple[int, int, int, int]:
            x, y = rng.integer(0, 6), rng.integer(0, 6)
            return x, y, x + rng.integer(4, 9), y + rng.integer(4, 9)

        a, b = box(), box()
        require(0.12 <= iou(a, b) <= 0.6 and area(hull(a, b)) > union(a, b))
        return without_tie(cls(box_a=a, box_b=b))

    def solve(self) -> Solution:
        a, b = self.box_a, self.box_b
        shared, summed = Fraction(intersection(a, b)), area(a) + area(b)
        ratio = Number(
            iou(a, b),
            decimals=3,
            options=4,
            mistakes={
                "summed_areas": shared / summed,
                "enclosing_box": shared / area(hull(a, b)),
                "overlap_added": shared / (summed + shared),
                "one_box": shared / min(area(a), area(b)),
                "dice": 2 * shared / summed,
                "overlap_removed": shared / (summed - 2 * shared) if a != b else None,
            },
        )
        values = {"areas": [area(a), area(b)], "sides": sides(overlap(a, b)), "shared": shared}
        return Solution(values, {"iou": ratio})


class AveragePrecisionThresholds(Generator):
    ap50: Fraction = Field(gt=0, le=1)
    overlap: Fraction = Field(ge=Fraction(1, 2), le=1)

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        overlap = rng.decimal(0.56, 0.89, 0.01)
        require(overlap not in IOU_THRESHOLDS)
        return cls(ap50=rng.decimal(0.6, 0.98, 0.01), overlap=overlap)

    def solve(self) -> Solution:
        passed = [threshold for threshold in IOU_THRESHOLDS if threshold <= self.overlap]
        n, each = len(passed), self.ap50 / len(IOU_THRESHOLDS)
        mean = Number(
            n * each,
            decimals=3,
            options=4,
            mistakes={
                "first_missed": (n - 1) * each,
                "only_one": each,
                "one_more": (n + 1) * each,
                "unchanged": self.ap50,
                "failed": (len(IOU_THRESHOLDS) - n) * each,
                "ends_only": self.ap50 / 2 if n < len(IOU_THRESHOLDS) else None,
                "times_iou": self.ap50 * self.overlap,
            },
        )
        return Solution({"passed": n, "strictest": passed[-1]}, {"mean": mean})


class DiceAndIou(Generator):
    given: Literal["iou", "dice"]
    score: Fraction = Field(gt=0, lt=1)

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        if rng.chance(0.5):
            return without_tie(cls(given="iou", score=rng.decimal(0.12, 0.49, 0.001)))
        return without_tie(cls(given="dice", score=rng.decimal(0.2, 0.7, 0.001)))

    def form(self) -> str:
        return self.given

    def solve(self) -> Solution:
        x, wants_dice = self.score, self.given == "iou"
        as_dice, as_iou = 2 * x / (1 + x), x / (2 - x)
        mistakes = {
            "same": x,
            "inverse": as_iou if wants_dice else as_dice,
            "factor_two": 2 * x if wants_dice else x / 2,
            "overlap_once": x / (1 + x) if wants_dice else x / (1 - x),
            "wrong_sign": 2 * x / (1 - x) if wants_dice else x / (2 + x),
        }
        other = Number(
            as_dice if wants_dice else as_iou,
            decimals=3,
            options=4,
            mistakes={name: value for name, value in mistakes.items() if value <= 1},
        )
        return Solution(answers={"other": other})
