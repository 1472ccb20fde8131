"""Gradients through time against PyTorch's automatic differentiation."""

import pytest
import torch

from tests.support import fresh

each_variant = pytest.mark.parametrize(
    "variant", fresh("recurrent-gradients", 50), ids=lambda variant: variant.id
)


def state():
    return torch.ones(1, 1, dtype=torch.float64, requires_grad=True)


def zeroed(cell):
    for parameter in cell.parameters():
        parameter.requires_grad_(False).zero_()
    return cell


@each_variant
def test_linear_rnn(variant):
    expected = variant.solution.values["rnn_gradients"]
    for radius, ours in zip(variant.inputs.spectral_radii, expected, strict=True):
        # On a positive state, ReLU is linear.
        cell = zeroed(torch.nn.RNNCell(1, 1, nonlinearity="relu", dtype=torch.float64))
        cell.weight_hh.fill_(float(radius))
        hidden = first = state()
        for _ in range(variant.inputs.steps):
            hidden = cell(state(), hidden)
        hidden.backward()
        assert first.grad.item() == pytest.approx(float(ours), rel=1e-9, abs=0)


@each_variant
def test_lstm_cell(variant):
    expected = variant.solution.values["cell_gradients"]
    for bias, ours in zip(variant.inputs.forget_biases, expected, strict=True):
        cell = zeroed(torch.nn.LSTMCell(1, 1, dtype=torch.float64))
        cell.bias_ih[1] = float(bias)  # the gates are: input, forget, cell, output
        memory = first = state()
        hidden = state()
        for _ in range(variant.inputs.steps):
            hidden, memory = cell(state(), (hidden, memory))
        memory.backward()
        assert first.grad.item() == pytest.approx(float(ours), rel=1e-9, abs=0)
