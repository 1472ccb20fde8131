"""Decision trees and ensembles."""

from fractions import Fraction
from math import log2, sqrt
from typing import Self

from pydantic import Field, PositiveInt

from baitap import Generator, Number, Rng, Solution, require

from .rounding import without_tie


class EnsembleVariance(Generator):
    models: PositiveInt
    variance: Fraction = Field(gt=0)
    correlation: Fraction = Field(ge=0, le=1)

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return without_tie(
            cls(
                models=rng.pick([3, 4, 5, 6, 8, 10, 12, 15, 16, 20, 25]),
                variance=rng.decimal(2, 20, 0.5),
                correlation=rng.decimal(0.15, 0.8, 0.05),
            )
        )

    def solve(self) -> Solution:
        m, variance, rho = self.models, self.variance, self.correlation
        shared, own = rho * variance, (1 - rho) * variance
        mean_variance = Number(
            shared + own / m,
            decimals=2,
            options=4,
            mistakes={
                "independent": variance / m,
                "shared_averaged": shared / m,
                "limit": shared,
                "shared_twice": shared + variance / m,
                "square_root": shared + own / sqrt(m),
                "no_gain": variance,
            },
        )
        return Solution({"shared": shared, "own": own}, {"mean_variance": mean_variance})


class GiniImpurity(Generator):
    positives: PositiveInt
    negatives: PositiveInt

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        a, b = rng.integer(3, 90), rng.integer(3, 90)
        require(1.3 <= max(a, b) / min(a, b) <= 9)
        return without_tie(cls(positives=a, negatives=b))

    def solve(self) -> Solution:
        total = self.positives + self.negatives
        p, q = Fraction(self.positives, total), Fraction(self.negatives, total)
        gini = Number(
            1 - p**2 - q**2,
            decimals=3,
            options=4,
            mistakes={
                "one_term": p * q,
                "error_rate": min(p, q),
                "purity": p**2 + q**2,
                "entropy": -p * log2(p) - q * log2(q),
                "majority_only": 1 - max(p, q) ** 2,
                "inequality": abs(p - q) / 2,
            },
        )
        return Solution({"total": total}, {"gini": gini})
