from datetime import date, timedelta
from fractions import Fraction
from itertools import count

import pytest

from tests.support import fresh, run, show

ID = "model-family"


def flops(*products):
    return sum(2 * rows * inner * columns for rows, inner, columns in products)


def test_the_ratio_equals_a_count_over_the_matrix_products():
    for variant in fresh(ID, 50):
        i = variant.inputs
        t, d, head = i.pages * i.tokens_per_page[1], i.d_model, 64
        weights = flops(*[(t, d, d)] * 4, (t, d, 4 * d), (t, 4 * d, d))
        attention = flops(*[(t, head, t), (t, t, head)] * (d // head))
        key = variant.solution.answers["attention_ratio"].key.value
        assert key == Fraction(attention, weights)


def test_the_lag_equals_a_search_of_the_calendar():
    today = date(2024, 1, 1)
    for variant in fresh(ID, 50):
        target = today + timedelta(variant.inputs.horizon_days)
        days = (target - timedelta(lag) for lag in count(1))
        usable = next(day for day in days if day <= today and day.weekday() == target.weekday())
        assert variant.solution.answers["shortest_lag"].key.value == (target - usable).days


def test_a_horizon_of_whole_weeks_is_its_own_lag():
    answers = show(ID, horizon_days=28)["answers"]
    assert next(a["value"] for a in answers if a["id"] == "shortest_lag") == 28


@pytest.mark.parametrize(
    ("name", "need", "answer", "clue", "key"),
    [
        ("table_need", "audit", "table_family", "auditor", "logistic regression"),
        ("table_need", "extrapolation", "table_family", "twice the highest", "Linear"),
        ("image_need", "boxes", "image_family", "locate and count", "detector"),
        ("image_need", "outline", "image_family", "exact area", "U-Net"),
        ("text_need", "changing_corpus", "text_family", "changes daily", "Retrieval"),
        ("text_need", "keywords", "text_family", "one CPU", "frequencies"),
        ("series_need", "trend", "series_family", "every level on record", "trend"),
        ("series_need", "fixed_memory", "series_family", "microcontroller", "recurrent"),
        ("deployment", "new_groups", "split", "new patients", "some patients"),
        ("deployment", "independent", "split", "each measured once", "at random"),
    ],
)
def test_one_attribute_changes_the_story_and_the_key(name, need, answer, clue, key):
    shown = show(ID, "--lang=en", **{name: need})
    options = next(a["options"] for a in shown["answers"] if a["id"] == answer)
    [right] = (option["text"] for option in options if option["correct"])
    assert clue in shown["statement"]
    assert key in right


def test_a_small_table_does_not_decide_for_trees():
    assert "10000 rows" in run("show", ID, "--set", "n_rows=500", status=2).output
