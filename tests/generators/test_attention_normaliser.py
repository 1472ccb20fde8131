from math import exp, log

import pytest

from tests.support import fresh, run, show

ID = "attention-normaliser"


def weights(scores, amount):
    return [amount(s) / sum(map(amount, scores)) for s in scores]


def entropy(shares):
    return -sum(w * log(w) for w in shares if w)


def test_weights_entropies_and_directions_by_direct_calculation():
    seen = set()
    for variant in fresh(ID, 80):
        i, answers = variant.inputs, variant.solution.answers
        amounts = {"softmax": exp, "relu": lambda s, i=i: s**i.power if s > 0 else 0}
        assert answers["top_weight"].key.value == max(weights(i.scores, amounts["relu"]))
        for name, amount in amounts.items():
            before = entropy(weights(i.scores, amount))
            change = entropy(weights([i.factor * s + i.shift for s in i.scores], amount)) - before
            direction = "unchanged" if abs(change) < 1e-9 else "rises" if change > 0 else "falls"
            assert float(answers[f"{name}_entropy"].key.value) == pytest.approx(before)
            assert answers[f"{name}_change"].right == (direction,)
            seen.add((name, direction))
        assert not answers["softmax_entropy"].key.overlaps(answers["relu_entropy"].key)
    assert len(seen) == 6


def test_the_experiment_bears_out_the_key():
    for variant in fresh(ID, 40):
        curves, most = variant.solution.values["curves"], log(variant.inputs.n_keys)
        last = curves["softmax"][-1]
        trend = "saturated" if last < 0.25 else "near_uniform" if last > most - 0.01 else "stable"
        assert variant.solution.answers["trend"].right == (f"{trend}_stable",)
        assert max(curves["relu"]) - min(curves["relu"]) < 0.08


@pytest.mark.parametrize(
    ("exponent", "softmax"),
    [
        (0, [2.782, 1.393, 0.587, 0.265, 0.125]),
        (0.5, [3.688, 3.693, 3.687, 3.686, 3.685]),
        (1, [4.035, 4.128, 4.151, 4.157, 4.158]),
    ],
)
def test_the_experiment_agrees_with_a_large_run_on_real_vectors(exponent, softmax):
    curves = show(ID, exponent=exponent)["values"]["curves"]
    assert curves["softmax"] == pytest.approx(softmax, abs=0.1)
    assert curves["relu"] == pytest.approx([3.18] * 5, abs=0.03)


@pytest.mark.parametrize(
    ("inputs", "softmax", "relu"),
    [
        ({"scores": [2, 2, 2], "factor": 3, "shift": 1}, "unchanged", "unchanged"),
        ({"scores": [4, -3], "factor": 1, "shift": 2}, "unchanged", "unchanged"),
        ({"scores": [4, -3], "factor": 0.5, "shift": 2}, "rises", "rises"),
        ({"scores": [20, 20, -20], "factor": 10, "shift": -1}, "falls", "unchanged"),
    ],
)
def test_ties_and_single_positive_scores(inputs, softmax, relu):
    assert show(ID, **inputs)["values"]["directions"] == {"softmax": softmax, "relu": relu}


def test_relu_needs_a_positive_score():
    assert "positive score" in run("show", ID, "--set", "scores=[-1,0]", status=2).output


def test_each_half_of_a_trend_is_in_two_of_the_four_options():
    for exponent in (0, 0.5, 1):
        answers = show(ID, "--lang=en", exponent=exponent)["answers"]
        [options] = (answer["options"] for answer in answers if answer["id"] == "trend")
        for halves in zip(*(option["text"].split(";") for option in options), strict=True):
            assert [halves.count(half) for half in halves] == [2] * 4
