"""The shape of a decoder-only Transformer, and the parameters that it holds."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Literal

from baitap import Rng, require

Biases = Literal["none", "qkv", "all"]  # "all" is every linear layer inside the blocks

BILLION = 10**9
_VOCABULARIES = (20480, 32000, 32768, 49152, 50304, 64000, 65536, 100352, 128256, 151936)


@dataclass(frozen=True)
class Decoder:
    """By default with SwiGLU, RMSNorm, RoPE and no biases. Counts include biases."""

    n_layers: int
    d_model: int
    d_ff: int
    n_heads: int
    n_kv_heads: int
    vocab_size: int
    tied_embeddings: bool = False
    gated_ffn: bool = True
    layer_norm: bool = False
    biases: Biases = "none"
    learned_positions: int = 0

    @property
    def d_head(self) -> int:
        return self.d_model // self.n_heads

    @property
    def d_kv(self) -> int:
        return self.n_kv_heads * self.d_head

    @property
    def block_attention_matrices(self) -> int:
        return 2 * self.d_model**2 + 2 * self.d_model * self.d_kv

    @property
    def block_attention_biases(self) -> int:
        qkv = self.d_model + 2 * self.d_kv
        return {"none": 0, "qkv": qkv, "all": qkv + self.d_model}[self.biases]

    @property
    def n_ffn_matrices(self) -> int:
        return 3 if self.gated_ffn else 2

    @property
    def block_ffn_matrices(self) -> int:
        return self.n_ffn_matrices * self.d_model * self.d_ff

    @property
    def block_ffn_biases(self) -> int:
        outputs = (self.n_ffn_matrices - 1) * self.d_ff + self.d_model
        return outputs if self.biases == "all" else 0

    @property
    def params_per_norm(self) -> int:
        return 2 * self.d_model if self.layer_norm else self.d_model

    @property
    def token_table(self) -> int:
        return self.vocab_size * self.d_model

    @property
    def attention_params(self) -> int:
        return self.n_layers * (self.block_attention_matrices + self.block_attention_biases)

    @property
    def ffn_params(self) -> int:
        return self.n_layers * (self.block_ffn_matrices + self.block_ffn_biases)

    @property
    def norm_params(self) -> int:
        return (2 * self.n_layers + 1) * self.params_per_norm

    @property
    def table_params(self) -> int:
        """The token and position embeddings, and the output projection."""
        tables = 1 if self.tied_embeddings else 2
        return tables * self.token_table + self.learned_positions * self.d_model

    @property
    def total_params(self) -> int:
        return self.attention_params + self.ffn_params + self.norm_params + self.table_params

    @property
    def matrix_params(self) -> int:
        """The N of C = 6ND: no norms, biases, embeddings or output projection."""
        return self.n_layers * (self.block_attention_matrices + self.block_ffn_matrices)


def equal_cost_width(d_model: int) -> Fraction:
    """The d_ff at which three FFN matrices hold as much as two of width 4d."""
    return Fraction(8 * d_model, 3)


def round_up(value: Fraction, multiple: int) -> int:
    return ceil(value / multiple) * multiple


def invent_decoder(rng: Rng, narrowest: int, widest: int) -> Decoder:
    """A shape with the proportions of real models, and one key-value head per query head."""
    d_head = rng.pick([64, 128])
    d_model = rng.integer(narrowest, widest, 2 * d_head)
    n_heads, n_layers = d_model // d_head, rng.integer(8, 96, 2)
    require(55 <= d_model / n_layers <= 140 and n_heads <= 96)
    d_ff = round_up(equal_cost_width(d_model), 256)
    return Decoder(n_layers, d_model, d_ff, n_heads, n_heads, rng.pick(_VOCABULARIES))
