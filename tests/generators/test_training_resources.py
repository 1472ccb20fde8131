from itertools import count

import pytest

from tests.support import fresh, run, show


def test_time_agrees_with_the_tokens_that_the_cluster_reads_each_second():
    for variant in fresh("training-resources", 60):
        i, answers = variant.inputs, variant.solution.answers
        peak_tokens_per_second = i.peak_tflops * 1e12 / (2 * i.n_params + 4 * i.n_params)
        seconds = i.tokens / (peak_tokens_per_second * i.mfu * i.n_gpus)
        reached = i.tokens / (i.reported_hours * 3600) / peak_tokens_per_second
        expected = {
            "days": seconds / 86400,
            "gpu_hours": seconds / 3600 * i.n_gpus,
            "mfu_percent": 100 * reached,
            "projection_percent": 100 * i.vocab_size * i.d_model / i.n_params,
        }
        assert {n: float(answers[n].key.value) for n in expected} == pytest.approx(expected)


def test_the_fewest_gpus_are_found_by_adding_one_at_a_time():
    nearest_fails = set()
    for variant in fresh("training-resources", 60):
        i, needed = variant.inputs, variant.inputs.n_params * variant.inputs.bytes_per_param
        for gigabyte in (10**9, 2**30):
            fewest = next(n for n in count(1) if n * i.gpu_memory_gb * gigabyte >= needed)
            assert variant.solution.answers["min_gpus"].key.value == fewest
        assert 1 < fewest <= i.n_gpus
        nearest_fails.add(round(needed / (i.gpu_memory_gb * 10**9)) != fewest)
    assert nearest_fails == {True, False}


@pytest.mark.parametrize(
    ("n_params", "bytes_per_param", "gpu_memory_gb", "fewest"),
    [(70e9, 16, 80, 14), (70e9 + 1, 16, 80, 15), (1e6, 16, 80, 1), (1e8, 3, 0.1, 3)],
)
def test_exact_fits(n_params, bytes_per_param, gpu_memory_gb, fewest):
    sizes = {"n_params": n_params, "bytes_per_param": bytes_per_param}
    shown = show("training-resources", **sizes, gpu_memory_gb=gpu_memory_gb)
    assert shown["values"]["min_gpus"] == fewest


def test_the_bytes_are_itemised_only_for_a_known_recipe():
    assert "master copy" in show("training-resources", "--lang=en", bytes_per_param=18)["statement"]
    statement = show("training-resources", "--lang=en", bytes_per_param=7)["statement"]
    assert "take 7 bytes" in statement
    assert "master copy" not in statement


def test_names_need_an_exact_match():
    assert "Llama 2 13B" in show("training-resources", mfu=1)["statement"]
    for change in ({"tokens": 3e12}, {"peak_tflops": 300}, {"gpu_memory_gb": 40}):
        shown = show("training-resources", **change)
        assert "Llama 2 13B" not in shown["statement"] + shown["solution"]
    assert "A100" not in show("training-resources", peak_tflops=300)["statement"]


def test_the_projection_is_nearly_half_of_gpt_2_small():
    share = show("training-resources")["values"]["small_share"]
    assert share == pytest.approx(50257 / (12 * 12 * 768))


@pytest.mark.parametrize("setting", ["mfu=0", "mfu=1.2", "n_gpus=0", "gpu_memory_gb=0"])
def test_impossible_inputs_are_refused(setting):
    output = run("show", "training-resources", "--set", setting, status=2).output
    assert setting.partition("=")[0] in output
