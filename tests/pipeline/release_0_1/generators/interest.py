from fractions import Fraction

from baitap import Generator, Number, Rng, Solution, require
from baitap.limits import MAX_EXPONENT
from baitap.numbers import Precision, exact


class Interest(Generator):
    deposit: int
    rate: Fraction
    years: int

    @classmethod
    def draw(cls, rng: Rng) -> "Interest":
        years = rng.integer(3, 12)
        require(years < MAX_EXPONENT)
        rate = rng.decimal(0.04, 0.09, 0.005)
        return cls(deposit=rng.integer(100, 900, 10), rate=rate, years=years)

    def solve(self) -> Solution:
        total = self.deposit * (exact(1) + self.rate) ** self.years
        simple = self.deposit * (1 + self.rate * self.years)
        return Solution(
            values={"rounded": Precision(decimals=1).round(total)},
            answers={"total": Number(total, decimals=1, mistakes={"simple": simple})},
        )
