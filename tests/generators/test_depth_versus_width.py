from fractions import Fraction

import numpy as np
import pytest

from baitap import Number
from tests.support import fresh, run, show

ID = "depth-versus-width"


def network(terms, depth, x):
    """The deep ReLU network that the statement prints."""
    for _ in range(depth):
        x = sum(c * max(x - knot, 0) for c, knot in terms)
    return x


def counted_break_points(terms, depth):
    """Non-zero second differences, on a grid of whole numbers finer than the pieces."""
    size = 2 * len(terms) ** depth
    y = np.arange(size + 1)
    for _ in range(depth):
        y = sum(c * np.maximum(y - int(knot * size), 0) for c, knot in terms)
    assert (y.min(), y.max()) == (0, size)
    return np.count_nonzero(np.diff(y, 2))


def test_answers_equal_those_of_the_network():
    for variant in fresh(ID, 40):
        i, terms = variant.inputs, variant.solution.values["terms"]
        answers = variant.solution.answers.items()
        key = {name: a.key.value for name, a in answers if isinstance(a, Number)}
        step = Fraction(1, 10**12)
        assert key["value"] == network(terms, i.depth, i.point)
        assert key["slope"] == (network(terms, i.depth, i.point + step) - key["value"]) / step
        assert key["break_points"] + 1 == (counted_break_points(terms, 1) + 1) ** i.counted_depth
        assert key["break_points"] < 10**10
        assert key["deep_units"] == len(terms) * i.counted_depth
        shallow = i.model_copy(update={"counted_depth": None}).solve().answers["break_points"]
        assert shallow.key.value == counted_break_points(terms, i.depth)
        if i.unit_budget < 10_000:
            fewer, enough = (
                counted_break_points(terms, int(key["depth_needed"]) - less) for less in (1, 0)
            )
            assert fewer <= i.unit_budget < enough


def test_the_formula_counts_the_pieces_of_the_network():
    for variant in fresh(ID, 10):
        pieces = counted_break_points(variant.solution.values["terms"], 1) + 1
        formula = variant.solution.answers["piece_formula"].answer
        assert formula.grade(f"{pieces} * {pieces}^(n - 1)").share == 1
        assert formula.grade(f"n^{pieces}").share == 0


@pytest.mark.parametrize(("budget", "depth"), [(1, 2), (126, 7), (127, 8), (128, 8)])
def test_the_budget_must_be_exceeded(budget, depth):
    answers = show(ID, unit_budget=budget)["answers"]
    assert next(a["value"] for a in answers if a["id"] == "depth_needed") == depth


def test_a_break_point_has_no_slope():
    assert "break point" in run("show", ID, "--set", "point=0.125", status=2).output


def test_the_counts_may_have_a_depth_of_their_own():
    shown = show(ID, "--lang=en", depth=3, counted_depth=10)
    keys = {answer["id"]: answer.get("value") for answer in shown["answers"]}
    assert (abs(keys["slope"]), keys["break_points"], keys["deep_units"]) == (8, 1023, 20)
    assert "break points does $g_{10}$" in shown["statement"]
