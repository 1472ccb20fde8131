import numpy as np
import pytest

from tests.support import fresh, run, show


def span(kernel, strides, depth):
    """Follow one unit's connections down to the pixels."""
    units = np.array([0])
    for layer in reversed(range(depth)):
        units = np.unique(units[:, None] * strides[layer % len(strides)] + np.arange(kernel))
    return np.ptp(units) + 1


def assert_traced(values, kernel_size, image_size, strides, query_layer):
    assert values["receptive_field"] == span(kernel_size, strides, query_layer)
    for pattern, depth in (([1], values["layers_stride_1"]), (strides, values["layers_strided"])):
        assert span(kernel_size, pattern, depth) >= image_size
        assert depth == 0 or span(kernel_size, pattern, depth - 1) < image_size


def test_fields_equal_the_traced_connections():
    for variant in fresh("receptive-field", 20):
        assert_traced(variant.solution.values, **dict(variant.inputs))


@pytest.mark.parametrize(
    ("kernel_size", "image_size", "strides", "query_layer"),
    [
        pytest.param(3, 225, [1, 2], 10, id="stride 1 meets the size exactly"),
        pytest.param(3, 125, [1, 2], 10, id="the strided field meets it exactly"),
        pytest.param(3, 126, [1, 2], 10, id="one pixel more"),
        pytest.param(3, 20, [2], 9, id="covered before the layer asked about"),
        pytest.param(2, 100, [3], 4, id="even kernel, stride above it"),
        pytest.param(3, 224, [1], 40, id="no stride"),
        pytest.param(7, 5, [2, 1, 1, 1], 1, id="one layer"),
        pytest.param(1, 1, [2], 0, id="no layer"),
    ],
)
def test_cases_that_are_never_drawn(kernel_size, image_size, strides, query_layer):
    inputs = {"kernel_size": kernel_size, "image_size": image_size, "strides": strides}
    inputs["query_layer"] = query_layer
    for language in ("vi", "en"):
        assert_traced(show("receptive-field", "--lang", language, **inputs)["values"], **inputs)


def test_the_spread_is_that_of_the_path_counts():
    paths = np.ones(1)
    for _ in range(112):
        paths = np.convolve(paths, np.ones(3) / 3)
    deviation = np.sqrt(paths @ (np.arange(225) - 112) ** 2)
    assert show("receptive-field")["values"]["spread"] == pytest.approx(deviation)


def test_a_long_table_loses_its_middle():
    solution = show("receptive-field", strides=[1], image_size=100_000)["solution"]
    assert "| … |" in solution
    assert solution.count("\n") < 100


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (["kernel_size=1"], "never grows"),
        (["strides=[]"], "strides"),
        (["strides=[0]"], "strides"),
        (["strides=[9]", "query_layer=900"], "wider than"),
    ],
)
def test_inputs_without_an_answer_are_refused(settings, words):
    flags = [f"--set={setting}" for setting in settings]
    assert words in run("show", "receptive-field", *flags, status=2).output
