"""Exercise 1: the parameters of a decoder, from its configuration."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from baitap import Generator, Rng, Solution, require

from .decoder import Biases, Decoder, equal_cost_width, invent_decoder, round_up
from .parameter_answers import answers_for
from .published import MODELS

Size = Annotated[int, Field(gt=0, le=10**9)]

_COUNTS = (
    *("d_head", "d_kv", "n_ffn_matrices", "params_per_norm", "token_table"),
    *("block_attention_matrices", "block_attention_biases"),
    *("block_ffn_matrices", "block_ffn_biases"),
    *("attention_params", "ffn_params", "norm_params", "table_params", "total_params"),
)


class ParameterCount(Generator):
    n_layers: Size
    d_model: Size
    d_ff: Size
    vocab_size: Size
    n_heads: Size
    n_kv_heads: Size
    tied_embeddings: bool
    gated_ffn: bool = True
    layer_norm: bool = False
    biases: Biases = "none"
    learned_positions: int = Field(default=0, ge=0, le=10**9)  # 0 stands for RoPE
    d_ff_multiple: Size = 256

    @model_validator(mode="after")
    def _heads_divide(self) -> Self:
        if self.d_model % self.n_heads:
            raise ValueError("n_heads must divide d_model")
        if self.n_heads % self.n_kv_heads:
            raise ValueError("n_kv_heads must divide n_heads")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        inputs = cls(**_configuration(rng.pick(MODELS))) if rng.chance(0.15) else cls._invent(rng)
        require(inputs.shape.total_params < 10**10)  # a pocket calculator shows ten digits
        return inputs

    @classmethod
    def _invent(cls, rng: Rng) -> Self:
        shape = replace(invent_decoder(rng, 768, 5632), tied_embeddings=rng.chance(0.4))
        if rng.chance(0.2):
            return cls(**_configuration(_like_gpt_2(shape, rng)))
        if rng.chance(0.75):
            groups = [n for n in (1, 2, 4, 6, 8) if shape.n_heads % n == 0 and n < shape.n_heads]
            biases: Biases = "qkv" if rng.chance(0.3) else "none"
            shape = replace(shape, n_kv_heads=rng.pick(groups, groups), biases=biases)
        if rng.chance(0.3):
            wider = round_up(rng.pick([Fraction(n, 4) for n in range(12, 16)]) * shape.d_model, 256)
            require(wider != shape.d_ff)
            return cls(**_configuration(replace(shape, d_ff=wider)))
        multiple, width = rng.pick([64, 128, 256, 512]), equal_cost_width(shape.d_model)
        require(width % multiple and 8 * multiple < width)
        shape = replace(shape, d_ff=round_up(width, multiple))
        return cls(**_configuration(shape), d_ff_multiple=multiple)

    @property
    def shape(self) -> Decoder:
        return Decoder(**self.model_dump(exclude={"d_ff_multiple"}))

    @property
    def rounded_d_ff(self) -> int:
        return round_up(equal_cost_width(self.d_model), self.d_ff_multiple)

    @property
    def follows_rule(self) -> bool:
        """Whether d_ff is 8d/3 rounded up. In a tiny model that can be 4d or more by accident."""
        return self.gated_ffn and self.d_ff == self.rounded_d_ff < 4 * self.d_model

    def form(self) -> Hashable:
        return self.biases, self.n_kv_heads < self.n_heads, self.follows_rule

    @classmethod
    def identities(cls) -> Mapping[str, tuple[object, object]]:
        import sympy

        d = sympy.Symbol("d", positive=True)
        return {
            "equal cost": (3 * d * (8 * d / 3), 2 * d * 4 * d),
            "FFN share of an original block": (8 * d**2 / (12 * d**2), sympy.Rational(2, 3)),
        }

    def solve(self) -> Solution:
        shape, width = self.shape, equal_cost_width(self.d_model)
        counts = (shape.attention_params, shape.ffn_params, shape.norm_params, shape.table_params)
        real = next((m for m in MODELS if vars(shape).items() <= vars(m).items()), None)
        return Solution(
            values={
                **{name: getattr(shape, name) for name in _COUNTS},
                "model": real.name if real else "",
                "reported_params": real.reported_params if real else 0,
                "shares": [Fraction(count, shape.total_params) for count in counts],
                "equal_cost_multiples": width / self.d_ff_multiple,
                "d_ff_multiples": self.rounded_d_ff // self.d_ff_multiple,
                "rounded_d_ff": self.rounded_d_ff,
                "follows_rule": self.follows_rule,
                "gated_d_ff": Fraction(2 * self.d_ff, 3),
                "cost_over_original": Fraction(shape.block_ffn_matrices, 8 * self.d_model**2),
                "ffn_share_of_block": Fraction(
                    shape.n_layers * shape.block_ffn_matrices, shape.matrix_params
                ),
            },
            answers=answers_for(shape),
        )


def _configuration(shape: Decoder) -> dict[str, Any]:
    inputs = ParameterCount.model_fields
    return {name: value for name, value in vars(shape).items() if name in inputs}


def _like_gpt_2(shape: Decoder, rng: Rng) -> Decoder:
    return replace(
        shape,
        d_ff=rng.pick([3, 4, 5], weights=[1, 2, 1]) * shape.d_model,
        gated_ffn=False,
        layer_norm=True,
        biases="all",
        learned_positions=rng.pick([512, 1024, 2048, 4096]),
    )
