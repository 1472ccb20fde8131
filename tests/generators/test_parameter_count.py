from math import prod

import pytest

from tests.support import fresh, run, show

SHAPE = ("n_layers", "d_model", "d_ff", "n_heads", "n_kv_heads", "vocab_size")
TIED = {"tied_embeddings": True}
QKV = {"biases": "qkv"}
GPT_2 = {"gated_ffn": False, "layer_norm": True, "biases": "all", "learned_positions": 1024}


def tensors(i):
    """The component and shape of every tensor, as a checkpoint would list them."""
    d, head = i.d_model, i.d_model // i.n_heads
    norm = [("norm_params", (d,))] * (2 if i.layer_norm else 1)

    def linear(component, inputs, outputs, bias):
        return [(component, (outputs, inputs))] + [(component, (outputs,))] * bias

    yield "table_params", (i.vocab_size, d)
    yield "table_params", (i.learned_positions, d)
    for _ in range(i.n_layers):
        yield from norm
        for heads in (i.n_heads, i.n_kv_heads, i.n_kv_heads):
            yield from linear("attention_params", d, heads * head, i.biases != "none")
        yield from linear("attention_params", i.n_heads * head, d, i.biases == "all")
        yield from norm
        for _ in range(2 if i.gated_ffn else 1):
            yield from linear("ffn_params", d, i.d_ff, i.biases == "all")
        yield from linear("ffn_params", i.d_ff, d, i.biases == "all")
    yield from norm
    if not i.tied_embeddings:
        yield from linear("table_params", d, i.vocab_size, False)


def test_counts_equal_those_of_a_list_of_tensors():
    variants = fresh("parameter-count", 150)
    for variant in variants:
        expected = dict.fromkeys(["attention_params", "ffn_params", "norm_params"], 0)
        expected["table_params"] = 0
        for component, shape in tensors(variant.inputs):
            expected[component] += prod(shape)
        expected["total_params"] = sum(expected.values())
        assert {name: variant.solution.answers[name].key.value for name in expected} == expected
    inputs = [variant.inputs for variant in variants]
    assert {i.biases for i in inputs} == {"none", "qkv", "all"}
    assert {i.tied_embeddings for i in inputs} == {True, False}
    assert {i.n_kv_heads < i.n_heads for i in inputs} == {True, False}


@pytest.mark.parametrize(
    ("name", "shape", "more", "published"),
    [
        ("Llama 2 7B", (32, 4096, 11008, 32, 32, 32000), {}, 6738415616),
        ("Llama 2 13B", (40, 5120, 13824, 40, 40, 32000), {}, 13015864320),
        ("Llama 2 70B", (80, 8192, 28672, 64, 8, 32000), {}, 68976648192),
        ("Llama 3 8B", (32, 4096, 14336, 32, 8, 128256), {}, 8030261248),
        ("Llama 3 70B", (80, 8192, 28672, 64, 8, 128256), {}, 70553706496),
        ("Llama 3.2 1B", (16, 2048, 8192, 32, 8, 128256), TIED, 1235814400),
        ("Mistral 7B", (32, 4096, 14336, 32, 8, 32000), {}, 7241732096),
        ("Qwen2.5 0.5B", (24, 896, 4864, 14, 2, 151936), TIED | QKV, 494032768),
        ("Qwen2.5 1.5B", (28, 1536, 8960, 12, 2, 151936), TIED | QKV, 1543714304),
        ("Qwen2.5 7B", (28, 3584, 18944, 28, 4, 152064), QKV, 7615616512),
        ("GPT-2 small", (12, 768, 3072, 12, 12, 50257), TIED | GPT_2, 124439808),
    ],
)
def test_published_totals(name, shape, more, published):
    shown = show("parameter-count", **dict(zip(SHAPE, shape, strict=True)), **more)
    assert shown["values"]["total_params"] == shown["values"]["reported_params"] == published
    assert name in shown["statement"]


def test_the_width_is_rounded_up_and_not_to_the_nearest_multiple():
    values = show("parameter-count", d_model=5120, d_ff=13824)["values"]
    assert (values["d_ff_multiples"], values["follows_rule"]) == (54, True)  # from 53.33


def test_a_changed_shape_loses_the_real_name_and_its_total():
    shown = show("parameter-count", tied_embeddings=True)
    assert shown["values"]["total_params"] == 6738415616 - 131072000
    assert "Llama" not in shown["statement"] + shown["solution"]


@pytest.mark.parametrize("setting", ["n_heads=33", "n_kv_heads=5"])
def test_heads_must_divide(setting):
    assert "must divide" in run("show", "parameter-count", "--set", setting, status=2).output
