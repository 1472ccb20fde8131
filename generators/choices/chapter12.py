"""Transformer parameters, FLOPs and memory."""

from fractions import Fraction
from typing import Literal, Self

from pydantic import Field, PositiveInt

from baitap import Generator, Number, Rng, Solution, require

from ..decoder import BILLION, Decoder, invent_decoder
from ..training_memory import Recipe
from .rounding import without_tie

MILLION = 10**6


class _ClassicShape(Generator):
    """A decoder with ordinary multi-head attention and a two-matrix FFN of width 4d."""

    n_layers: PositiveInt
    d_model: PositiveInt
    vocab_size: PositiveInt

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        shape = invent_decoder(rng, 512, 3072)
        return without_tie(
            cls(n_layers=shape.n_layers, d_model=shape.d_model, vocab_size=shape.vocab_size)
        )

    def decoder(self) -> Decoder:
        d = self.d_model
        return Decoder(self.n_layers, d, 4 * d, 1, 1, self.vocab_size, gated_ffn=False)


class BlockParameters(_ClassicShape):
    def solve(self) -> Solution:
        decoder = self.decoder()
        unit = Fraction(self.n_layers * self.d_model**2, MILLION)
        millions = Number(
            Fraction(decoder.matrix_params, MILLION),
            decimals=1,
            options=4,
            mistakes={
                "attention_only": 4 * unit,
                "ffn_only": 8 * unit,
                "no_output": 11 * unit,
                "three_matrices": 16 * unit,
                "square_ffn": 36 * unit,
                "with_embedding": Fraction(decoder.matrix_params + decoder.token_table, MILLION),
            },
        )
        return Solution({"total": decoder.matrix_params}, {"millions": millions})


class EmbeddingShare(_ClassicShape):
    @classmethod
    def draw(cls, rng: Rng) -> Self:
        inputs = super().draw(rng)
        share = inputs.solve().answers["share"]
        # A small table is much the same share of the blocks as of the whole model.
        require(isinstance(share, Number) and not share.mistakes_on_key)
        return inputs

    def solve(self) -> Solution:
        decoder = self.decoder()
        table, blocks = Fraction(decoder.token_table), Fraction(decoder.matrix_params)

        def share_beside(rest: Fraction | int) -> Fraction:
            return 100 * table / (table + rest)

        share = Number(
            share_beside(blocks),
            decimals=1,
            options=4,
            mistakes={
                "over_blocks": 100 * table / blocks if table < blocks else None,
                "untied": share_beside(blocks / 2),
                "attention_only": share_beside(decoder.attention_params),
                "output_in_total": share_beside(blocks + table),
                "three_matrices": share_beside(blocks * 16 / 12),
                "square_ffn": share_beside(blocks * 36 / 12),
            },
        )
        return Solution({"table": table, "blocks": blocks}, {"share": share})


class BackwardPassCost(Generator):
    billions: Fraction = Field(gt=0)
    tokens: PositiveInt

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return without_tie(
            cls(billions=rng.decimal(1.5, 40, 0.5), tokens=rng.integer(2000, 32000, 2000))
        )

    def solve(self) -> Solution:
        uses = self.billions * BILLION * self.tokens
        flops = Number(
            4 * uses,
            digits=3,
            options=4,
            mistakes={
                "one_operation": uses,
                "like_forward": 2 * uses,
                "even_split": 3 * uses,
                "whole_step": 6 * uses,
                "counted_twice": 8 * uses,
                "twice_the_step": 12 * uses,
            },
        )
        return Solution(answers={"flops": flops})


class AttentionCrossover(Generator):
    n_layers: PositiveInt
    d_model: PositiveInt
    d_ff: PositiveInt

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        d_model, n_layers = rng.integer(512, 8192, 128), rng.integer(8, 80, 4)
        require(55 <= d_model / n_layers <= 140)
        return cls(n_layers=n_layers, d_model=d_model, d_ff=d_model * rng.pick([3, 4, 5, 6]))

    def solve(self) -> Solution:
        d, d_ff = self.d_model, self.d_ff
        crossover = 2 * d + d_ff
        length = Number(
            crossover,
            options=4,
            mistakes={
                "width": d,
                "no_ffn": 2 * d,
                "no_projections": d_ff,
                "one_product": 2 * crossover,
                "three_matrices": 2 * d + Fraction(3 * d_ff, 2),
                "one_layer": self.n_layers * crossover,
            },
        )
        return Solution(answers={"length": length})


class MixedPrecisionMemory(Generator):
    billions: Fraction = Field(gt=0)
    gradient_bytes: Literal[2, 4]

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return cls(billions=rng.decimal(1.1, 40, 0.1), gradient_bytes=2 if rng.chance(0.6) else 4)

    def solve(self) -> Solution:
        n, sizes = self.billions, Recipe(gradient=self.gradient_bytes)
        each = sizes.total
        memory = Number(
            each * n,
            decimals=1,
            options=4,
            mistakes={
                "weights_only": sizes.weight * n,
                "moments_only": 2 * sizes.moment * n,
                "four_short": (each - sizes.master) * n,
                "all_fp32": 5 * sizes.master * n,
                "both_precisions": 4 * (sizes.weight + sizes.master) * n,
                "other_gradient": Recipe(gradient=4 if sizes.gradient == 2 else 2).total * n,
                "gradient_twice": (each + sizes.master) * n,
            },
        )
        return Solution({"each": each}, {"memory": memory})
