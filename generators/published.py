"""Published model shapes, from the configurations in litgpt 0.5.13 and the makers' model cards.

A name is shown only when a variant's inputs match one of these exactly.
"""

from typing import NamedTuple


class Model(NamedTuple):
    """A decoder with SwiGLU, RMSNorm and RoPE."""

    name: str
    nominal_billions: int
    n_layers: int
    d_model: int
    d_ff: int
    n_heads: int
    n_kv_heads: int
    vocab_size: int
    tied_embeddings: bool
    max_context: int

    @property
    def d_head(self) -> int:
        return self.d_model // self.n_heads


MODELS = (
    Model("Llama 2 7B", 7, 32, 4096, 11008, 32, 32, 32000, False, 4096),
    Model("Llama 2 13B", 13, 40, 5120, 13824, 40, 40, 32000, False, 4096),
    Model("Llama 2 70B", 70, 80, 8192, 28672, 64, 8, 32000, False, 4096),
    Model("Llama 3 8B", 8, 32, 4096, 14336, 32, 8, 128256, False, 8192),
    Model("Llama 3 70B", 70, 80, 8192, 28672, 64, 8, 128256, False, 8192),
    Model("Mistral 7B v0.1", 7, 32, 4096, 14336, 32, 8, 32000, False, 4096),
)
