"""Bias and variance."""

from fractions import Fraction
from math import sqrt
from typing import Self

from pydantic import Field, model_validator

from baitap import Choice, Generator, Number, Rng, Solution

from ..diagnosis import Diagnosis, ErrorRates
from .rounding import without_tie

OPTIONS: tuple[Diagnosis, ...] = ("high_variance", "high_bias", "unfinished", "good_fit")


class LearningCurveRemedy(ErrorRates, Generator):
    @model_validator(mode="after")
    def _is_among_the_options(self) -> Self:
        if self.diagnosis() not in OPTIONS:
            raise ValueError("none of the four options describes these errors")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return cls.showing(rng.pick(OPTIONS), rng)

    def solve(self) -> Solution:
        values = {"excess": self.excess, "gap": self.gap, "diagnosis": self.diagnosis()}
        return Solution(values, {"remedy": Choice(self.diagnosis())})


class MoreTrainingData(Generator):
    squared_bias: Fraction = Field(gt=0)
    variance: Fraction = Field(gt=0)
    noise: Fraction = Field(gt=0)
    factor: int = Field(ge=2)

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return without_tie(
            cls(
                squared_bias=rng.decimal(0.35, 0.9, 0.01),
                variance=rng.decimal(0.04, 0.16, 0.01),
                noise=rng.decimal(0.03, 0.15, 0.01),
                factor=rng.pick([3, 4, 5, 6, 8, 10]),
            )
        )

    def solve(self) -> Solution:
        bias, variance, noise, k = self.squared_bias, self.variance, self.noise, self.factor
        before = bias + variance + noise
        error = Number(
            bias + variance / k + noise,
            decimals=3,
            options=4,
            mistakes={
                "all_shrink": before / k,
                "bias_shrinks": (bias + variance) / k + noise,
                "noise_shrinks": bias + (variance + noise) / k,
                "unchanged": before,
                "square_root": bias + variance / sqrt(k) + noise,
                "share_removed": before - variance / k,
            },
        )
        return Solution({"before": before, "bias_share": bias / before}, {"error": error})
