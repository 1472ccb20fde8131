"""Exercise 6 against brute force in exact fractions."""

from fractions import Fraction
from itertools import pairwise

import pytest

from tests.support import show

CASES = [(m, k) for m, deepest in ((2, 9), (3, 7), (4, 6), (5, 3)) for k in range(1, deepest + 1)]


@pytest.mark.parametrize(("pieces", "depth"), CASES)
def test_break_points(pieces, depth):
    shown = show("depth-versus-width", pieces=pieces, depth=depth)
    terms = [(c, Fraction(knot).limit_denominator(10)) for c, knot in shown["values"]["terms"]]
    size = 3 * pieces**depth
    heights = [Fraction(step, size) for step in range(size + 1)]
    for _ in range(depth):
        heights = [sum(c * max(x - knot, 0) for c, knot in terms) for x in heights]
    rises = [later - earlier for earlier, later in pairwise(heights)]
    key = next(a["value"] for a in shown["answers"] if a["id"] == "break_points")
    assert key == sum(earlier != later for earlier, later in pairwise(rises))
