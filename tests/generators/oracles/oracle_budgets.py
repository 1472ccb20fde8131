"""Parameter counts, FLOPs and cache sizes against the models that transformers builds."""

from itertools import product

import pytest
import torch
import transformers
from torch.utils.flop_counter import FlopCounterMode

from tests.support import fresh, show

COMPONENTS = {
    "norm_params": ("norm", "ln_"),
    "attention_params": ("attn",),
    "ffn_params": ("mlp",),
    "table_params": ("embed", "wte", "wpe", "lm_head"),
}


def build(config, **options):
    return transformers.AutoModelForCausalLM.from_config(config, **options)


def configuration(i):
    shared = {
        "vocab_size": i.vocab_size,
        "tie_word_embeddings": i.tied_embeddings,
        "num_hidden_layers": i.n_layers,
        "hidden_size": i.d_model,
        "num_attention_heads": i.n_heads,
    }
    if not i.gated_ffn:
        return transformers.GPT2Config(**shared, n_inner=i.d_ff, n_positions=i.learned_positions)
    # Llama's attention_bias would also bias the output projection.
    family = transformers.Qwen2Config if i.biases == "qkv" else transformers.LlamaConfig
    return family(**shared, intermediate_size=i.d_ff, num_key_value_heads=i.n_kv_heads)


def llama(n_layers, d_head, n_heads, n_kv_heads, d_ff=8, vocab_size=8, dtype=torch.float32):
    config = transformers.LlamaConfig(
        num_hidden_layers=n_layers,
        hidden_size=d_head * n_heads,
        num_attention_heads=n_heads,
        num_key_value_heads=n_kv_heads,
        intermediate_size=d_ff,
        vocab_size=vocab_size,
        tie_word_embeddings=False,
    )
    return build(config, dtype=dtype, attn_implementation="eager")


def matrix_flops(action):
    """In products with weights; attention's own products are batched, and counted apart."""
    with FlopCounterMode(display=False) as counter:
        action()
    return counter.get_flop_counts()["Global"][torch.ops.aten.mm]


@pytest.mark.parametrize("variant", fresh("parameter-count", 100), ids=lambda v: v.id)
def test_parameter_count(variant):
    with torch.device("meta"):
        model = build(configuration(variant.inputs))
    counts = dict.fromkeys(COMPONENTS, 0)
    for name, tensor in model.named_parameters():
        component = next(c for c, words in COMPONENTS.items() if any(w in name for w in words))
        counts[component] += tensor.numel()
    counts["total_params"] = sum(tensor.numel() for tensor in model.parameters())
    assert {name: variant.solution.answers[name].key.value for name in counts} == counts


@pytest.mark.parametrize(
    ("n_layers", "n_kv_heads", "d_ff", "tokens"), list(product([1, 3], [1, 4], [40, 96], [5, 16]))
)
def test_training_flops(n_layers, n_kv_heads, d_ff, tokens):
    model = llama(n_layers, 8, 4, n_kv_heads, d_ff, vocab_size=50).model  # no output projection
    n_params = sum(p.numel() for p in model.layers.parameters() if p.ndim == 2)
    ids = torch.zeros(1, tokens, dtype=torch.long)
    counted = matrix_flops(lambda: model(ids).last_hidden_state.sum().backward())
    for exercise in ("training-compute", "training-resources"):
        values = show(exercise, n_params=n_params, tokens=tokens)["values"]
        assert values["training_flops"] == counted


@pytest.mark.parametrize("variant", fresh("training-resources", 20), ids=lambda v: v.id)
def test_output_projection_flops(variant):
    i = variant.inputs
    with torch.device("meta"):
        model = llama(1, 64, i.d_model // 64, 1, vocab_size=i.vocab_size)
        counted = matrix_flops(lambda: model.lm_head(torch.zeros(1, i.d_model)))
    assert variant.solution.values["projection_flops"] == counted


@pytest.mark.parametrize(("n_layers", "d_ff"), list(product([1, 2], [24, 56])))
def test_training_state(n_layers, d_ff):
    working, master = (llama(n_layers, 8, 2, 1, d_ff, dtype=t) for t in (torch.bfloat16, None))
    working(torch.zeros(1, 3, dtype=torch.long)).logits.sum().backward()
    for low, high in zip(working.parameters(), master.parameters(), strict=True):
        high.grad = low.grad.float()
    optimiser = torch.optim.Adam(master.parameters())
    optimiser.step()
    kept = [*working.parameters(), *(p.grad for p in working.parameters()), *master.parameters()]
    kept += [s[moment] for s in optimiser.state.values() for moment in ("exp_avg", "exp_avg_sq")]
    values = show("training-resources", n_params=master.num_parameters())["values"]
    assert values["state_gb"] * 10**9 == pytest.approx(sum(tensor.nbytes for tensor in kept))


@pytest.mark.parametrize(
    ("n_layers", "d_head", "heads", "dtype"),
    list(product([1, 3], [4, 16], [(6, 2), (8, 1), (4, 4)], [torch.bfloat16, torch.float32])),
)
def test_kv_cache(n_layers, d_head, heads, dtype):
    n_heads, n_kv_heads = heads
    shape = {"n_layers": n_layers, "d_head": d_head, "n_heads": n_heads, "n_kv_heads": n_kv_heads}
    sizes = {"batch_size": 3, "context_length": 7, "bytes_per_value": dtype.itemsize}
    values = show("kv-cache", **shape, **sizes)["values"]
    for name, cached_heads in (("mha_bytes", n_heads), ("gqa_bytes", n_kv_heads)):
        model = llama(n_layers, d_head, n_heads, cached_heads, dtype=dtype)
        cache = model(torch.zeros(3, 7, dtype=torch.long), use_cache=True).past_key_values
        assert values[name] == sum(one.keys.nbytes + one.values.nbytes for one in cache.layers)
