"""A small parametric question that tests bend."""

from textwrap import dedent

GENERATOR = """\
from fractions import Fraction

from baitap import Choice, Generator, Number, Solution, require


class Sum(Generator):
    a: int
    b: int

    @classmethod
    def draw(cls, rng):
        a, b = {draw}
        return cls(a=a, b=b)

    def solve(self):
        a, b = self.a, self.b
        return Solution(values={values}, answers={answers})
"""
TEXT = """\
What is << a >> plus << b >>?

- [?] total: Sum [kg]
  - product: You multiplied.
  - difference: You subtracted.
  - doubled: You doubled it.
"""
STATIC = """\
# en: Capital

What is the capital of Vietnam?

- [x] Hanoi
- [ ] Hue
  > That was the capital until 1945.
- [ ] Da Nang

## Solution

It is Hanoi.
"""


def sum_question(
    draw="rng.integer(3, 500), rng.integer(3, 500)",
    answer='Number(a + b, mistakes={"product": a * b, "difference": a - b})',
    answers=None,
    values='{"total": a + b}',
    text=TEXT,
    front="",
    languages=("en",),
):
    answers = answers or f'{{"total": {answer}}}'
    sections = "".join(f"# {code}: Sum\n\n{dedent(text)}\n" for code in languages)
    return {
        "sums.py": GENERATOR.format(draw=draw, values=values, answers=answers),
        "sum.md": f"---\ngenerator: sums.Sum\n{front}---\n{sections}",
    }
