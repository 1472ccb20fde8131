"""Exercise 8: the KV cache under multi-head and grouped-query attention."""

from fractions import Fraction
from math import ceil, floor
from typing import Self

from pydantic import model_validator

from baitap import Generator, Number, Rng, Solution, require

from .amounts import Amount, Count
from .published import MODELS

GIB, MIB, GB = 2**30, 2**20, 10**9


class KvCache(Generator):
    n_params: Count
    n_layers: Count
    d_head: Count
    n_heads: Count
    n_kv_heads: Count
    context_length: Count
    batch_size: Count
    large_batch_size: Count
    bytes_per_value: Amount
    free_gb: Count = 100  # what the weights leave for the cache

    @model_validator(mode="after")
    def _heads_form_groups(self) -> Self:
        if self.n_heads % self.n_kv_heads:
            raise ValueError("n_kv_heads must divide n_heads")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        context = rng.pick([2048, 4096, 8192, 16384, 32768])
        if rng.chance(0.25):
            real = rng.pick(MODELS)
            billions, layers, d_head = int(real.nominal_billions), real.n_layers, real.d_head
            heads, kv_heads = real.n_heads, real.n_kv_heads
            context = min(context, real.max_context)
        else:
            d_head, heads = rng.pick([64, 128]), rng.integer(24, 96, 8)
            layers, kv_heads = rng.integer(24, 96, 2), rng.pick([2, 4, 8])
            require(60 <= d_head * heads / layers <= 160)  # the proportions of real models
            billions = round(12 * layers * (d_head * heads) ** 2 / GB)
        require(heads >= 3 * kv_heads and heads != kv_heads**2 and billions >= 2)
        batch = rng.pick([3, 4, 6, 8, 12, 16, 24])
        inputs = cls(
            n_params=billions * GB,
            n_layers=layers,
            d_head=d_head,
            n_heads=heads,
            n_kv_heads=kv_heads,
            context_length=context,
            batch_size=batch,
            large_batch_size=batch * rng.pick([4, 6, 8]),
            bytes_per_value=Fraction(rng.pick([1, 2, 4], weights=[1, 4, 1])),
            free_gb=rng.integer(20, 120, 5),
        )
        require(2 <= inputs.cache_bytes(kv_heads, batch) / GIB <= 60)
        room = inputs.room_for(kv_heads)
        require(batch < room < 200 and 0.15 <= room % 1 <= 0.85)
        return inputs

    def cache_bytes(self, heads: int, batch: int) -> Fraction:
        """A key and a value for each layer, head, token and sequence."""
        values = 2 * self.n_layers * heads * self.d_head * self.context_length * batch
        return values * self.bytes_per_value

    def room_for(self, heads: int) -> Fraction:
        """How many sequences the free memory holds, before rounding down."""
        return self.free_gb * GB / self.cache_bytes(heads, 1)

    def solve(self) -> Solution:
        mha = self.cache_bytes(self.n_heads, self.batch_size)
        gqa = self.cache_bytes(self.n_kv_heads, self.batch_size)
        large = self.cache_bytes(self.n_heads, self.large_batch_size)
        weights = self.n_params * self.bytes_per_value
        tokens = self.context_length * self.batch_size
        return Solution(
            values={
                "model": self._published_name(),
                "mha_bytes": mha,
                "gqa_bytes": gqa,
                "group_size": self.n_heads // self.n_kv_heads,
                "mha_mib_per_token": mha / tokens / MIB,
                "gqa_mib_per_token": gqa / tokens / MIB,
                "mha_gb": mha / GB,
                "weights_gb": weights / GB,
                "mha_over_weights": mha / weights,
                "large_gib": large / GIB,
                "large_gb": large / GB,
                "sequence_bytes": gqa / self.batch_size,
                "gqa_room": self.room_for(self.n_kv_heads),
            },
            answers={
                "mha_gib": Number(
                    mha / GIB,
                    digits=4,
                    relative=0.005,
                    mistakes={
                        "keys_only": mha / 2 / GIB,
                        "one_sequence": mha / self.batch_size / GIB,
                        "decimal_gb": mha / GB,
                        "one_layer": mha / self.n_layers / GIB,
                        "bits": 8 * mha / GIB,
                    },
                ),
                "gqa_gib": Number(
                    gqa / GIB,
                    digits=4,
                    relative=0.005,
                    follows="mha_gib / group_size",
                    mistakes={
                        "query_heads": mha / GIB,
                        "divided_by_kv_heads": mha / self.n_kv_heads / GIB,
                        "keys_only": gqa / 2 / GIB,
                        "decimal_gb": gqa / GB,
                        "one_sequence": gqa / self.batch_size / GIB,
                    },
                ),
                "cache_over_weights": Number(
                    large / weights,
                    digits=3,
                    relative=0.01,
                    follows="mha_gib * 2**30 * large_batch_size"
                    " / (batch_size * n_params * bytes_per_value)",
                    mistakes={
                        "mixed_units": large / GIB / (weights / GB),
                        "mixed_units_reversed": large / GB / (weights / GIB),
                        "both_batches": large * self.batch_size / weights,
                        "old_batch": mha / weights,
                        "inverted": weights / large,
                        "parameters_as_bytes": large / self.n_params,
                    },
                ),
                "sequences": self._sequences_answer(),
            },
        )

    def _sequences_answer(self) -> Number:
        room = self.room_for(self.n_kv_heads)
        return Number(
            floor(room),
            follows="floor(free_gb * 10**9 * batch_size / (gqa_gib * 2**30))",
            mistakes={
                "rounded_up": ceil(room),
                "query_heads": floor(self.room_for(self.n_heads)),
                "keys_only": floor(2 * room),
                "binary_gb": floor(room * GIB / GB),
                "batches": floor(room / self.batch_size),
            },
        )

    def _published_name(self) -> str:
        shape = (self.n_params, self.n_layers, self.d_head, self.n_heads, self.n_kv_heads)
        names = (
            m.name
            for m in MODELS
            if shape == (m.nominal_billions * GB, m.n_layers, m.d_head, m.n_heads, m.n_kv_heads)
            and self.context_length <= m.max_context
        )
        return next(names, "")
