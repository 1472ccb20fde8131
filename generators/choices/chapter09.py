"""Attention and the Transformer."""

from fractions import Fraction
from math import sqrt
from typing import Self

from pydantic import Field, PositiveInt, model_validator

from baitap import Generator, Number, Rng, Solution, require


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


class MultiHeadParameters(Generator):
    d_model: PositiveInt
    n_heads: PositiveInt

    @model_validator(mode="after")
    def _heads_share_the_width(self) -> Self:
        if self.d_model % self.n_heads:
            raise ValueError("n_heads must divide d_model")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        n_heads = rng.integer(4, 64, 2)
        d_model = n_heads * rng.integer(32, 256, 16)
        require(512 <= d_model <= 12288)
        return cls(d_model=d_model, n_heads=n_heads)

    def solve(self) -> Solution:
        h, matrix = self.n_heads, Fraction(self.d_model**2, 10**6)
        d_head = self.d_model // h
        smaller = [
            ("no_output", 3 * matrix),
            ("one_head", 4 * matrix / h),
            ("sliced_input", 3 * matrix / h + matrix),
        ]
        larger = [
            ("full_heads", 4 * h * matrix),
            ("full_inputs", (3 * h + 1) * matrix),
            ("full_outputs", (3 + h) * matrix),
        ]
        # The shape sets the key's rank, so that 3d², the commonest mistake, is offered whenever
        # any option is below the key. With one head it is the only mistake that shows.
        below = (h // 2 + d_head // 16) % 4 if h > 1 else 1
        mistakes = dict(smaller[:below] + larger[: 3 - below])
        millions = Number(4 * matrix, digits=3, options=4, mistakes=mistakes)
        return Solution({"d_head": d_head}, {"millions": millions})
