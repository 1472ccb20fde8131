"""A second method for each parametric choice question of chapters 2 to 8."""

from collections import Counter
from itertools import product

import numpy as np
from pytest import approx

from tests.support import fresh


def cases(question_id, count=25):
    """The inputs and the numeric key of fresh variants."""
    for variant in fresh(question_id, count):
        [answer] = variant.solution.answers.values()
        yield variant.inputs, float(answer.key.value)


def floats(values):
    return np.array(values, dtype=float)


def slope(function, at):
    """By a complex step, which is exact to rounding however small the derivative."""
    return function(at + 1e-30j).imag / 1e-30


def sigmoid(z):
    return (1 + np.tanh(z / 2)) / 2


def test_the_remedy_treats_the_larger_part_of_the_error():
    seen = set()
    for variant in fresh("learning-curve-remedy", 60):
        i = variant.inputs
        if i.validation - i.attainable < 0.03:
            expected = "good_fit"
        elif i.training < (i.attainable + i.validation) / 2:
            expected = "high_variance"
        else:
            expected = "unfinished" if i.still_falling else "high_bias"
        assert variant.solution.answers["remedy"].right == (expected,)
        seen.add(expected)
    assert len(seen) == 4


def test_error_with_more_data_by_enumerating_outcomes():
    for i, key in cases("more-training-data"):
        bias, spread, noise = np.sqrt(floats([i.squared_bias, i.variance, i.noise]))
        fits = bias + spread * floats(list(product([-1, 1], repeat=i.factor))).mean(axis=1)
        assert key == approx(np.mean([(fits - label) ** 2 for label in (-noise, noise)]))


def test_ensemble_variance_from_the_covariance_matrix():
    for i, key in cases("ensemble-variance"):
        covariance = np.full((i.models, i.models), float(i.correlation * i.variance))
        np.fill_diagonal(covariance, float(i.variance))
        assert key == approx(covariance.mean())


def test_gini_is_the_share_of_unlike_pairs():
    for i, key in cases("gini-impurity"):
        labels = np.repeat([0, 1], [i.positives, i.negatives])
        assert key == approx(np.mean(labels[:, None] != labels))


def test_break_points_counted_on_the_composed_function():
    for i, key in cases("sawtooth-width"):
        y = np.linspace(0, 1, 100_003)
        for m in i.pieces:
            y = np.interp(y, np.linspace(0, 1, m + 1), np.arange(m + 1) % 2)
        assert key == np.count_nonzero(np.diff(np.diff(y) > 0))


def test_no_biases_beat_the_largest_sigmoid_gradient():
    rng = np.random.default_rng(0)
    for i, key in cases("sigmoid-chain"):
        pre_activations = np.vstack([np.zeros(i.depth), rng.normal(size=(50, i.depth))])
        a = np.full(51, 0.3 + 1e-30j)
        for z in pre_activations.T:
            weighted = float(i.weight) * a
            a = sigmoid(weighted + (z - weighted.real))
        assert key == approx(float(i.gradient) * a.imag.max() / 1e-30, rel=1e-9, abs=0)


def test_only_the_key_matches_finite_differences():
    def loss(i, weights):
        output = floats(i.output_weights) @ np.maximum(weights @ i.x, 0) + float(i.output_bias)
        return (output - float(i.target)) ** 2 / 2

    for variant in fresh("relu-backpropagation", 25):
        i, values = variant.inputs, variant.solution.values
        weights, nudges = floats(i.hidden_weights), 1e-5 * np.eye(4).reshape(4, 2, 2)
        expected = [(loss(i, weights + h) - loss(i, weights - h)) / 2e-5 for h in nudges]
        names = ("right", "no_mask", "no_weight", "neither")
        matching = tuple(n for n in names if np.allclose(floats(values[n]).ravel(), expected))
        assert matching == variant.solution.answers["gradient"].right


def test_a_constant_gradient_of_the_corrected_size_gives_the_moment():
    for i, key in cases("adam-bias-correction"):
        moment = 0
        for _ in range(i.step):
            moment = i.beta * moment + (1 - i.beta) * key
        assert moment == approx(float(i.moment))


def test_optimiser_state_as_arrays():
    for i, key in cases("optimiser-state-memory"):
        average = np.broadcast_to(np.float32(0), int(i.billions * 10**9))
        assert key * 1e9 == approx(average.nbytes + average.nbytes)


def test_he_weights_preserve_the_second_moment():
    rng = np.random.default_rng(0)
    for i, key in cases("he-initialisation", 10):
        patch = np.maximum(rng.normal(size=(200, i.in_channels * i.kernel**2)), 0)
        filters = rng.normal(0, key, (patch.shape[1], 300))
        assert np.mean((patch @ filters) ** 2) == approx(1, rel=0.12)


def test_the_field_is_the_support_of_the_stacked_filters():
    for i, key in cases("stacked-convolutions"):
        response = np.ones(i.first_kernel)
        for _ in range(i.layers):
            response = np.convolve(response, np.ones(i.kernel))
        assert key == np.count_nonzero(response)


def test_output_size_by_sliding_a_window():
    for i, key in cases("convolution-output-size"):
        row = np.pad(np.ones(i.size), i.padding)
        assert key == len(np.lib.stride_tricks.sliding_window_view(row, i.kernel)[:: i.stride])


def test_iou_of_rasterised_boxes():
    for i, key in cases("box-overlap"):
        a, b = (set(product(range(x, u), range(y, v))) for x, y, u, v in (i.box_a, i.box_b))
        assert key == approx(len(a & b) / len(a | b))


def test_mean_ap_of_a_detector_that_finds_that_share_of_the_objects():
    for i, key in cases("average-precision-thresholds"):
        overlaps = np.repeat([float(i.overlap), 0], [int(100 * i.ap50), 20])
        hits = overlaps >= np.linspace(0.5, 0.95, 10)[:, None]
        precisions = hits.cumsum(axis=1) / np.arange(1, len(overlaps) + 1)
        assert key == approx(((precisions * hits).sum(axis=1) / 100).mean())


def test_dice_and_iou_of_real_masks():
    directions = Counter()
    for i, key in cases("dice-and-iou"):
        shared = int(1000 * i.score)
        a = set(range(1000))
        b = set(range(shared) if i.given == "iou" else range(1000 - shared, 2000 - shared))
        scores = {"iou": len(a & b) / len(a | b), "dice": 2 * len(a & b) / (len(a) + len(b))}
        assert scores.pop(i.given) == approx(float(i.score))
        assert [key] == approx(list(scores.values()))
        directions[i.given] += 1
    assert len(directions) == 2


def run_cell(forget_gates, input_gates):
    def last_state(cell):
        for forget, admit in zip(forget_gates, input_gates, strict=True):
            cell = float(forget) * cell + float(admit) * np.tanh(0.7)
        return cell

    return last_state


def test_cell_gradient_by_running_the_cell():
    for i, key in cases("lstm-cell-path"):
        assert key == approx(slope(run_cell(i.forget_gates, i.input_gates), 0.2))


def test_forget_bias_by_running_the_cell():
    for i, key in cases("forget-gate-bias"):
        cell = run_cell([sigmoid(float(i.bias))] * i.steps, [0.5] * i.steps)
        assert key == approx(slope(cell, 0.2), rel=1e-9, abs=0)
