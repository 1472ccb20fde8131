"""Exercise 11 against torchvision, pycocotools and two packages for PASCAL VOC's metrics."""

import numpy as np
import pytest
import torch
from mean_average_precision import MetricBuilder
from podm.metrics import BoundingBox, get_pascal_voc_metrics
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from torchvision.ops import box_iou, nms

from tests.support import fresh, show

VARIANTS = fresh("object-detection", 300)
each_variant = pytest.mark.parametrize("variant", VARIANTS, ids=lambda v: v.id)


def tensor(values):
    return torch.from_numpy(np.array(values, dtype=float))


def scene(inputs):
    """Well-separated objects, and scored boxes that hit them or lie on the background."""
    objects = [[20 * n, 0, 20 * n + 10, 10] for n in range(inputs.n_ground_truth)]
    unfound = iter(objects)
    boxes = [next(unfound) if hit else [0, 50, 10, 60] for hit in inputs.ranked_hits]
    return objects, [(box, 0.9 - rank / 100) for rank, box in enumerate(boxes)]


@each_variant
def test_iou(variant):
    theirs = box_iou(tensor([variant.inputs.box_a]), tensor([variant.inputs.box_b])).item()
    assert variant.solution.values["iou"] == pytest.approx(theirs)


@each_variant
def test_nms(variant):
    i = variant.inputs
    theirs = nms(tensor(i.nms_boxes), tensor(i.nms_scores), float(i.nms_threshold))
    assert variant.solution.values["kept_boxes"] == (theirs + 1).tolist()


@pytest.mark.parametrize("scores", [[0.9, 0.8, 0.7], [0.7, 0.9, 0.7], [0.5, 0.5, 0.5]])
@pytest.mark.parametrize("threshold", [0, 0.25, 0.5, 1])
def test_nms_with_ties_and_at_the_threshold(scores, threshold):
    boxes = [[0, 0, 8, 8], [0, 0, 8, 4], [0, 0, 4, 4]]
    shown = show("object-detection", nms_boxes=boxes, nms_scores=scores, nms_threshold=threshold)
    theirs = nms(tensor(boxes), tensor(scores), threshold)
    assert shown["values"]["kept_boxes"] == (theirs + 1).tolist()


@each_variant
def test_ap_by_mean_average_precision(variant):
    objects, boxes = scene(variant.inputs)
    metric = MetricBuilder.build_evaluation_metric("map_2d", num_classes=1)
    metric.add(
        np.array([[*box, 0, score] for box, score in boxes]),
        np.array([[*box, 0, 0, 0] for box in objects]),
    )
    theirs = metric.value(iou_thresholds=0.5)["mAP"]
    assert variant.solution.values["ap_all_points"] == pytest.approx(float(theirs))


@each_variant
def test_ap_by_podm(variant):
    objects, boxes = scene(variant.inputs)
    metrics = get_pascal_voc_metrics(
        [BoundingBox.of_bbox("image", "class", *box) for box in objects],
        [BoundingBox.of_bbox("image", "class", *box, score) for box, score in boxes],
    )
    assert variant.solution.values["ap_all_points"] == pytest.approx(metrics["class"].ap)


@each_variant
def test_eleven_points_by_pycocotools(variant):
    def record(box, **fields):
        return {"image_id": 1, "category_id": 1, "bbox": [*box[:2], 10, 10], **fields}

    objects, boxes = scene(variant.inputs)
    truth = COCO()
    truth.dataset = {
        "info": {},
        "images": [{"id": 1}],
        "categories": [{"id": 1}],
        "annotations": [record(box, id=n, area=100, iscrowd=0) for n, box in enumerate(objects, 1)],
    }
    truth.createIndex()
    results = truth.loadRes([record(box, score=score) for box, score in boxes])
    evaluation = COCOeval(truth, results, "bbox")
    evaluation.params.iouThrs = np.array([0.5])
    evaluation.params.recThrs = np.arange(11) / 10  # steps of 0.1 would overshoot 0.3, 0.6 and 0.7
    evaluation.evaluate()
    evaluation.accumulate()
    theirs = evaluation.eval["precision"][0, :, 0, 0, -1].mean()
    assert variant.solution.values["ap_11_points"] == pytest.approx(theirs)
