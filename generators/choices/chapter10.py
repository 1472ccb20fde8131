"""Improvements to the Transformer."""

from fractions import Fraction
from typing import Self

from pydantic import Field, PositiveInt, model_validator

from baitap import Choice, Generator, Number, Rng, Solution, require

from ..decoder import equal_cost_width, round_up
from .rounding import without_tie


class RotaryPositions(Generator):
    query_at: PositiveInt
    key_at: int = Field(ge=2)
    shift: PositiveInt

    @model_validator(mode="after")
    def _query_comes_later(self) -> Self:
        if self.query_at <= self.key_at:
            raise ValueError("query_at must be greater than key_at")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        key_at = rng.integer(20, 45)
        return cls(query_at=key_at + rng.integer(3, 15), key_at=key_at, shift=rng.integer(4, 39))

    def solve(self) -> Solution:
        m, n, shift = self.query_at, self.key_at, self.shift
        # Each wrong pair has numbers of its own, so that none points to the key.
        values = {
            "offset": m - n,
            "same_offset": (m + shift, n + shift),
            "mirrored": (n + shift // 2, m + shift // 2),
            "same_sum": (m + n // 2, n - n // 2),
            "same_ratio": (2 * m, 2 * n),
        }
        return Solution(values, {"pair": Choice("same_offset")})


class GroupedQueryAttention(Generator):
    n_heads: PositiveInt
    n_kv_heads: PositiveInt
    cache_gib: PositiveInt

    @model_validator(mode="after")
    def _heads_form_groups(self) -> Self:
        if self.n_heads % self.n_kv_heads:
            raise ValueError("n_kv_heads must divide n_heads")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        n_heads, n_kv_heads = rng.integer(16, 96, 8), rng.pick([4, 8])
        require(n_heads >= 3 * n_kv_heads)
        return without_tie(
            cls(n_heads=n_heads, n_kv_heads=n_kv_heads, cache_gib=rng.integer(12, 96))
        )

    def solve(self) -> Solution:
        before, group = Fraction(self.cache_gib), self.n_heads // self.n_kv_heads
        after = before / group
        cache = Number(
            after,
            decimals=2,
            options=4,
            mistakes={
                "unchanged": before,
                "keys_only": (before + after) / 2,
                "saving": before - after,
                "by_kv_heads": before / self.n_kv_heads,
                "one_head": before / self.n_heads,
                "twice": after / group,
                "halved": after / 2,
            },
        )
        return Solution({"group": group}, {"cache": cache})


class SwigluWidth(Generator):
    d_model: PositiveInt
    multiple: PositiveInt

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        d_model, multiple = rng.integer(768, 16384, 64), rng.pick([32, 64, 128, 256])
        require(equal_cost_width(d_model) % multiple)
        return cls(d_model=d_model, multiple=multiple)

    def solve(self) -> Solution:
        d, multiple = Fraction(self.d_model), self.multiple
        equal_cost = equal_cost_width(self.d_model)
        # Rounding down is not offered: of two neighbouring widths, the larger would be the key.
        width = Number(
            round_up(equal_cost, multiple),
            options=4,
            mistakes={
                "of_model_width": round_up(2 * d / 3, multiple),
                "halved": round_up(2 * d, multiple),
                "one_matrix": round_up(4 * d / 3, multiple),
                "unchanged": round_up(4 * d, multiple),
                "inverted": round_up(6 * d, multiple),
                "ratio_rounded": round_up(3 * d, multiple),
                "wider_design": round_up(7 * d / 2, multiple),
            },
        )
        return Solution({"equal_cost": equal_cost}, {"width": width})


class MixtureOfExperts(Generator):
    n_experts: PositiveInt
    n_chosen: PositiveInt
    shared_billions: Fraction = Field(ge=0)
    expert_billions: Fraction = Field(gt=0)

    @model_validator(mode="after")
    def _has_enough_experts(self) -> Self:
        if self.n_chosen > self.n_experts:
            raise ValueError("n_chosen must not exceed n_experts")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        n_experts, n_chosen = rng.pick([8, 16, 32, 64]), rng.pick([2, 3, 4, 6])
        require(n_experts >= 4 * n_chosen)
        return cls(
            n_experts=n_experts,
            n_chosen=n_chosen,
            shared_billions=rng.decimal(1.2, 6, 0.2),
            expert_billions=n_experts * rng.decimal(0.5, 6, 0.25),
        )

    def solve(self) -> Solution:
        shared, experts, k = self.shared_billions, self.expert_billions, self.n_chosen
        each = experts / self.n_experts
        active = Number(
            shared + k * each,
            decimals=2,
            options=4,
            mistakes={
                "no_shared": k * each,
                "one_expert": shared + each,
                "all_scaled": (shared + experts) * k / self.n_experts,
                "total": shared + experts,
                "shared_repeated": k * (shared + each),
                "by_chosen": shared + experts / k,
            },
        )
        return Solution({"total": shared + experts}, {"active": active})
