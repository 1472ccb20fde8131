from itertools import count

import numpy as np
import pytest

from tests.support import fresh, run, show


def test_sizes_equal_those_of_real_tensors():
    for variant in fresh("kv-cache", 50):
        i, values = variant.inputs, variant.solution.values
        cell = np.zeros((), dtype=f"i{i.bytes_per_value}")
        for name, heads in (("mha_bytes", i.n_heads), ("gqa_bytes", i.n_kv_heads)):
            keys = np.broadcast_to(cell, (i.batch_size, heads, i.context_length, i.d_head))
            assert values[name] == sum(keys.nbytes + keys.nbytes for _ in range(i.n_layers))


@pytest.mark.parametrize(
    ("n_layers", "d_head", "n_heads", "n_kv_heads", "published"),
    [(32, 128, 32, 32, 524288), (80, 128, 64, 8, 327680), (24, 64, 14, 2, 12288)],
)
def test_bytes_per_token_of_published_models(n_layers, d_head, n_heads, n_kv_heads, published):
    shape = {"n_layers": n_layers, "d_head": d_head, "n_heads": n_heads, "n_kv_heads": n_kv_heads}
    assert (
        show("kv-cache", **shape, context_length=1, batch_size=1)["values"]["gqa_bytes"]
        == published
    )


def test_a_changed_shape_loses_the_real_name():
    assert "Llama 2 70B" in show("kv-cache")["statement"]
    assert "Llama" not in show("kv-cache", n_layers=81)["statement"]


def test_heads_must_form_groups():
    assert "must divide" in run("show", "kv-cache", "--set", "n_kv_heads=7", status=2).output


def test_the_most_sequences_are_found_by_adding_one_at_a_time():
    for variant in fresh("kv-cache", 50):
        i = variant.inputs
        shape = (i.n_layers, 2, i.n_kv_heads, i.context_length, i.d_head)
        each = np.broadcast_to(np.zeros((), dtype=f"i{i.bytes_per_value}"), shape).nbytes
        too_many = next(n for n in count() if n * each > i.free_gb * 10**9)
        assert variant.solution.answers["sequences"].key.value == too_many - 1


def test_no_saving_is_claimed_without_groups():
    shown = show("kv-cache", "--lang=en", n_heads=8)
    assert shown["values"]["gqa_bytes"] == shown["values"]["mha_bytes"] == 10 * 2**30
    assert "shrinks" not in shown["solution"]


def test_a_tiny_cache_of_half_bytes_is_not_graded_as_zero():
    shown = show("kv-cache", bytes_per_value=0.5, context_length=1, batch_size=1)
    assert shown["values"]["gqa_bytes"] == 81920
    assert all(a["tolerance"] < a["value"] for a in shown["answers"] if a["type"] == "number")
