from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np
import pytest

from baitap.figures import Box
from tests.support import fresh, run, show


@cache
def variants():
    return fresh("object-detection", 60)


def detect(**inputs):
    vietnamese, english = (show("object-detection", "--lang", c, **inputs) for c in ("vi", "en"))
    assert vietnamese["values"] == english["values"]
    return english


@cache
def pixel_iou(a, b):
    masks = np.zeros((2, 200, 200), dtype=bool)
    for mask, (x1, y1, x2, y2) in zip(masks, (map(int, a), map(int, b)), strict=True):
        mask[y1:y2, x1:x2] = True
    return Fraction(int(masks.all(0).sum()), int(masks.any(0).sum()))


def interpolated(hits, objects, recall):
    found = np.cumsum(hits).tolist()
    points = [(Fraction(tp, objects), Fraction(tp, n)) for n, tp in enumerate(found, 1)]
    return max((precision for reached, precision in points if reached >= recall), default=0)


def test_iou_equals_a_count_of_pixels():
    for variant in variants():
        inputs = variant.inputs
        assert variant.solution.values["iou"] == pixel_iou(inputs.box_a, inputs.box_b)


def test_a_box_is_kept_exactly_if_no_better_kept_box_covers_it():
    spared = 0
    for variant in variants():
        inputs, kept = variant.inputs, variant.solution.values["kept_boxes"]
        scene = dict(enumerate(zip(inputs.nms_boxes, inputs.nms_scores, strict=True), 1))
        for number, (box, score) in scene.items():
            rivals = {
                n
                for n, (other, higher) in scene.items()
                if higher > score and pixel_iou(box, other) > inputs.nms_threshold
            }
            assert (number in kept) == rivals.isdisjoint(kept)
            spared += number in kept and bool(rivals)
        assert kept == sorted(kept, key=lambda n: -scene[n][1])
        assert 1 < len(kept) < len(scene)
        for a, b in combinations(inputs.nms_boxes, 2):
            assert abs(pixel_iou(a, b) - inputs.nms_threshold) >= Fraction(1, 50)
    assert 15 < spared < 45


def test_both_averages_follow_their_definitions():
    for variant in variants():
        hits, objects = variant.inputs.ranked_hits, variant.inputs.n_ground_truth
        values, answers = variant.solution.values, variant.solution.answers
        middles = [Fraction(2 * i + 1, 4 * objects) for i in range(2 * objects)]
        heights = [interpolated(hits, objects, recall) for recall in middles]
        assert values["ap_all_points"] == sum(heights) / len(heights)
        heights = [interpolated(hits, objects, Fraction(i, 10)) for i in range(11)]
        assert values["ap_11_points"] == sum(heights) / 11
        assert answers["ap_11_points"].key.accepts(round(sum(round(h, 4) for h in heights) / 11, 3))
        assert answers["precision"].key.value == Fraction(sum(hits[:-1]), len(hits) - 1)
        assert answers["recall"].key.value == Fraction(sum(hits[:-1]), objects)
    assert 25 < sum(v.solution.values["interpolation_matters"] for v in variants()) < 50


def test_the_figure_in_the_statement_draws_all_boxes_alike():
    for variant in variants():
        marks = variant.solution.figures["scene"].marks
        assert marks == [
            Box(*box, mark.label) for box, mark in zip(variant.inputs.nms_boxes, marks, strict=True)
        ]
        after = variant.solution.figures["suppressed"].marks
        bold = {n for n, mark in enumerate(after, 1) if mark.bold}
        assert bold == set(variant.solution.values["kept_boxes"])


@pytest.mark.parametrize(
    ("box_b", "iou"),
    [
        pytest.param([10, 10, 50, 40], 1, id="identical"),
        pytest.param([50, 10, 60, 40], 0, id="touching"),
        pytest.param([60, 50, 70, 60], 0, id="apart on both axes"),
        pytest.param([20, 20, 30, 30], 1 / 12, id="nested"),
        pytest.param([20, 20, 20, 30], 0, id="without area"),
        pytest.param([-30.5, 10, 50, 40], 40 / 80.5, id="decimal and negative"),
    ],
)
def test_pairs_that_are_never_drawn(box_b, iou):
    assert detect(box_b=box_b)["values"]["iou"] == pytest.approx(iou)


SQUARE = [0, 0, 10, 10]


@pytest.mark.parametrize(
    ("boxes", "scores", "threshold", "kept"),
    [
        pytest.param([SQUARE, [0, 0, 10, 3]], [0.5, 0.9], 0.3, [2, 1], id="at the threshold"),
        pytest.param([SQUARE, [0, 0, 10, 3]], [0.5, 0.9], 0.299, [2], id="just above it"),
        pytest.param([SQUARE] * 3, [0.1, 0.7, 0.7], 0.5, [2], id="tied scores"),
        pytest.param([SQUARE] * 2, [0.1, 0.7], 1, [2, 1], id="threshold 1"),
        pytest.param([SQUARE, [10, 0, 20, 10], [9, 9, 30, 30]], [3, 2, 1], 0, [1, 2], id="0"),
        pytest.param([SQUARE, [3, 0, 13, 10], [6, 0, 16, 10]], [3, 2, 1], 0.5, [1, 3], id="chain"),
        pytest.param([SQUARE], [0.2], 0.5, [1], id="one box"),
    ],
)
def test_scenes_that_are_never_drawn(boxes, scores, threshold, kept):
    shown = detect(nms_boxes=boxes, nms_scores=scores, nms_threshold=threshold)
    assert shown["values"]["kept_boxes"] == kept
    assert ("on equal scores" in shown["statement"]) == (len(set(scores)) < len(scores))


@pytest.mark.parametrize(
    ("hits", "objects", "all_points", "eleven"),
    [
        pytest.param("1011", 3, 2.5 / 3, (4 + 7 * 0.75) / 11, id="interpolation matters"),
        pytest.param("111", 10, 0.3, 4 / 11, id="recall exactly 0.3"),
        pytest.param("111", 5, 0.6, 7 / 11, id="recall exactly 0.6"),
        pytest.param("1111111", 10, 0.7, 8 / 11, id="recall exactly 0.7"),
        pytest.param("01", 1, 0.5, 0.5, id="a miss first"),
        pytest.param("1", 1, 1, 1, id="perfect"),
        pytest.param("00", 2, 0, 0, id="no hit"),
        pytest.param("", 2, 0, 0, id="no box"),
    ],
)
def test_rankings_with_known_averages(hits, objects, all_points, eleven):
    values = detect(ranked_hits=[hit == "1" for hit in hits], n_ground_truth=objects)["values"]
    assert (values["ap_all_points"], values["ap_11_points"]) == pytest.approx((all_points, eleven))


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        (["box_a=[5,5,1,9]"], "x1 ≤ x2"),
        (["box_a=[1,1,1,1]", "box_b=[2,2,2,9]"], "without area"),
        (["nms_scores=[0.5]"], "one score for each"),
        (["n_ground_truth=2"], "more hits"),
        (["n_ground_truth=0"], "n_ground_truth"),
    ],
)
def test_inputs_without_an_answer_are_refused(settings, words):
    flags = [f"--set={setting}" for setting in settings]
    assert words in run("show", "object-detection", *flags, status=2).output


def test_no_key_of_the_ranking_passes_for_another():
    names = ("precision", "recall", "ap_all_points", "ap_11_points")
    for variant in fresh("object-detection", 200):
        for a, b in combinations((variant.solution.answers[name].key for name in names), 2):
            assert not a.overlaps(b)
