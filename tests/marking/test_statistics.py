import numpy as np
import pytest

from baitap.marking import statistics

# Totals 3, 2, 1, 0: variance 5/3. The columns have the variances 1/4, 1/3 and 1/4.
STAIRS = np.array([[1, 1, 1], [1, 1, 0], [1, 0, 0], [0, 0, 0]], dtype=float)
TOTALS = STAIRS.sum(axis=1)


def test_figures_of_a_table_worked_on_paper():
    assert statistics.alpha(STAIRS) == pytest.approx(3 / 2 * (1 - (5 / 6) / (5 / 3)))
    assert statistics.measurement_error(STAIRS) == pytest.approx((5 / 3) ** 0.5 * 0.5)
    assert statistics.difficulty(STAIRS[:, 0] / 2, 0.5) == 0.75
    assert statistics.item_rest(STAIRS[:, 1], TOTALS) == pytest.approx(0.5**0.5)
    assert statistics.discrimination(STAIRS[:, 2], 1, TOTALS) == 1


def test_students_who_tie_share_a_place_whatever_their_order():
    totals = np.array([5.0, 5, 2, 1])
    for marks in ([1.0, 0, 0, 0], [0.0, 1, 0, 0]):
        assert statistics.discrimination(np.array(marks), 1, totals) == 0.5


def test_undefined_figures_are_none():
    same = np.full((5, 3), 0.1)
    assert statistics.alpha(same) is statistics.alpha(STAIRS[:1]) is None
    assert statistics.alpha(STAIRS[:, :1]) is statistics.measurement_error(same) is None
    assert statistics.item_rest(np.ones(4), TOTALS) is None
    assert statistics.discrimination(same[:, 0], 1, same.sum(axis=1)) is None
    assert statistics.difficulty(np.array([]), 1) is None


def simulated_choices(rng, students, questions=30):
    """Option 0 is right. Those who do not know guess, and are drawn to option 1."""
    ability = rng.normal(size=(students, 1))
    slope, hardness = rng.uniform(0.6, 1.8, questions), rng.normal(size=questions)
    knows = rng.random((students, questions)) < 1 / (1 + np.exp(slope * (hardness - ability)))
    return np.where(knows, 0, rng.choice(4, (students, questions), p=[0.15, 0.45, 0.2, 0.2]))


def rivals(choices, keys, question):
    right = choices == keys
    on_key, rest = right[:, question], 1.0 * right.sum(axis=1) - right[:, question]
    others = {*range(4)} - {keys[question]}
    return [o for o in others if statistics.rivals_key(choices[:, question] == o, on_key, rest)]


def test_a_class_of_forty_raises_few_false_alarms_and_finds_most_wrong_keys():
    rng, keys, exams = np.random.default_rng(1), np.zeros(30, int), 60
    false_alarms = found = 0
    for _ in range(exams):
        choices = simulated_choices(rng, 40)
        false_alarms += sum(bool(rivals(choices, keys, q)) for q in range(30))
        found += 0 in rivals(choices, np.array([1, *keys[1:]]), 0)
    assert false_alarms / exams < 0.25
    assert found / exams > 0.6


def test_a_key_that_nobody_gave_is_suspect_unless_the_class_is_tiny():
    for size, expected in ((12, True), (5, False)):
        nobody, rest = np.zeros(size, bool), np.arange(float(size))
        assert statistics.rivals_key(~nobody, nobody, rest) == expected


def test_harder_versions_follow_the_t_table():
    # Means 1 apart, pooled variance 2.5, 5 a side: t = gap. 2.306 is the table's 2.5% at 8 df.
    spread = np.arange(5.0)
    assert statistics.harder_versions({"a": spread, "b": spread + 2.32}) == ["a"]
    assert statistics.harder_versions({"a": spread, "b": spread + 2.29}) == []
    assert statistics.harder_versions({"a": spread[:4], "b": spread + 9}) == []
