"""Initialisation, normalisation and skip connections."""

from math import hypot, sqrt
from statistics import fmean, pstdev
from typing import Self

from pydantic import Field, PositiveInt, model_validator

from baitap import Generator, Number, Rng, Solution, require

from .rounding import without_tie


class HeInitialisation(Generator):
    kernel: PositiveInt
    in_channels: PositiveInt
    out_channels: PositiveInt

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        in_channels, out_channels = rng.sample(range(16, 385, 16), 2)
        return cls(kernel=rng.pick([3, 5, 7]), in_channels=in_channels, out_channels=out_channels)

    def solve(self) -> Solution:
        fan_in = self.kernel**2 * self.in_channels
        deviation = Number(
            sqrt(2 / fan_in),
            digits=3,
            options=4,
            mistakes={
                "variance": 2 / fan_in,
                "no_relu": sqrt(1 / fan_in),
                "all_weights": sqrt(2 / (fan_in * self.out_channels)),
                "two_outside": 2 / sqrt(fan_in),
                "kernel_side": sqrt(2 / (self.kernel * self.in_channels)),
                "channels_only": sqrt(2 / self.in_channels),
            },
        )
        return Solution({"fan_in": fan_in}, {"deviation": deviation})


class RmsNorm(Generator):
    vector: tuple[int, ...] = Field(min_length=2, max_length=16)

    @model_validator(mode="after")
    def _is_not_constant(self) -> Self:
        if len(set(self.vector)) == 1:
            raise ValueError("the components must not all be equal")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        vector = (rng.integer(2, 9), *rng.sample(range(-5, 10), 3))
        require(fmean(vector) >= 1.5)
        return without_tie(cls(vector=vector))

    def solve(self) -> Solution:
        x, first = self.vector, self.vector[0]
        squares = sum(value**2 for value in x)
        rms = sqrt(squares / len(x))
        output = Number(
            first / rms,
            decimals=2,
            options=4,
            mistakes={
                "layer_norm": (first - fmean(x)) / pstdev(x),
                "length": first / hypot(*x),
                "no_root": first / rms**2,
                "deviation": first / pstdev(x),
                "mean_size": first / fmean(map(abs, x)),
                "mean": first / fmean(x) if sum(x) else None,
                "centred_only": first - fmean(x),
            },
        )
        return Solution({"squares": squares}, {"output": output})
