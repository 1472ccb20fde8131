import math
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from tests.support import fresh, run, show


@cache
def variants():
    return fresh("decoding", 60)


def decode(**inputs):
    vietnamese, english = (show("decoding", "--lang", code, **inputs) for code in ("vi", "en"))
    assert vietnamese["values"] == english["values"]
    return english


def keys(shown):
    return {answer["id"]: answer.get("value") for answer in shown["answers"]}


def beam_search(inputs, width):
    """Step by step on log-probabilities, as a decoder does it. Width 1 is greedy."""
    beam = [(0, ())]
    for _ in range(2):
        grown = [
            (score + math.log(p), (*tokens, token))
            for score, tokens in beam
            for token, p in enumerate(
                inputs.second_probs[tokens[0]] if tokens else inputs.first_probs
            )
        ]
        beam = sorted(grown, reverse=True)[:width]
    return beam[0]


def test_searches_equal_a_stepwise_decoder():
    for variant in variants():
        answers = variant.solution.answers
        for name, width in (("greedy", 1), ("beam", variant.inputs.beam_width)):
            score, (first, second) = beam_search(variant.inputs, width)
            assert answers[f"{name}_sequence"].right == (f"s{first}{second}",)
            assert answers[f"{name}_probability"].key.value == pytest.approx(math.exp(score))
        assert answers["greedy_sequence"].right != answers["beam_sequence"].right
        assert not variant.solution.values["has_ties"]


def test_length_scores_survive_rounded_divisors():
    for variant in variants():
        i, values, answers = variant.inputs, variant.solution.values, variant.solution.answers
        lengths = np.array([i.short_length, i.long_length])
        totals = np.array([i.short_log_prob, i.long_log_prob], dtype=float)
        powers = [0, float(i.length_exponent), 1]
        scores = [totals / np.round(lengths**power, 4) for power in powers]
        assert values["long_wins"] == [long > short for short, long in scores]
        for name, score in zip(("short_score", "long_score"), scores[1], strict=True):
            assert answers[name].key.accepts(Fraction(f"{score:.3f}"))
        short, long = totals / lengths ** values["tie_exponent"]
        assert short == pytest.approx(long)


def test_speculation_equals_a_simulation():
    rng, rounds = np.random.default_rng(0), 40_000
    for variant in variants()[:15]:
        i, values = variant.inputs, variant.solution.values
        q, p = np.array(i.draft_probs, dtype=float), np.array(i.target_probs, dtype=float)
        drafts = rng.choice(len(q), (rounds, i.draft_length), p=q)
        accepted = rng.random(drafts.shape) * q[drafts] < p[drafts]
        assert accepted.mean() == pytest.approx(values["acceptance_rate"], abs=0.01)
        gained = 1 + accepted.cumprod(axis=1).sum(axis=1)
        assert gained.mean() == pytest.approx(values["expected_tokens"], abs=0.05)
        # Only the right residual makes the output follow p.
        residual = [float(token.residual) for token in values["tokens"]]
        output = np.where(accepted, drafts, rng.choice(len(q), drafts.shape, p=residual))
        assert np.bincount(output.ravel()) / output.size == pytest.approx(p, abs=0.01)
        asked = accepted[drafts == "ABCD".index(values["overdrawn"].name)].mean()
        assert asked == pytest.approx(variant.solution.answers["acceptance"].key.value, abs=0.02)


@pytest.mark.parametrize(
    ("draft", "target", "length", "rate", "tokens"),
    [
        pytest.param([0.5, 0.5], [0.5, 0.5], 4, 1, 5, id="equal"),
        pytest.param([0, 1], [0, 1], 2, 1, 3, id="equal, with a zero"),
        pytest.param([1, 0], [0, 1], 4, 0, 1, id="no overlap"),
        pytest.param([0.5, 0.5, 0], [0, 0.5, 0.5], 2, 0.5, 1.75, id="zeros"),
        pytest.param([1], [1], 1, 1, 2, id="one token"),
        pytest.param([0.2] * 5, [0.6] + [0.1] * 4, 0, 0.6, 1, id="no draft"),
        pytest.param([1 / 3] * 3, [1, 0, 0], 1, 1 / 3, 4 / 3, id="thirds as floats"),
    ],
)
def test_models_that_are_never_drawn(draft, target, length, rate, tokens):
    shown = decode(draft_probs=draft, target_probs=target, draft_length=length)
    values = shown["values"]
    assert (values["acceptance_rate"], values["expected_tokens"]) == pytest.approx((rate, tokens))
    assert [token["output"] for token in values["tokens"]] == pytest.approx(target)
    assert ("residual" in keys(shown)) == (rate < 1)


def test_a_beam_can_miss_the_best_sequence():
    shown = decode(first_probs=[0.4, 0.35, 0.25], second_probs=[[0.55, 0.45], [0.6, 0.4], [1]])
    assert keys(shown)["beam_probability"] == 0.22
    assert "no guarantee" in shown["solution"]


def test_a_tie_in_the_tree_brings_its_rule():
    shown = decode(first_probs=[0.5, 0.5], second_probs=[[0.5, 0.5], [0.5, 0.5]])
    assert shown["values"]["best"]["first"] == shown["values"]["best"]["second"] == 0
    assert "On a tie" in shown["statement"]
    assert "On a tie" not in decode()["statement"]


def test_an_exact_tie_of_scores_goes_to_the_short_sequence():
    short = {"short_length": 2, "short_log_prob": -1.1}
    shown = decode(**short, long_length=18, long_log_prob=-3.3, length_exponent=0.5)
    assert shown["values"]["long_wins"] == [False, False, True]


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("draft_probs=[0.5,0.3,0.1]", "add up to 1"),
        ("draft_probs=[1.5,-0.5,0]", "negative"),
        ("target_probs=[0.5,0.5]", "equally long"),
        ("target_probs=[]", "add up to 1"),
        ("draft_length=-1", "draft_length"),
        ("long_length=4", "greater than"),
    ],
)
def test_inputs_without_an_answer_are_refused(setting, words):
    assert words in run("show", "decoding", "--set", setting, status=2).output


def test_every_order_of_winners_on_offer_is_sometimes_the_key():
    [options] = (a["options"] for a in decode()["answers"] if a["id"] == "winners")
    drawn = {
        ", ".join("long" if wins else "short" for wins in variant.solution.values["long_wins"])
        for variant in variants()
    }
    assert drawn == {option["text"] for option in options}
