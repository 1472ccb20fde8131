from collections import Counter
from itertools import combinations

import pytest

from baitap.course import Purpose
from baitap.variants.drawing import canonical_variant
from tests.support import built_in, fresh, run, show


def test_gpus_that_run_for_the_hours_found_do_the_work():
    for variant in fresh("training-compute", 100):
        i, answers = variant.inputs, variant.solution.answers
        multiply_adds = i.n_params * i.tokens  # in one matrix product
        work = sum(2 * multiply_adds for _ in ("forward", "input gradient", "weight gradient"))
        assert answers["zettaflops"].key.value * 10**21 == work
        for hours, mfu in (
            (answers["first_hours"].key.value, i.first_mfu),
            (answers["second_hours"].key.value, i.second_mfu),
            (i.gpu_hours, answers["mfu_percent"].key.value / 100),
        ):
            assert float(hours) * 60 * 60 * i.peak_tflops * 1e12 * mfu == pytest.approx(work)


def test_the_budget_is_used_up_whichever_quantity_is_unknown():
    unknowns = set()
    for variant in fresh("training-compute", 50):
        i, found = variant.inputs, variant.solution.answers["affordable"].key.value * 10**9
        plan = {"n_params": i.n_params, "tokens": i.tokens, i.unknown: found}
        seconds = 6 * plan["n_params"] * plan["tokens"] / (i.peak_tflops * 10**12 * i.first_mfu)
        assert seconds == 3600 * i.budget_hours
        unknowns.add(i.unknown)
    assert unknowns == {"tokens", "n_params"}


def test_published_runs_stay_out_of_exams_and_share_no_compute_or_mfu():
    exercises = ("training-compute", "training-resources")
    drawn = [v for name in exercises for purpose in Purpose for v in fresh(name, 60, purpose)]
    published = [variant for variant in drawn if variant.solution.values["model"]]
    assert len(published) == 5
    assert {variant.purpose for variant in published} == {Purpose.PRACTICE, Purpose.LMS}
    published += [canonical_variant(built_in().question(name)) for name in exercises]
    for one, other in combinations(published, 2):
        for name in ("zettaflops", "mfu_percent"):
            keys = one.solution.answers[name].key, other.solution.answers[name].key
            is_textbook = one.purpose is other.purpose is None
            assert is_textbook or not keys[0].accepts(keys[1].value)


def test_every_verdict_occurs_and_none_is_near_a_boundary():
    verdicts = Counter()
    for variant in fresh("training-compute", 200):
        percent = variant.solution.answers["mfu_percent"].key.value
        assert all(abs(percent - boundary) >= 2 for boundary in (30, 50, 100))
        passed = sum(percent > boundary for boundary in (30, 50, 100))
        verdict = ("low", "usual", "high", "impossible")[passed]
        assert variant.solution.answers["plausibility"].right == (verdict,)
        verdicts[verdict] += 1
    assert len(verdicts) == 4
    assert max(verdicts.values()) < 90


@pytest.mark.parametrize(
    ("name", "n_params", "vocab_size", "d_model", "tokens", "peak", "hours", "mfu"),
    [
        ("Llama 2 13B", 12687769600, 32000, 5120, 2e12, 312, 368640, 0.3677),
        ("Llama 2 70B", 68451041280, 32000, 8192, 2e12, 312, 1720320, 0.4251),
        ("Llama 3 8B", 6979321856, 128256, 4096, 15e12, 989, 1300000, 0.1357),
        ("Llama 3 70B", 68451041280, 128256, 8192, 15e12, 989, 6400000, 0.2704),
        ("Llama 3.1 8B", 6979321856, 128256, 4096, 15e12, 989, 1460000, 0.1208),
        ("Llama 3.1 70B", 68451041280, 128256, 8192, 15e12, 989, 7000000, 0.2472),
    ],
)
def test_published_runs(name, n_params, vocab_size, d_model, tokens, peak, hours, mfu):
    shape = {"n_params": n_params, "vocab_size": vocab_size, "d_model": d_model}
    shown = show("training-compute", **shape, tokens=tokens, peak_tflops=peak, gpu_hours=hours)
    assert shown["values"]["implied_mfu"] == pytest.approx(mfu, abs=5e-5)
    assert name in shown["statement"]


@pytest.mark.parametrize(
    ("hours", "verdict"), [(1001, "low"), (1000, "usual"), (600, "usual"), (300, "high")]
)
def test_the_ends_of_a_range_belong_to_it(hours, verdict):
    inputs = {"n_params": 18e7, "tokens": 1e11, "peak_tflops": 100}  # 300 hours at peak
    assert show("training-compute", **inputs, gpu_hours=hours)["values"]["verdict"] == verdict


def test_invented_hours_are_never_credited_to_a_real_run():
    shown = show("training-compute", gpu_hours=50000)
    assert "Llama" not in shown["statement"] + shown["solution"]
    assert shown["values"]["verdict"] == "impossible"


def test_the_projection_is_called_negligible_only_when_it_is():
    llama_1b = {"n_params": 973078528, "vocab_size": 128256, "d_model": 2048}
    shown = show("training-compute", "--lang=en", **llama_1b)
    assert shown["values"]["projection_share"] == pytest.approx(0.27, abs=0.005)
    assert "small enough" not in shown["solution"]
    assert "small enough" in show("training-compute", "--lang=en")["solution"]


@pytest.mark.parametrize("setting", ["gpu_hours=0", "peak_tflops=-1", "first_mfu=40"])
def test_impossible_inputs_are_refused(setting):
    output = run("show", "training-compute", "--set", setting, status=2).output
    assert setting.partition("=")[0] in output
