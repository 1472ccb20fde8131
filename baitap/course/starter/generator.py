from fractions import Fraction
from typing import Self

from pydantic import PositiveInt

from baitap import Generator, Number, Rng, Solution, require


class MeanSpeed(Generator):
    kilometres: PositiveInt
    minutes: PositiveInt

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        kilometres, minutes = rng.integer(10, 250), rng.integer(15, 200)
        require(minutes % 60 and 25 <= 60 * kilometres / minutes <= 110)
        return cls(kilometres=kilometres, minutes=minutes)

    def solve(self) -> Solution:
        hours = Fraction(self.minutes, 60)
        speed = Number(
            self.kilometres / hours,
            decimals=1,
            mistakes={
                "per_minute": Fraction(self.kilometres, self.minutes),
                "hundred_minutes": Fraction(100 * self.kilometres, self.minutes),
                "multiplied": self.kilometres * hours,
            },
        )
        return Solution(values={"hours": hours}, answers={"speed": speed})
