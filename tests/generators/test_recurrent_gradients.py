from fractions import Fraction
from math import exp

import numpy as np
import pytest

from tests.support import fresh, run, show


def sigmoid(bias):
    return 1 / (1 + exp(-bias))


def key(variant, name):
    return variant.solution.answers[name].key


def test_the_rnn_gradient_equals_backpropagation_through_a_scaled_rotation():
    rotation, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(4, 4)))
    for variant in fresh("recurrent-gradients", 50):
        for number, radius in enumerate(variant.inputs.spectral_radii, 1):
            gradient = np.eye(4)[0]
            for _ in range(variant.inputs.steps):
                gradient = float(radius) * rotation.T @ gradient
            size = np.linalg.norm(gradient)
            assert float(key(variant, f"rnn_{number}").value) / size == pytest.approx(1)
            assert not 0.1 < size < 10


def test_the_cell_gradient_and_time_scale_equal_those_of_a_decaying_cell():
    for variant in fresh("recurrent-gradients", 50):
        for number, bias in enumerate(variant.inputs.forget_biases, 1):
            content = np.cumprod([1, *[sigmoid(bias)] * 10_000])
            left = content[variant.inputs.steps]
            assert float(key(variant, f"cell_{number}").value) / left == pytest.approx(1)
            assert float(key(variant, f"scale_{number}").value) == pytest.approx(content.sum())
        gate = sigmoid(key(variant, "target_bias").value)
        assert 1 / (1 - gate) == pytest.approx(variant.inputs.target_time_scale)


def test_a_student_who_keeps_five_digits_of_the_gate_is_right():
    for variant in fresh("recurrent-gradients", 200):
        for number, bias in enumerate(variant.inputs.forget_biases, 1):
            gate = round(sigmoid(bias), 5)
            for name, value in (("cell", gate**variant.inputs.steps), ("scale", 1 / (1 - gate))):
                assert key(variant, f"{name}_{number}").accepts(Fraction(f"{value:.2e}"))
        gate = round(1 - 1 / variant.inputs.target_time_scale, 5)
        assert key(variant, "target_bias").accepts(Fraction(f"{np.log(gate / (1 - gate)):.3f}"))


def test_lists_of_any_length_and_edge_values():
    shown = show("recurrent-gradients", steps=2, spectral_radii=[0, 1, 1.1], forget_biases=[0])
    assert shown["values"]["rnn_gradients"] == [0, 1, 1.21]
    assert shown["values"]["cell_gradients"] == [0.25]
    assert shown["values"]["time_scales"] == [2]


def test_extreme_biases_keep_their_precision():
    values = show("recurrent-gradients", steps=3, forget_biases=[-50, 50])["values"]
    assert values["cell_gradients"] == pytest.approx([exp(-150), 1], rel=1e-9, abs=0)
    assert values["time_scales"] == pytest.approx([1, exp(50)])


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ("steps=9000", "fewer steps"),
        ("spectral_radii=[-0.5]", "spectral_radii"),
        ("forget_biases=[]", "forget_biases"),
    ],
)
def test_inputs_without_an_answer_are_refused(setting, reason):
    assert reason in run("show", "recurrent-gradients", "--set", setting, status=2).output
