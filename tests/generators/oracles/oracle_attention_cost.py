"""Exercise 9's ratio of FLOPs against torch's count for a Llama block with 12d² weights."""

import pytest
import torch
from torch.utils.flop_counter import FlopCounterMode
from transformers import LlamaConfig, LlamaModel

from tests.support import show


@pytest.mark.parametrize("pages", [10, 25, 40, 65])
@pytest.mark.parametrize("d_model", [24, 48, 96, 192, 384])
def test_attention_ratio(d_model, pages):
    shown = show("model-family", d_model=d_model, pages=pages, tokens_per_page=[2, 3])
    config = LlamaConfig(
        vocab_size=8,
        hidden_size=d_model,
        intermediate_size=8 * d_model // 3,
        num_hidden_layers=1,
        num_attention_heads=4,
        attn_implementation="eager",
    )
    model = LlamaModel(config)
    with FlopCounterMode(display=False) as counter:
        model(torch.zeros((1, 3 * pages), dtype=torch.long))
    counts = counter.get_flop_counts()["LlamaModel.layers.0"]
    key = next(a["value"] for a in shown["answers"] if a["id"] == "attention_ratio")
    assert key == pytest.approx(counts[torch.ops.aten.bmm] / counts[torch.ops.aten.mm], rel=1e-12)
