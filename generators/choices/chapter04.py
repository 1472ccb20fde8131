"""Multilayer networks."""

from fractions import Fraction
from itertools import accumulate
from math import prod
from operator import mul
from typing import Annotated, Self

from pydantic import Field

from baitap import Generator, Number, Rng, Solution

from ..zigzag import break_points
from .rounding import without_tie

PEAK_SIGMOID_SLOPE = Fraction(1, 4)


class SawtoothWidth(Generator):
    pieces: tuple[Annotated[int, Field(ge=2)], ...] = Field(min_length=2, max_length=40)

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return cls(pieces=tuple(rng.integer(2, 6) for _ in range(rng.integer(4, 6))))

    def solve(self) -> Solution:
        total, deep_units = prod(self.pieces), sum(self.pieces)
        # No mistake is a fixed multiple of the key, which would show as their common factor.
        bound = Number(
            break_points(self.pieces),
            options=4,
            mistakes={
                "pieces_added": deep_units - 1,
                "doubling": 2 ** len(self.pieces) - 1,
                "breaks_multiplied": prod(m - 1 for m in self.pieces),
                "peaks_only": total // 2,
                "ends_multiplied": prod(m + 1 for m in self.pieces) - 2,
                "teeth": prod(2 * m for m in self.pieces) - 1,
                "every_layer": sum(so_far - 1 for so_far in accumulate(self.pieces, mul)),
            },
        )
        return Solution({"total": total, "deep_units": deep_units}, {"bound": bound})


class SigmoidChain(Generator):
    depth: int = Field(ge=2, le=100)
    weight: Fraction = Field(gt=0)
    gradient: Fraction = Field(gt=0)

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return without_tie(
            cls(
                depth=rng.integer(4, 14),
                weight=rng.decimal(0.6, 3, 0.1),
                gradient=rng.decimal(0.2, 3, 0.2),
            )
        )

    def solve(self) -> Solution:
        n, w, g, slope = self.depth, self.weight, self.gradient, PEAK_SIGMOID_SLOPE
        largest = Number(
            g * (w * slope) ** n,
            digits=2,
            options=4,
            mistakes={
                "slope_half": g * (w / 2) ** n,
                "slope_one": g * w**n,
                "one_layer": g * w * slope,
                "no_weights": g * slope**n,
                "weight_once": g * w * slope**n,
                "slope_twice": g * (w * slope**2) ** n,
            },
        )
        return Solution({"factor": w * slope}, {"largest": largest})
