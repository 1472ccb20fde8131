"""A generator in Python, for a plot that one file cannot describe. It needs matplotlib."""

from typing import Self

import numpy as np
from matplotlib.figure import Figure

from baitap import Cluster, Generator, Rng, Solution, require


def spread(sample: list[int]) -> float:
    return float(np.quantile(sample, 0.75) - np.quantile(sample, 0.25))


def reach(sample: list[int]) -> float:
    """How many box lengths the farthest value lies outside the box. Beyond 1.5 is an outlier."""
    low, high = np.quantile(sample, [0.25, 0.75])
    return float(max(low - min(sample), max(sample) - high) / spread(sample))


class BoxPlots(Generator):
    a: list[int]
    b: list[int]

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        a, b = (
            [rng.integer(centre - width, centre + width) for _ in range(31)]
            for centre, width in zip(rng.shuffled([20, 30]), rng.shuffled([5, 12]), strict=True)
        )
        if rng.chance(0.5):
            a[0] = max(a) + 25
        # Each statement must be plainly true or plainly false in the picture.
        require(abs(np.median(a) - np.median(b)) >= 4 and abs(spread(a) - spread(b)) >= 4)
        require(min(spread(a), spread(b)) > 0 and not 1.2 < reach(a) < 1.8)
        return cls(a=a, b=b)

    def solve(self) -> Solution:
        figure = Figure(figsize=(5, 2.2), layout="constrained")
        boxes, bars = figure.subplots(1, 2)
        boxes.boxplot([self.a, self.b], tick_labels=["A", "B"])
        bars.hist([self.a, self.b], label=["A", "B"], color=["0.25", "0.7"])
        bars.legend()
        medians = [np.median(self.a), np.median(self.b)]
        truths = {
            "higher": medians[0] > medians[1],
            "wider": spread(self.a) > spread(self.b),
            "outlier": reach(self.a) > 1.5,
        }
        return Solution({"medians": medians}, {"reading": Cluster(truths)}, {"plots": figure})
