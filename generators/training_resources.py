"""Exercise 13: the time and memory that a training run needs."""

from collections.abc import Mapping
from fractions import Fraction
from math import ceil
from typing import Self

from baitap import Generator, Number, Rng, Solution, require

from .amounts import Amount, Count, Utilisation
from .decoder import BILLION, invent_decoder
from .published import GPT_2_SMALL, GPUS, LLAMA_2_7B, RUNS, PublishedRun
from .training import (
    DRAWN_RUNS,
    flops_answer,
    hours_answer,
    hours_at_peak,
    invent_tokens,
    mfu_answer,
    peak_flops_per_hour,
    rounded,
    training_flops,
)
from .training_memory import RECIPES, memory_answers

_REFERENCE = next(run for run in RUNS if run.model is LLAMA_2_7B)
_CLUSTERS = (64, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048, 4096)


class TrainingResources(Generator):
    n_params: Count  # the size of the whole model
    tokens: Count
    peak_tflops: Amount
    mfu: Utilisation
    n_gpus: Count
    bytes_per_param: Amount
    gpu_memory_gb: Amount
    reported_hours: Amount
    vocab_size: Count
    d_model: Count

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        if rng.chance(0.04):  # most invented draws are refused, so this is not rare
            return cls._of(rng.pick(DRAWN_RUNS["resources"]))
        shape, gpu = invent_decoder(rng, 2560, 7168), rng.pick(GPUS)
        n_params = rounded(shape.total_params, 2)
        tokens, reached = invent_tokens(rng, n_params), rng.decimal(0.2, 0.55, 0.001)
        hours = rounded(hours_at_peak(n_params, tokens, gpu.peak_tflops) / reached, 3)
        inputs = cls(
            n_params=n_params,
            tokens=tokens,
            peak_tflops=Fraction(gpu.peak_tflops),
            mfu=rng.decimal(0.3, 0.55, 0.05),
            n_gpus=rng.pick(_CLUSTERS),
            bytes_per_param=Fraction(rng.pick([10, 12, 16, 18], weights=[1, 1, 4, 2])),
            gpu_memory_gb=Fraction(gpu.memory_gb),
            reported_hours=Fraction(hours),
            vocab_size=shape.vocab_size,
            d_model=shape.d_model,
        )
        gpus = inputs.state_gb / inputs.gpu_memory_gb
        require(1 < gpus <= inputs.n_gpus and 0.1 <= gpus % 1 <= 0.9)
        require(ceil(gpus * BILLION / 2**30) == ceil(gpus))  # even if memory is read as GiB
        require(1 <= inputs.days <= 365 and abs(inputs.at_peak / hours - inputs.mfu) >= 0.03)
        return inputs

    @classmethod
    def _of(cls, run: PublishedRun) -> Self:
        size = 10 if run.model.nominal_billions == 70 else 18  # so that rounding up is clear-cut
        return cls(
            n_params=run.model.nominal_params,
            tokens=run.tokens,
            peak_tflops=Fraction(run.gpu.peak_tflops),
            mfu=Fraction(35, 100),
            n_gpus=2048,
            bytes_per_param=Fraction(size),
            gpu_memory_gb=Fraction(run.gpu.memory_gb),
            reported_hours=Fraction(run.gpu_hours),
            vocab_size=run.model.vocab_size,
            d_model=run.model.d_model,
        )

    @property
    def at_peak(self) -> Fraction:
        return hours_at_peak(self.n_params, self.tokens, self.peak_tflops)

    @property
    def days(self) -> Fraction:
        return self.at_peak / self.mfu / (24 * self.n_gpus)

    @property
    def state_gb(self) -> Fraction:
        return self.n_params * self.bytes_per_param / BILLION

    @classmethod
    def identities(cls) -> Mapping[str, tuple[object, object]]:
        import sympy

        v, d, layers = sympy.symbols("V d L", positive=True)
        return {"projection share": (2 * v * d / (2 * 12 * layers * d**2), v / (12 * layers * d))}

    def solve(self) -> Solution:
        per_hour = peak_flops_per_hour(self.peak_tflops)
        implied_mfu = self.at_peak / self.reported_hours
        projection = 2 * self.vocab_size * self.d_model
        gpus = self.state_gb / self.gpu_memory_gb
        return Solution(
            values={
                "training_flops": training_flops(self.n_params, self.tokens),
                "flops_per_gpu_hour": per_hour * self.mfu,
                "gpu_hours": self.at_peak / self.mfu,
                "days": self.days,
                "flops_available": per_hour * self.reported_hours,
                "implied_mfu": implied_mfu,
                "recipe": RECIPES.get(self.bytes_per_param),
                "state_gb": self.state_gb,
                "gpus_unrounded": gpus,
                "min_gpus": ceil(gpus),
                "projection_flops": projection,
                "forward_flops": 2 * self.n_params,
                **self._published_values(),
            },
            answers={
                "zettaflops": flops_answer(self.n_params, self.tokens),
                "gpu_hours": hours_answer(
                    self.at_peak, self.mfu, "zettaflops * 10**21 / flops_per_gpu_hour"
                ),
                "days": self._days_answer(),
                "mfu_percent": mfu_answer(
                    implied_mfu, "100 * zettaflops * 10**21 / flops_available"
                ),
                **memory_answers(self.n_params, self.bytes_per_param, self.gpu_memory_gb),
                **self._projection_answers(projection),
            },
        )

    def _days_answer(self) -> Number:
        return Number(
            self.days,
            digits=3,
            relative=0.01,
            follows="gpu_hours / (24 * n_gpus)",
            mistakes={
                "hours": self.days * 24,
                "one_gpu": self.days * self.n_gpus,
                "at_peak": self.days * self.mfu,
                "sixty": self.days * 24 / 60,
                "mfu_twice": self.days / self.mfu,
            },
        )

    def _projection_answers(self, flops: int) -> dict[str, Number]:
        millions, percent = Fraction(flops, 10**6), Fraction(100 * flops, 2 * self.n_params)
        return {
            "projection_megaflops": Number(
                millions,
                digits=4,
                relative=0.01,
                mistakes={
                    "no_additions": millions / 2,
                    "with_embedding": 2 * millions,
                    "with_backward": 3 * millions,
                    "square": millions * self.d_model / self.vocab_size,
                },
            ),
            "projection_percent": Number(
                percent,
                digits=3,
                relative=0.01,
                follows="100 * projection_megaflops * 10**6 / forward_flops",
                mistakes={
                    "no_additions": percent / 2,
                    "over_n": 2 * percent,
                    "over_training": percent / 3,
                    "with_backward": 3 * percent,
                    "proportion": percent / 100,
                },
            ),
        }

    def _published_values(self) -> dict[str, object]:
        hardware: tuple[object, ...] = (self.peak_tflops, self.gpu_memory_gb)
        gpu = next((g for g in GPUS if (g.peak_tflops, g.memory_gb) == hardware), None)
        ours = (self.n_params, self.vocab_size, self.d_model, self.tokens, self.reported_hours, gpu)
        run = next((run for run in RUNS if _facts(run) == ours), None)
        return {
            "gpu": gpu.name if gpu else "",
            "model": run.name if run else "",
            "matrix_params": run.model.matrix_params if run else None,
            "matrix_mfu": _matrix_mfu(run) if run else None,
            "reference_model": _REFERENCE.name,
            "reference_mfu": _matrix_mfu(_REFERENCE),
            "small_model": GPT_2_SMALL.name,
            "small_shape": (GPT_2_SMALL.n_layers, GPT_2_SMALL.d_model, GPT_2_SMALL.vocab_size),
            "small_share": Fraction(GPT_2_SMALL.token_table, GPT_2_SMALL.matrix_params),
        }


def _facts(run: PublishedRun) -> tuple[object, ...]:
    model = run.model
    return model.nominal_params, model.vocab_size, model.d_model, run.tokens, run.gpu_hours, run.gpu


def _matrix_mfu(run: PublishedRun) -> Fraction:
    return hours_at_peak(run.model.matrix_params, run.tokens, run.gpu.peak_tflops) / run.gpu_hours
