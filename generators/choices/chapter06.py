"""Initialisation, normalisation and skip connections."""

from math import sqrt
from typing import Self

from pydantic import PositiveInt

from baitap import Generator, Number, Rng, Solution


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
