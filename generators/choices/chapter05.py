"""Backpropagation and optimisers."""

from fractions import Fraction
from math import sqrt
from typing import Self

from pydantic import Field, model_validator

from baitap import Choice, Generator, Number, Rng, Solution, require

from ..training_memory import Recipe

Pair = tuple[Fraction, Fraction]

SECOND_MOMENT_DECAY = Fraction(999, 1000)


class ReluBackpropagation(Generator):
    x: tuple[int, int]
    hidden_weights: tuple[Pair, Pair]
    output_weights: Pair
    output_bias: Fraction
    target: Fraction

    @model_validator(mode="after")
    def _one_unit_is_off(self) -> Self:
        if not min(self.pre_activations()) < 0 < max(self.pre_activations()):
            raise ValueError("one pre-activation must be positive and the other negative")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        def weight() -> Fraction:
            return rng.pick([-1, 1]) * rng.decimal(0.1, 0.8, 0.1)

        x = (rng.integer(1, 3), rng.integer(1, 3))
        rows = (weight(), weight()), (weight(), weight())
        first, second = (a * x[0] + b * x[1] for a, b in rows)
        require(first * second < 0)
        inputs = cls(
            x=x,
            hidden_weights=rows,
            output_weights=(weight(), weight()),
            output_bias=weight(),
            target=Fraction(rng.integer(0, 2)),
        )
        require(abs(inputs.output() - inputs.target) >= 0.2)
        return inputs

    def pre_activations(self) -> list[Fraction]:
        return [a * self.x[0] + b * self.x[1] for a, b in self.hidden_weights]

    def output(self) -> Fraction:
        units = zip(self.output_weights, self.pre_activations(), strict=True)
        return sum((v * z for v, z in units if z > 0), self.output_bias)

    def solve(self) -> Solution:
        z, error = self.pre_activations(), self.output() - self.target
        active = z.index(max(z))

        def gradient(*, masked: bool, weighted: bool) -> list[list[Fraction]]:
            deltas = (
                error * (v if weighted else 1) * (unit == active or not masked)
                for unit, v in enumerate(self.output_weights)
            )
            return [[delta * x for x in self.x] for delta in deltas]

        # Two mistakes, crossed, so that the key is not the option most like the others.
        values = {
            "z": z,
            "output": self.output(),
            "error": error,
            "active": active + 1,
            "inactive": 2 - active,
            "right": gradient(masked=True, weighted=True),
            "no_mask": gradient(masked=False, weighted=True),
            "no_weight": gradient(masked=True, weighted=False),
            "neither": gradient(masked=False, weighted=False),
        }
        return Solution(values, {"gradient": Choice("right")})


class AdamBiasCorrection(Generator):
    beta: Fraction = Field(gt=0, lt=1)
    step: int = Field(ge=1, le=1000)
    moment: Fraction

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return cls(
            beta=rng.decimal(0.8, 0.95, 0.05),
            step=rng.integer(3, 9),
            moment=rng.decimal(0.11, 0.95, 0.01),
        )

    def solve(self) -> Solution:
        beta, t, m = self.beta, self.step, self.moment
        total_weight = 1 - beta**t
        corrected = Number(
            m / total_weight,
            digits=3,
            options=4,
            mistakes={
                "uncorrected": m,
                "multiplied": m * total_weight,
                "square_root": m / sqrt(total_weight),
                "first_step": m / (1 - beta),
                "step_behind": m / (1 - beta ** (t - 1)) if t > 1 else None,
                "other_beta": m / (1 - SECOND_MOMENT_DECAY**t),
            },
        )
        return Solution({"second_beta": SECOND_MOMENT_DECAY}, {"corrected": corrected})


class OptimiserStateMemory(Generator):
    billions: Fraction = Field(gt=0)

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return cls(billions=rng.decimal(1.1, 72, 0.1))

    def solve(self) -> Solution:
        n, sizes = self.billions, Recipe()
        moments = 2 * sizes.moment
        state = Number(
            moments * n,
            decimals=1,
            options=4,
            mistakes={
                "one_byte": n,
                "weights": sizes.weight * n,
                "one_moment": sizes.moment * n,
                "master_copy": (moments + sizes.master) * n,
                "everything": sizes.total * n,
                "with_weights": (moments + sizes.weight) * n,
            },
        )
        return Solution(answers={"state": state})
