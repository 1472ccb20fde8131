"""Multilayer networks."""

from fractions import Fraction
from math import prod
from typing import Annotated, Self

from pydantic import Field

from baitap import Generator, Number, Rng, Solution

from ..zigzag import break_points

PEAK_SIGMOID_SLOPE = Fraction(1, 4)


class SawtoothWidth(Generator):
    pieces: tuple[Annotated[int, Field(ge=2)], ...] = Field(min_length=2, max_length=40)

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return cls(pieces=tuple(rng.integer(2, 6) for _ in range(rng.integer(4, 6))))

    def solve(self) -> Solution:
        total, deep_units = prod(self.pieces), sum(self.pieces)
        breaks = break_points(self.pieces)
        bound = Number(
            breaks,
            options=4,
            mistakes={
                "deep_count": deep_units,
                "breaks_multiplied": prod(m - 1 for m in self.pieces),
                "peaks_only": total // 2,
                "two_per_break": 2 * breaks,
                "parameters": 3 * breaks,
                "every_layer": len(self.pieces) * breaks,
            },
        )
        return Solution({"total": total, "deep_units": deep_units}, {"bound": bound})


class SigmoidChain(Generator):
    depth: int = Field(ge=2, le=100)
    weight: Fraction = Field(gt=0)
    gradient: Fraction = Field(gt=0)

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return cls(
            depth=rng.integer(4, 14),
            weight=rng.decimal(0.6, 3, 0.1),
            gradient=rng.decimal(0.2, 3, 0.2),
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
