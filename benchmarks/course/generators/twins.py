"""The same draws and arithmetic as the R/exams exercises in benchmarks/rexams/."""

from fractions import Fraction
from typing import Self

from baitap import Generator, Number, Rng, Solution


class Cache(Generator):
    layers: int
    heads: int
    kv_heads: int
    width: int
    length: int
    batch: int

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        return cls(
            layers=rng.integer(12, 96, 2),
            heads=rng.pick([32, 48, 64, 96]),
            kv_heads=rng.pick([2, 4, 8]),
            width=rng.pick([64, 128]),
            length=rng.pick([2048, 4096, 8192, 16384]),
            batch=rng.integer(1, 64),
        )

    def solve(self) -> Solution:
        token_bytes = 2 * self.layers * self.kv_heads * self.width * 2
        tokens, group = self.batch * self.length, self.heads // self.kv_heads
        total = Fraction(token_bytes * tokens, 2**30)
        return Solution(
            values={"token_bytes": token_bytes, "tokens": tokens, "group": group},
            answers={
                "per_token": Number(token_bytes // 2**10),
                "total": Number(total, decimals=3),
                "full": Number(total * group, decimals=3, tolerance=0.01),
            },
        )


class Overlap(Generator):
    a: tuple[int, int, int, int]
    b: tuple[int, int, int, int]

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        x, y = rng.integer(0, 9), rng.integer(0, 9)
        u, v = x + rng.integer(1, 3), y + rng.integer(1, 3)
        return cls(
            a=(x, y, x + rng.integer(4, 9), y + rng.integer(4, 9)),
            b=(u, v, u + rng.integer(4, 9), v + rng.integer(4, 9)),
        )

    def solve(self) -> Solution:
        a, b = self.a, self.b
        w, h = min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])
        area_a, area_b = ((box[2] - box[0]) * (box[3] - box[1]) for box in (a, b))
        common, both = Fraction(w * h), area_a + area_b
        mistakes = {"sum": common / both, "dice": 2 * common / both, "first": common / area_a}
        iou = Number(common / (both - common), decimals=3, mistakes=mistakes, options=4)
        return Solution({"w": w, "h": h, "area_a": area_a, "area_b": area_b}, {"iou": iou})
