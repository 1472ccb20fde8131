"""Exercise 4 against the input gradient of torch's convolutions."""

import pytest
import torch

from tests.support import fresh


def span(kernel, strides, depth):
    """How wide a stretch of the input the first output depends on."""
    signal = pixels = torch.ones(1, 1, 6000, dtype=torch.float64, requires_grad=True)
    weights = torch.full((1, 1, kernel), 0.5, dtype=torch.float64)
    for layer in range(depth):
        signal = torch.conv1d(signal, weights, stride=strides[layer % len(strides)])
    signal[0, 0, 0].backward()
    reached = pixels.grad.flatten().nonzero()
    return int(reached.max() - reached.min()) + 1


@pytest.mark.parametrize("variant", fresh("receptive-field", 100), ids=lambda v: v.id)
def test_fields_and_depths(variant):
    i, values = variant.inputs, variant.solution.values
    assert values["receptive_field"] == span(i.kernel_size, i.strides, i.query_layer)
    for strides, depth in (([1], values["layers_stride_1"]), (i.strides, values["layers_strided"])):
        narrow, wide = (span(i.kernel_size, strides, layers) for layers in (depth - 1, depth))
        assert narrow < i.image_size <= wide
