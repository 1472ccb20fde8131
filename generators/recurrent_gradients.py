"""Exercise 7: gradients through time, in a linear RNN and along an LSTM's memory cell."""

from collections.abc import Mapping
from fractions import Fraction
from math import exp, log, log10
from typing import Annotated, Self

from pydantic import Field, model_validator

from baitap import Generator, Number, Rng, Solution, require
from baitap.limits import MAX_EXPONENT
from baitap.numbers import exact

Radius = Annotated[Fraction, Field(ge=0, le=10**6)]
Bias = Annotated[Fraction, Field(ge=-100, le=100)]

_CALCULATOR_EXPONENT = 99


class RecurrentGradients(Generator):
    steps: int = Field(ge=0, le=10_000)
    spectral_radii: tuple[Radius, ...] = Field(min_length=1, max_length=20)
    forget_biases: tuple[Bias, ...] = Field(min_length=1, max_length=20)
    target_time_scale: int = Field(default=100, ge=2, le=10**6)

    @model_validator(mode="after")
    def _gradients_fit_a_number(self) -> Self:
        if any(abs(_orders(factor, self.steps)) > MAX_EXPONENT for factor in self._factors):
            raise ValueError(f"a gradient lies beyond 1e±{MAX_EXPONENT}: take fewer steps")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        inputs = cls(
            steps=rng.integer(20, 200, 10),
            spectral_radii=(rng.decimal(0.75, 0.97, 0.01), rng.decimal(1.03, 1.3, 0.01)),
            forget_biases=(rng.decimal(0.4, 2.4, 0.05), rng.decimal(3, 6, 0.05)),
            target_time_scale=rng.integer(15, 150),
        )
        require(all(abs(_orders(factor, inputs.steps)) <= 30 for factor in inputs._factors))
        require(all(abs(_orders(radius, inputs.steps)) >= 1 for radius in inputs.spectral_radii))
        # The target, which a later part prints, must not hint at an earlier answer.
        target = inputs.target_time_scale
        require(all(abs(_time_scale(bias) / target - 1) > 0.15 for bias in inputs.forget_biases))
        return inputs

    @property
    def _factors(self) -> list[Fraction]:
        return [*self.spectral_radii, *map(_gate, self.forget_biases)]

    @classmethod
    def identities(cls) -> Mapping[str, tuple[object, object]]:
        import sympy

        bias, excess = sympy.Symbol("b", real=True), sympy.Symbol("x", positive=True)
        time_scale = 1 / (1 - 1 / (1 + sympy.exp(-bias)))
        return {
            "time scale": (time_scale, 1 + sympy.exp(bias)),
            "bias for a time scale": (time_scale.subs(bias, sympy.log(excess)), 1 + excess),
        }

    def solve(self) -> Solution:
        gates = [_gate(bias) for bias in self.forget_biases]
        rnn = [_power(radius, self.steps) for radius in self.spectral_radii]
        orders = [_orders(radius, self.steps) for radius in self.spectral_radii if radius]
        answers = {"target_bias": _bias_for(self.target_time_scale)}
        for number, radius in enumerate(self.spectral_radii, 1):
            answers[f"rnn_{number}"] = _rnn_answer(radius, self.steps)
        for number, bias in enumerate(self.forget_biases, 1):
            answers[f"cell_{number}"] = _cell_answer(bias, self.steps)
            answers[f"scale_{number}"] = _scale_answer(bias, self.steps)
        return Solution(
            values={
                "rnn_gradients": rnn,
                "orders_apart": max(orders) - min(orders) if all(rnn) and orders else 0,
                "gates": gates,
                "cell_gradients": [_power(gate, self.steps) for gate in gates],
                "time_scales": [_time_scale(bias) for bias in self.forget_biases],
            },
            answers=answers,
        )


def _gate(bias: Fraction) -> Fraction:
    return 1 - 1 / _time_scale(bias)


def _time_scale(bias: Fraction) -> Fraction:
    return 1 + exact(exp(bias))


def _orders(factor: Fraction, steps: int) -> float:
    """The power of ten of factor**steps. A product of exactly 0 is never out of range."""
    return steps * log10(abs(factor)) if factor else 0


def _power(factor: Fraction, steps: int) -> Fraction:
    return exact(float(factor) ** steps)


def _on_a_calculator(factor: Fraction, steps: int) -> Fraction | None:
    """The power, unless a student would get an error message in its place."""
    if (not factor and steps < 0) or abs(_orders(factor, steps)) > _CALCULATOR_EXPONENT:
        return None
    return _power(factor, steps)


def _rnn_answer(radius: Fraction, steps: int) -> Number:
    linear = 1 + steps * (radius - 1)
    return Number(
        _power(radius, steps),
        digits=3,
        relative=0.01,
        mistakes={
            "times_steps": radius * steps,
            "linear": linear if linear > 0 else None,
            "inverted": _on_a_calculator(radius, -steps),
            "one_short": _on_a_calculator(radius, steps - 1),
            "one_extra": _on_a_calculator(radius, steps + 1),
            "squared": _on_a_calculator(radius, 2 * steps),
        },
    )


def _cell_answer(bias: Fraction, steps: int) -> Number:
    gate = _gate(bias)
    return Number(
        _power(gate, steps),
        digits=3,
        relative=0.01 + steps * 1e-5,  # the power multiplies the gate's rounding error
        mistakes={
            "bias_as_gate": _on_a_calculator(bias, steps),
            "times_steps": gate * steps,
            "one_step": gate,
            "complement": _on_a_calculator(1 - gate, steps),
            "rounded_gate": _on_a_calculator(round(gate, 2), steps),
            "squared": _on_a_calculator(gate, 2 * steps),
        },
    )


def _scale_answer(bias: Fraction, steps: int) -> Number:
    gate, scale = _gate(bias), _time_scale(bias)
    coarse = round(gate, 2)
    return Number(
        scale,
        digits=3,
        relative=0.01,
        mistakes={
            "over_gate": 1 / gate,
            "not_inverted": 1 - gate,
            "times_steps": scale * steps,
            "rounded_gate": 1 / (1 - coarse) if coarse < 1 else None,
            "odds": scale - 1,
        },
    )


def _bias_for(time_scale: int) -> Number:
    bias = log(time_scale - 1)
    return Number(
        bias,
        decimals=3,
        tolerance=0.0015,
        mistakes={
            "gate": 1 - 1 / time_scale,
            "no_logarithm": time_scale - 1,
            "sign": -bias,
            "base_ten": log10(time_scale - 1),
            "no_minus_one": log(time_scale),
        },
    )
