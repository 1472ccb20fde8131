"""A student who rounds every step as coarsely as the statement allows still gets the marks."""

from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal
from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import ceil, exp, floor, log

import pytest

from tests.support import fresh

COUNT = 120


def rounded(value, mode, *, digits=None, decimals=None):
    number = Decimal(f"{float(value):.13g}")
    if digits is None and decimals is None:
        return Fraction(number)
    place = -decimals if digits is None else number.adjusted() - digits + 1
    return Fraction(number.quantize(Decimal(1).scaleb(place), mode))


def training_compute(i, keep):
    work = keep(keep(6 * keep(i.n_params)) * i.tokens)
    speed = keep(i.peak_tflops * 10**12 * 3600)
    budget = keep(i.budget_hours * keep(speed * i.first_mfu))
    known = i.n_params if i.unknown == "tokens" else i.tokens
    return {
        "zettaflops": work / 10**21,
        "first_hours": work / keep(speed * i.first_mfu),
        "second_hours": keep(work / keep(i.peak_tflops * 10**12 * i.second_mfu)) / 3600,
        "mfu_percent": 100 * work / keep(speed * i.gpu_hours),
        "affordable": budget / keep(6 * keep(known)) / 10**9,
    }


def training_resources(i, keep):
    work, speed = keep(6 * i.n_params * i.tokens), keep(i.peak_tflops * 10**12 * 3600)
    hours = keep(work / keep(speed * i.mfu))
    state, projection = keep(i.n_params * i.bytes_per_param), keep(2 * i.vocab_size * i.d_model)
    return {
        "zettaflops": work / 10**21,
        "gpu_hours": hours,
        "days": keep(hours / i.n_gpus) / 24,
        "mfu_percent": 100 * work / keep(speed * keep(i.reported_hours)),
        "state_gb": state / 10**9,
        "min_gpus": ceil(keep(state / 10**9 / i.gpu_memory_gb)),
        "projection_megaflops": projection / 10**6,
        "projection_percent": 100 * projection / (2 * i.n_params),
    }


def kv_cache(i, keep):
    per_token, gib = keep(2 * i.n_layers * i.n_heads * i.d_head * i.bytes_per_value), keep(2**30)
    mha = keep(keep(keep(per_token * i.context_length) * i.batch_size) / gib)
    gqa = keep(mha * i.n_kv_heads / i.n_heads)
    large = keep(keep(mha / i.batch_size) * i.large_batch_size)
    return {
        "mha_gib": mha,
        "gqa_gib": gqa,
        "cache_over_weights": keep(large * gib) / (i.n_params * i.bytes_per_value),
        "sequences": floor(i.free_gb * 10**9 / keep(keep(gqa * gib) / i.batch_size)),
    }


def recurrent_gradients(i, keep):
    entries = {}
    for n, bias in enumerate(i.forget_biases, 1):
        gate = keep(1 / keep(1 + keep(exp(-bias))))
        entries |= {f"cell_{n}": float(gate) ** i.steps, f"scale_{n}": 1 / (1 - gate)}
    gate = keep(1 - Fraction(1, i.target_time_scale))
    return entries | {"target_bias": log(keep(gate / (1 - gate)))}


def attention_normaliser(i, keep):
    def entropy(amounts):
        weights = [keep(amount / sum(amounts)) for amount in amounts]
        return -sum(keep(w * keep(log(w))) for w in weights if w)

    amounts = [max(s, 0) ** i.power for s in i.scores]
    return {
        "top_weight": keep(max(amounts) / sum(amounts)),
        "relu_entropy": entropy(amounts),
        "softmax_entropy": entropy([keep(exp(s)) for s in i.scores]),
    }


def object_detection(i, keep):
    counts = [sum(i.ranked_hits[:n]) for n in range(1, len(i.ranked_hits) + 1)]
    pairs = [(keep(tp / i.n_ground_truth), keep(tp / n)) for n, tp in enumerate(counts, 1)]

    def height(level):
        return max((precision for recall, precision in pairs if recall >= level), default=0)

    recalls = sorted({0, *(recall for recall, _ in pairs)})
    strips = (keep((b - a) * height(b)) for a, b in pairwise(recalls))
    return {
        "ap_all_points": sum(strips),
        "ap_11_points": sum(height(Fraction(n, 10)) for n in range(11)) / 11,
    }


def decoding(i, keep):
    rate = sum(q * keep(min(1, p / q)) for q, p in zip(i.draft_probs, i.target_probs, strict=True))
    return {
        "short_score": i.short_log_prob / keep(i.short_length**i.length_exponent),
        "long_score": i.long_log_prob / keep(i.long_length**i.length_exponent),
        "acceptance_rate": rate,
        "expected_tokens": (1 - keep(keep(rate) ** (i.draft_length + 1))) / (1 - keep(rate)),
    }


@cache
def variants(name):
    return fresh(name, COUNT)


@pytest.mark.parametrize("mode", [ROUND_HALF_UP, ROUND_HALF_EVEN])
@pytest.mark.parametrize(
    ("student", "allowed"),
    [
        (training_compute, {"digits": 4}),
        (training_resources, {"digits": 4}),
        (kv_cache, {"digits": 4}),
        (recurrent_gradients, {"digits": 6}),
        (attention_normaliser, {"decimals": 4}),
        (object_detection, {"decimals": 4}),
        (decoding, {"decimals": 4}),
    ],
)
def test_rounding_as_told_is_accepted(student, allowed, mode):
    refused = []
    for variant in variants(student.__name__.replace("_", "-")):
        entries = student(variant.inputs, lambda value: rounded(value, mode, **allowed))
        for name, value in entries.items():
            answer = variant.solution.answers[name]
            asked = {"digits": answer.precision.digits, "decimals": answer.precision.decimals}
            if not answer.key.accepts(rounded(value, mode, **asked)):
                refused.append((variant.id, name, float(value), float(answer.key.value)))
    assert refused == []
