"""Exercise 10: attention weights from a power of ReLU, beside those from softmax."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product
from math import log
from typing import Annotated, Self, get_args

from pydantic import Field, model_validator

from baitap import Choice, Generator, Number, Rng, Solution, require

from .attention import (
    N_QUERIES,
    WIDTHS,
    Array,
    Regime,
    entropy,
    entropy_figure,
    regime,
    relu_weights,
    simulated_entropies,
    softmax,
)

DIRECTIONS = {-1: "falls", 0: "unchanged", 1: "rises"}
LEAST_VISIBLE_CHANGE = 0.05  # nats
LEAST_CONTRAST = 0.1  # nats between the two normalisers, so that they are seen to differ
# Every pair of fates, under softmax and under ReLU, so that the key looks like any other.
TRENDS = [(f"{soft}_{relu}", soft, relu) for soft, relu in product(get_args(Regime), repeat=2)]

Score = Annotated[Fraction, Field(ge=-20, le=20)]


class AttentionNormaliser(Generator):
    scores: tuple[Score, ...] = Field(min_length=2, max_length=8)
    power: int = Field(ge=1, le=4)
    factor: Fraction = Field(gt=0, le=10)
    shift: Score
    n_keys: int = Field(ge=16, le=512)
    exponent: Fraction = Field(ge=0, le=2)

    @model_validator(mode="after")
    def _weights_exist(self) -> Self:
        if min(max(self.scores), max(self.changed_scores)) <= 0:
            raise ValueError("ReLU weights need a positive score, before and after the change")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        positive = rng.sample(range(5, 51), rng.integer(2, 3))
        negative = rng.sample(range(-30, 0), 4 - len(positive))
        factor = Fraction(rng.pick(rng.pick([["1/4", "1/2"], ["1"], ["2", "3"]])))
        shift = rng.pick([-1, 0, 1]) * rng.integer(1, 4)
        scores = tuple(Fraction(tenths, 10) for tenths in rng.shuffled(positive + negative))
        require((factor != 1 or shift) and factor * sorted(scores)[-2] + shift > 0)
        inputs = cls(
            scores=scores,
            power=rng.pick([1, 2, 3], weights=[3, 2, 1]),
            factor=factor,
            shift=Fraction(shift),
            n_keys=rng.pick([32, 48, 64, 96, 128]),
            exponent=Fraction(rng.integer(0, 2), 2),
        )
        require(0 not in inputs.changed_scores)
        for before, after in inputs.weights().values():
            change = abs(entropy(after) - entropy(before))
            require(entropy(before) > 0.2 and not 1e-12 < change < LEAST_VISIBLE_CHANGE)
        soft, relu = (entropy(before) for before, _ in inputs.weights().values())
        require(abs(soft - relu) >= LEAST_CONTRAST)
        return inputs

    @property
    def changed_scores(self) -> tuple[Fraction, ...]:
        return tuple(self.factor * score + self.shift for score in self.scores)

    def weights(self) -> dict[str, list[Array]]:
        """Each normaliser's weights, before and after the change."""
        rows = [[float(s) for s in scores] for scores in (self.scores, self.changed_scores)]
        return {
            "softmax": [softmax(row) for row in rows],
            "relu": [relu_weights(row, self.power) for row in rows],
        }

    def amounts(self, scores: Sequence[Fraction]) -> list[Fraction]:
        return [max(score, Fraction(0)) ** self.power for score in scores]

    def directions(self) -> dict[str, str]:
        """Exactly: softmax feels only the factor, and ReLU weights only the shift."""
        before, after = map(self.amounts, (self.scores, self.changed_scores))
        relu_moves = [x * sum(after) for x in before] != [x * sum(before) for x in after]
        softmax_moves = len(set(self.scores)) > 1
        return {
            "softmax": DIRECTIONS[softmax_moves * _sign(1 - self.factor)],
            "relu": DIRECTIONS[relu_moves * _sign(self.shift)],
        }

    def solve(self) -> Solution:
        weights, directions = self.weights(), self.directions()
        soft, relu = weights["softmax"][0], weights["relu"][0]
        curves = {
            "softmax": simulated_entropies(self.n_keys, self.exponent),
            "relu": simulated_entropies(self.n_keys, self.exponent, relu_power=self.power),
        }
        raw = Fraction(0)
        unscaled_relu = simulated_entropies(self.n_keys, raw, relu_power=self.power)
        return Solution(
            values={
                "amounts": self.amounts(self.scores),
                "changed_scores": self.changed_scores,
                "weights": {name: [w.tolist() for w in pair] for name, pair in weights.items()},
                "entropies": {n: [float(entropy(w)) for w in pair] for n, pair in weights.items()},
                "directions": directions,
                "limit": regime(self.exponent),
                "trends": TRENDS,
                "widths": WIDTHS,
                "n_queries": N_QUERIES,
                "curves": curves,
                "largest_entropy": log(self.n_keys),
                "widest_deviation": max(WIDTHS) ** 0.5,
                "relu_saturates": unscaled_relu[-1] < unscaled_relu[0] / 2,
            },
            answers={
                "top_weight": self._top_weight(float(soft.max())),
                "relu_entropy": _entropy(relu, other=soft),
                "softmax_entropy": _entropy(soft, other=relu),
                "softmax_change": Choice(directions["softmax"], shuffle=False),
                "relu_change": Choice(directions["relu"], shuffle=False),
                "trend": self._trend(),
            },
            figures={"entropy": entropy_figure(curves)},
        )

    def _trend(self) -> Choice:
        """Two fates in all four pairings, so that no half of an option is commoner than another."""
        limit = other = regime(self.exponent)
        if limit == "stable":
            other = "saturated" if self.n_keys >= 64 else "near_uniform"
        pairs = product(("stable", other), repeat=2)
        return Choice(f"{limit}_stable", [f"{soft}_{relu}" for soft, relu in pairs])

    def _top_weight(self, under_softmax: float) -> Number:
        amounts, top = self.amounts(self.scores), max(self.scores)
        signed = sum(score**self.power for score in self.scores)
        return Number(
            max(amounts) / sum(amounts),
            decimals=3,
            mistakes={
                "absolute": max(amounts) / sum(abs(s) ** self.power for s in self.scores),
                "signed": max(amounts) / signed if signed > 0 else None,
                "no_power": top / sum(s for s in self.scores if s > 0) if self.power > 1 else None,
                "softmax": under_softmax,
                "not_normalised": max(amounts),
            },
        )

    @classmethod
    def identities(cls) -> Mapping[str, tuple[object, object]]:
        import sympy

        s, t, c, r = sympy.symbols("s t c r", positive=True)
        b, exp = sympy.Symbol("b", real=True), sympy.exp
        return {
            "softmax feels only the factor": (exp(c * s + b) / exp(c * t + b), exp(c * (s - t))),
            "ReLU feels only the shift": ((c * s + b) / (c * t + b), (s + b / c) / (t + b / c)),
            "a factor cancels": (
                (c * s) ** r / ((c * s) ** r + (c * t) ** r),
                s**r / (s**r + t**r),
            ),
        }


def _entropy(weights: Array, other: Array) -> Number:
    nats = float(entropy(weights))
    return Number(
        nats,
        digits=3,
        relative=0.01,
        mistakes={
            "bits": nats / log(2),
            "base_ten": nats / log(10),
            "sign": -nats,
            "uniform": log(len(weights)),
            "other_normaliser": float(entropy(other)),
        },
    )


def _sign(number: Fraction) -> int:
    return (number > 0) - (number < 0)
