"""Keys that every rule for rounding gives alike."""

from typing import TypeVar

from baitap import Generator, Number, require

G = TypeVar("G", bound=Generator)


def without_tie(inputs: G) -> G:
    """In `draw`: redraw if a key lies exactly halfway between two rounded values."""
    for answer in inputs.solve().answers.values():
        if isinstance(answer, Number) and (step := answer.precision.step(answer.key.value)):
            require((answer.key.value / step).denominator != 2)
    return inputs
