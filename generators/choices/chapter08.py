"""Recurrent networks."""

from fractions import Fraction
from math import exp, prod, tanh
from typing import Annotated, Self

from pydantic import Field

from baitap import Generator, Number, Rng, Solution

from .rounding import without_tie

Gate = Annotated[Fraction, Field(gt=0, lt=1)]
Gates = tuple[Gate, Gate, Gate]


class LstmCellPath(Generator):
    input_gates: Gates
    forget_gates: Gates
    output_gates: Gates

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        def gates() -> Gates:
            first, second, third = rng.sample(range(30, 100, 5), 3)
            return Fraction(first, 100), Fraction(second, 100), Fraction(third, 100)

        return without_tie(cls(input_gates=gates(), forget_gates=gates(), output_gates=gates()))

    def solve(self) -> Solution:
        kept = prod(self.forget_gates)
        factor = Number(
            kept,
            digits=3,
            options=4,
            mistakes={
                "constant": 1,
                "last_step": self.forget_gates[-1],
                "input_gates": prod(self.input_gates),
                "output_gates": prod(self.output_gates),
                "complement": prod(1 - f for f in self.forget_gates),
                "with_output": kept * prod(self.output_gates),
                "gate_slope": prod(f * (1 - f) for f in self.forget_gates),
            },
        )
        return Solution(answers={"factor": factor})


class ForgetGateBias(Generator):
    bias: Fraction = Field(ge=0, le=10)
    steps: int = Field(ge=2, le=500)

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return cls(bias=rng.decimal(1.5, 4.5, 0.1), steps=rng.integer(20, 120, 5))

    def solve(self) -> Solution:
        gate, n = 1 / (1 + exp(-self.bias)), self.steps
        remaining = Number(
            gate**n,
            digits=2,
            options=4,
            mistakes={
                "one_step": gate,
                "constant": 1,
                "tanh": tanh(self.bias) ** n,
                "no_bias": 0.5**n,
                "squared": gate ** (2 * n),
                "divided": gate / n,
                "complement": (1 - gate) ** n,
            },
        )
        return Solution({"gate": gate}, {"remaining": remaining})
