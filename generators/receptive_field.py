"""Exercise 4: how the receptive field of a stack of convolutions grows."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate, chain, count, cycle, islice, repeat, takewhile
from operator import mul
from typing import Annotated, Self

from pydantic import Field, model_validator

from baitap import Generator, Number, Rng, Solution, require
from baitap.figures import Axis, Figure, Line, Note

PATTERNS = [(1, 2), (2, 1), (1, 1, 2), (1, 2, 1), (2, 1, 1), (1, 2, 2), (2, 1, 2), (2, 2, 1)]
PATTERNS += [(1, 3), (3, 1), (1, 1, 3), (1, 3, 1), (3, 1, 1)]
LONGEST_TABLE = 16
LONGEST_CARRY = 40  # layers


@dataclass(frozen=True, slots=True)
class Layer:
    number: int
    stride: int
    jump: int  # pixels between neighbouring inputs of this layer
    growth: int
    field: int


class ReceptiveField(Generator):
    kernel_size: int = Field(ge=1, le=1000)
    image_size: int = Field(ge=1, le=100_000)
    strides: list[Annotated[int, Field(ge=1, le=1000)]] = Field(min_length=1, max_length=1000)
    query_layer: int = Field(ge=0, le=1000)

    @model_validator(mode="after")
    def _has_an_answer(self) -> Self:
        if self.kernel_size == 1 < self.image_size:
            raise ValueError("with kernel_size 1 the field never grows, so no depth is enough")
        if self.field(self.jumps()) > 10**300:
            raise ValueError("the field at query_layer is wider than 1e300 pixels")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        kernel, strides = rng.pick([3, 5, 7]), rng.pick(PATTERNS)
        size, query = rng.integer(96, 1280, 8), rng.integer(5, 10)
        inputs = cls(kernel_size=kernel, image_size=size, strides=list(strides), query_layer=query)
        require(query + 2 <= inputs.depth(inputs.jumps()) <= 14)
        return inputs

    def form(self) -> bool:
        return self.depth(self.jumps()) > 11

    def jumps(self) -> Iterator[int]:
        """For each layer, the product of the strides before it."""
        return accumulate(cycle(self.strides), mul, initial=1)

    def fields(self, jumps: Iterable[int]) -> Iterator[int]:
        """r_0 = 1, r_1, r_2…"""
        return accumulate(((self.kernel_size - 1) * jump for jump in jumps), initial=1)

    def field(self, jumps: Iterable[int]) -> int:
        return next(islice(self.fields(jumps), self.query_layer, None))

    def depth(self, jumps: Iterable[int]) -> int:
        return next(i for i, field in enumerate(self.fields(jumps)) if field >= self.image_size)

    def layers(self, first: int, last: int) -> list[Layer]:
        """The rows of a table; a long one loses its middle."""
        fields = islice(self.fields(self.jumps()), 1, last + 1)
        rows = [
            Layer(number, stride, jump, (self.kernel_size - 1) * jump, field)
            for number, field, stride, jump in zip(
                count(1), fields, cycle(self.strides), self.jumps()
            )
            if number >= first
        ]
        return rows if len(rows) <= LONGEST_TABLE else rows[:8] + rows[-2:]

    def mistaken_jumps(self) -> dict[str, Iterator[int]]:
        return {
            "own_stride": islice(self.jumps(), 1, None),
            "added_strides": chain([1], accumulate(cycle(self.strides))),
            "last_stride_only": chain([1], cycle(self.strides)),
        }

    def solve(self) -> Solution:
        k, size = self.kernel_size, self.image_size
        plain, strided = self.depth(repeat(1)), self.depth(self.jumps())
        field = self.field(self.jumps())
        bound = Fraction(size - 1, k - 1) if plain else Fraction(0)
        fields = list(islice(self.fields(self.jumps()), strided + 1))
        return Solution(
            values={
                "layers_stride_1": plain,
                "receptive_field": field,
                "layers_strided": strided,
                "bound": bound,
                "rows": self.layers(1, self.query_layer),
                "further_rows": self.layers(self.query_layer + 1, strided),
                "last_fields": fields[-2:],
                "spread": math.sqrt(plain * (k**2 - 1) / 12),
            },
            answers={
                "layers_stride_1": Number(
                    plain,
                    mistakes={
                        "rounded_down": math.floor(bound),
                        "first_layer_idle": plain + 1,
                        "whole_kernel": math.ceil(Fraction(size - 1, k)),
                        "one_side": math.ceil(2 * bound),
                    },
                ),
                "receptive_field": Number(
                    field,
                    mistakes={
                        **{name: self.field(j) for name, j in self.mistaken_jumps().items()},
                        "from_zero": field - 1,
                        "no_strides": self.field(repeat(1)),
                        "whole_kernel": 1 + k * sum(islice(self.jumps(), self.query_layer)),
                    },
                ),
                "layers_strided": Number(
                    strided,
                    follows=self._depth_from_field(field),
                    mistakes={
                        **{name: self.depth(j) for name, j in self.mistaken_jumps().items()},
                        "stopped_short": strided - 1 if strided else None,
                        "counted_input": strided + 1,
                    },
                ),
            },
            figures={"growth": self._growth_figure(fields)},
        )

    def _depth_from_field(self, field: int) -> str | None:
        """Counts the layers that fall short, if each field is off by as much as the one asked."""
        needed = (self.image_size + field - other for other in self.fields(self.jumps()))
        levels = list(islice(takewhile(lambda level: level > 0, needed), LONGEST_CARRY))
        if len(levels) == LONGEST_CARRY:
            return None
        return " + ".join(f"Min(1, Max(0, {level} - receptive_field))" for level in levels)

    def _growth_figure(self, fields: Sequence[int]) -> Figure:
        depth = len(fields) - 1
        shown = sorted({*range(0, depth, depth // LONGEST_TABLE + 1), depth})
        plain = [(i, 1 + i * (self.kernel_size - 1)) for i in shown]
        return Figure(
            [
                Line([(i, fields[i]) for i in shown], "strided", marker="dot"),
                Line(plain, "plain", marker="ring"),
                Line([(0, self.image_size), (depth, self.image_size)], "image"),
                Note(depth, fields[-1], fields[-1], side="above", bold=True),
                Note(*plain[-1], plain[-1][1], side="above"),
            ],
            x=Axis("layer", 0, depth),
            y=Axis("field", low=0),
            height=150,
        )

    @classmethod
    def identities(cls) -> Mapping[str, tuple[object, object]]:
        from sympy import summation, symbols

        i, k, depth = symbols("i k L", integer=True, positive=True)
        return {
            "stride 1": (1 + summation(k - 1, (i, 1, depth)), 1 + depth * (k - 1)),
            "variance of a flat kernel": (
                summation((i - (k + 1) / 2) ** 2, (i, 1, k)) / k,
                (k**2 - 1) / 12,
            ),
        }
