from fractions import Fraction
from math import exp, log

import numpy as np
import pytest

from tests.support import fresh, run, show

ID = "attention-scaling"


def keys(variant):
    answers = variant.solution.answers.items()
    return {name: float(a.key.value) for name, a in answers if hasattr(a, "key")}


def answer(shown, name):
    return next(a for a in shown["answers"] if a["id"] == name)


def test_variances_equal_those_of_sampled_vectors():
    """The components are uniform: the result must not rest on their being normal."""
    rng = np.random.default_rng(3)
    for variant in fresh(ID, 12):
        i, key = variant.inputs, keys(variant)
        q, k = (
            rng.uniform(-1, 1, (6000, i.d_k)) * (3 * float(variance)) ** 0.5
            for variance in (i.query_variance, i.key_variance)
        )
        dots = (q * k).sum(axis=1)
        assert key["dot_variance"] == pytest.approx(dots.var(), rel=0.07)
        assert (dots / key["unit_divisor"]).var() == pytest.approx(1, rel=0.07)
        scaled = dots / i.d_k ** float(i.exponent)
        assert key["scaled_variance"] == pytest.approx(scaled.var(), rel=0.07)


@pytest.mark.parametrize(
    ("exponent", "entry", "share"),
    [
        ("1/4", "sqrt(d_k) (sigma_q sigma_k)^2", 1),
        ("1/3", "cbrt(d_k) sigma_q^2 sigma_k^2", 1),
        ("1/2", "σ_q²·σ_k²·d_k/d_k", 1),
        ("1/2", "sigma_q sigma_k", 0),
        ("1", "sigma_q^2 sigma_k^2", 0),
    ],
)
def test_the_general_formula(exponent, entry, share):
    inputs = fresh(ID, 1)[0].inputs.model_copy(update={"exponent": Fraction(exponent)})
    assert inputs.solve().answers["variance_formula"].answer.grade(entry).share == share


def first_weight(scores):
    return exp(scores[0]) / sum(map(exp, scores))


def test_derivatives_and_ratio_equal_finite_differences():
    step = 1e-6
    for variant in fresh(ID, 30):
        scores, key = np.array([log(p) for p in variant.inputs.weights]), keys(variant)
        for name, nudge in zip(("own", "cross"), step * np.eye(len(scores)), strict=False):
            rise = first_weight(scores + nudge) - first_weight(scores - nudge)
            assert key[f"{name}_derivative"] == pytest.approx(rise / (2 * step), rel=1e-5)
        share = first_weight([1 + variant.inputs.score_gap, 1])
        assert key["weight_ratio"] == pytest.approx(share / (1 - share))


def test_regime_is_where_the_variance_goes_at_a_huge_width():
    seen = set()
    for variant in fresh(ID, 30):
        width = 1e30
        variance = width / (width ** float(variant.inputs.exponent)) ** 2
        expected = (
            "saturated" if variance > 1e3 else "stable" if variance > 1e-3 else "near_uniform"
        )
        assert variant.solution.answers["regime"].right == (expected,)
        seen.add(expected)
    assert len(seen) == 3


def test_inputs_that_are_never_drawn():
    shown = show(ID, d_k=1, query_variance=0.3, exponent=0, weights=[0.5, 0.5])
    assert answer(shown, "dot_variance")["value"] == 0.3
    assert answer(shown, "scaled_variance")["value"] == pytest.approx(0.3)
    assert answer(shown, "cross_derivative")["value"] == -0.25
    assert "add up to 1" in run("show", ID, "--set", "weights=[0.5,0.4]", status=2).output
