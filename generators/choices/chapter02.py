"""Bias and variance."""

from fractions import Fraction
from math import sqrt
from typing import Self

from pydantic import Field, model_validator

from baitap import Choice, Generator, Number, Rng, Solution

SMALL_GAP, LARGE_GAP = Fraction(2, 100), Fraction(8, 100)


class LearningCurveRemedy(Generator):
    attainable: Fraction = Field(ge=0)
    training: Fraction
    validation: Fraction = Field(le=1)
    still_falling: bool

    @model_validator(mode="after")
    def _is_clear_cut(self) -> Self:
        self.diagnosis()
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        underfits, overfits, falling = rng.pick(
            [(False, True, False), (True, False, False), (True, False, True), (False, False, False)]
        )
        excess, gap = (
            rng.decimal(0.09, 0.22, 0.005) if is_large else rng.decimal(0.002, 0.012, 0.002)
            for is_large in (underfits, overfits)
        )
        attainable = rng.decimal(0.01, 0.20, 0.005)
        training = attainable + excess
        return cls(
            attainable=attainable,
            training=training,
            validation=training + gap,
            still_falling=falling,
        )

    def diagnosis(self) -> str:
        excess, gap = self.training - self.attainable, self.validation - self.training
        if excess >= LARGE_GAP and 0 <= gap <= SMALL_GAP:
            return "unfinished" if self.still_falling else "high_bias"
        if 0 <= excess <= SMALL_GAP and not self.still_falling:
            if gap >= LARGE_GAP:
                return "high_variance"
            if 0 <= gap <= SMALL_GAP:
                return "good_fit"
        raise ValueError("these errors and this trend have no single clear diagnosis")

    def solve(self) -> Solution:
        return Solution(
            values={
                "excess": self.training - self.attainable,
                "gap": self.validation - self.training,
                "diagnosis": self.diagnosis(),
            },
            answers={"remedy": Choice(self.diagnosis())},
        )


class MoreTrainingData(Generator):
    squared_bias: Fraction = Field(gt=0)
    variance: Fraction = Field(gt=0)
    noise: Fraction = Field(gt=0)
    factor: int = Field(ge=2)

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return cls(
            squared_bias=rng.decimal(0.35, 0.9, 0.01),
            variance=rng.decimal(0.04, 0.16, 0.01),
            noise=rng.decimal(0.03, 0.15, 0.01),
            factor=rng.pick([2, 4, 5, 8, 10]),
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
            },
        )
        return Solution({"before": before, "bias_share": bias / before}, {"error": error})
