"""Decoding strategies."""

from bisect import bisect_left
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import Annotated, Self

from pydantic import Field, model_validator

from baitap import Generator, Number, Rng, Solution, require

from .rounding import without_tie


class NucleusSampling(Generator):
    probabilities: tuple[Annotated[Fraction, Field(gt=0)], ...] = Field(max_length=20)
    top_p: Fraction = Field(gt=0, le=1)

    @model_validator(mode="after")
    def _is_a_distribution(self) -> Self:
        if sum(self.probabilities) != 1:
            raise ValueError("the probabilities must add up to 1")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        cuts = [0, *sorted(rng.sample(range(1, 100), 5)), 100]
        ranked = sorted((Fraction(b - a, 100) for a, b in pairwise(cuts)), reverse=True)
        top_p, totals = rng.decimal(0.6, 0.9, 0.05), list(accumulate(ranked))
        require(len(set(ranked)) == len(ranked) and top_p not in totals)
        require(totals[1] < top_p < totals[3])
        return without_tie(cls(probabilities=tuple(ranked), top_p=top_p))

    def solve(self) -> Solution:
        ranked = sorted(self.probabilities, reverse=True)
        top, totals = ranked[0], list(accumulate(ranked))
        kept = bisect_left(totals, self.top_p) + 1
        chance = Number(
            top / totals[kept - 1],
            decimals=3,
            options=4,
            mistakes={
                "not_rescaled": top,
                "one_more": top / totals[kept] if kept < len(ranked) else None,
                "uniform": Fraction(1, kept),
                "stopped_short": top / totals[kept - 2] if kept > 1 else None,
                "by_threshold": top / self.top_p,
                "all_to_top": top + 1 - totals[kept - 1],
            },
        )
        return Solution({"top": top, "kept": kept, "totals": totals[:kept]}, {"chance": chance})
