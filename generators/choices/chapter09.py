"""Attention and the Transformer."""

from fractions import Fraction
from math import sqrt
from typing import Self

from pydantic import Field, PositiveInt

from baitap import Generator, Number, Rng, Solution


class DotProductVariance(Generator):
    d_k: PositiveInt
    query_variance: Fraction = Field(gt=0)
    key_variance: Fraction = Field(gt=0)

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return cls(
            d_k=rng.integer(16, 256, 16),
            query_variance=rng.decimal(1.5, 5, 0.5),
            key_variance=rng.decimal(1.5, 5, 0.5),
        )

    def solve(self) -> Solution:
        d, term = self.d_k, self.query_variance * self.key_variance
        variance = Number(
            d * term,
            decimals=0 if d * term >= 10 else 3,
            options=4,
            mistakes={
                "one_term": term,
                "deviation": sqrt(d * term),
                "root_dimension": sqrt(d) * term,
                "added": d * (self.query_variance + self.key_variance),
                "both_vectors": 2 * d * term,
                "squared_dimension": d**2 * term,
                "squared_variances": d * term**2,
            },
        )
        return Solution(answers={"variance": variance})
