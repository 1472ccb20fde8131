"""Published models, training runs and GPUs. A name is shown only when the inputs match exactly.

Shapes: litgpt 0.5.13 (litgpt/config.py) and the config.json of openai-community/gpt2. The makers
publish only rounded sizes; the exact counts are those that third parties report and that
transformers 5.27.1 gives.
Runs: the model cards in github.com/meta-llama/llama and github.com/meta-llama/llama-models.
GPUs: github.com/stas00/ml-engineering (compute/accelerator) and llm-analysis 0.2.2.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from .decoder import BILLION, Decoder


@dataclass(frozen=True, kw_only=True)
class Model(Decoder):
    name: str
    nominal_billions: int | Fraction
    max_context: int  # with full attention, so no longer than a sliding window
    reported_params: int

    @property
    def nominal_params(self) -> int:
        return int(self.nominal_billions * BILLION)


class Gpu(NamedTuple):
    name: str
    peak_tflops: int  # on dense 16-bit matrices; vendors often quote twice this, with sparsity
    memory_gb: int


class PublishedRun(NamedTuple):
    name: str
    model: Model
    tokens: int
    gpu_hours: int
    gpu: Gpu


# Each model starts with: layers, d, d_ff, query heads, key-value heads, vocabulary.
# fmt: off
LLAMA_2_7B = Model(
    32, 4096, 11008, 32, 32, 32000,
    name="Llama 2 7B", nominal_billions=7, max_context=4096, reported_params=6_738_415_616,
)
LLAMA_2_13B = Model(
    40, 5120, 13824, 40, 40, 32000,
    name="Llama 2 13B", nominal_billions=13, max_context=4096, reported_params=13_015_864_320,
)
LLAMA_2_70B = Model(
    80, 8192, 28672, 64, 8, 32000,
    name="Llama 2 70B", nominal_billions=70, max_context=4096, reported_params=68_976_648_192,
)
LLAMA_3_8B = Model(
    32, 4096, 14336, 32, 8, 128256,
    name="Llama 3 8B", nominal_billions=8, max_context=8192, reported_params=8_030_261_248,
)
LLAMA_3_70B = Model(
    80, 8192, 28672, 64, 8, 128256,
    name="Llama 3 70B", nominal_billions=70, max_context=8192, reported_params=70_553_706_496,
)
GPT_2_SMALL = Model(
    12, 768, 3072, 12, 12, 50257, tied_embeddings=True,
    gated_ffn=False, layer_norm=True, biases="all", learned_positions=1024,
    name="GPT-2 small", nominal_billions=Fraction("0.124"), max_context=1024,
    reported_params=124_439_808,
)

# The models whose exact count is known.
MODELS = (
    LLAMA_2_7B, LLAMA_2_13B, LLAMA_2_70B, LLAMA_3_8B, LLAMA_3_70B,
    Model(
        32, 4096, 14336, 32, 8, 32000,
        name="Mistral 7B v0.1", nominal_billions=7, max_context=4096,
        reported_params=7_241_732_096,
    ),
    Model(
        16, 2048, 8192, 32, 8, 128256, tied_embeddings=True,
        name="Llama 3.2 1B", nominal_billions=1, max_context=131072,
        reported_params=1_235_814_400,
    ),
    Model(
        24, 896, 4864, 14, 2, 151936, tied_embeddings=True, biases="qkv",
        name="Qwen2.5 0.5B", nominal_billions=Fraction("0.5"), max_context=32768,
        reported_params=494_032_768,
    ),
    Model(
        28, 1536, 8960, 12, 2, 151936, tied_embeddings=True, biases="qkv",
        name="Qwen2.5 1.5B", nominal_billions=Fraction("1.5"), max_context=32768,
        reported_params=1_543_714_304,
    ),
    Model(
        28, 3584, 18944, 28, 4, 152064, biases="qkv",
        name="Qwen2.5 7B", nominal_billions=7, max_context=32768, reported_params=7_615_616_512,
    ),
    GPT_2_SMALL,
)
# fmt: on

A100 = Gpu("A100 80GB", 312, 80)
H100 = Gpu("H100 SXM", 989, 80)
GPUS = (
    A100,
    H100,
    Gpu("A100 40GB", 312, 40),
    Gpu("H100 PCIe", 756, 80),
    Gpu("H200 SXM", 989, 141),
    Gpu("L40S", 362, 48),
    Gpu("V100 SXM 32GB", 125, 32),
)

# The cards give the 15 trillion tokens roughly, and do not say which H100 was used.
# Llama 3.2 is left out: it was pruned and distilled, so 6ND does not describe it.
RUNS = (
    PublishedRun("Llama 2 7B", LLAMA_2_7B, 2 * 10**12, 184_320, A100),
    PublishedRun("Llama 2 13B", LLAMA_2_13B, 2 * 10**12, 368_640, A100),
    PublishedRun("Llama 2 70B", LLAMA_2_70B, 2 * 10**12, 1_720_320, A100),
    PublishedRun("Llama 3 8B", LLAMA_3_8B, 15 * 10**12, 1_300_000, H100),
    PublishedRun("Llama 3 70B", LLAMA_3_70B, 15 * 10**12, 6_400_000, H100),
    PublishedRun("Llama 3.1 8B", LLAMA_3_8B, 15 * 10**12, 1_460_000, H100),
    PublishedRun("Llama 3.1 70B", LLAMA_3_70B, 15 * 10**12, 7_000_000, H100),
)
