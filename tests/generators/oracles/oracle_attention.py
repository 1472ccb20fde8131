"""Exercises 3 and 10 against Monte Carlo in numpy, with fresh keys for every query."""

import re
from math import log

import numpy as np
import pytest

from tests.support import fresh, show


@pytest.mark.parametrize("variant", fresh("attention-scaling", 50), ids=lambda v: v.id)
def test_variances(variant):
    i, answers = variant.inputs, variant.solution.answers
    rng = np.random.default_rng(variant.number)
    q, k = (
        rng.standard_normal((20_000, i.d_k), dtype=np.float32) * float(variance) ** 0.5
        for variance in (i.query_variance, i.key_variance)
    )
    dots = (q * k).sum(axis=1)
    for name, scores in (("dot", dots), ("scaled", dots / i.d_k ** float(i.exponent))):
        key = float(answers[f"{name}_variance"].key.value)
        assert key == pytest.approx(scores.var(), rel=0.05)


@pytest.mark.parametrize("power", [1, 2, 3])
@pytest.mark.parametrize("exponent", [0, 0.5, 1])
def test_the_program_in_the_solution_reproduces_its_table(power, exponent, capsys):
    """The program draws whole vectors, where the generator draws the scores directly."""
    shown = show("attention-normaliser", power=power, exponent=exponent, n_keys=32)
    exec(re.search(r"```python\n(.*?)```", shown["solution"], re.DOTALL)[1], {})
    widths, softmax, relu = np.loadtxt(capsys.readouterr().out.splitlines()).T
    values = shown["values"]
    assert values["widths"] == list(widths)
    assert values["curves"]["softmax"] == pytest.approx(softmax, abs=0.15)
    assert values["curves"]["relu"] == pytest.approx(relu, abs=0.08)
    assert relu.max() < log(32) - 0.5
