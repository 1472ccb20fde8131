"""The memory that mixed-precision Adam keeps for a model, and the GPUs that hold it."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from baitap import Number

from .decoder import BILLION


@dataclass(frozen=True)
class Recipe:
    """Bytes for each parameter. Adam keeps two moments."""

    weight: int = 2
    gradient: int = 2
    master: int = 4
    moment: int = 4

    @property
    def total(self) -> int:
        return self.weight + self.gradient + self.master + 2 * self.moment


RECIPES = {
    Fraction(recipe.total): recipe
    for recipe in (Recipe(), Recipe(gradient=4), Recipe(moment=2), Recipe(moment=1))
}


def memory_answers(n_params: int, bytes_per_param: Fraction, gpu_gb: Fraction) -> dict[str, Number]:
    billions = Fraction(n_params, BILLION)
    state_gb = billions * bytes_per_param
    wrong_gb = {name: billions * size for name, size in _wrong_sizes(bytes_per_param).items()}
    gpus = state_gb / gpu_gb
    return {
        "state_gb": Number(
            state_gb,
            digits=4,
            relative=0.005,
            mistakes={**wrong_gb, "gib": state_gb * BILLION / 2**30},
        ),
        "min_gpus": Number(
            ceil(gpus),
            follows="ceiling(state_gb / gpu_memory_gb)",
            mistakes={
                "rounded_down": floor(gpus),
                "unrounded": round(gpus, 1),
                **{name: ceil(size / gpu_gb) for name, size in wrong_gb.items()},
            },
        ),
    }


def _wrong_sizes(bytes_per_param: Fraction) -> dict[str, int | Fraction]:
    sizes: dict[str, int | Fraction] = {"bits": 8 * bytes_per_param}
    if recipe := RECIPES.get(bytes_per_param):
        sizes |= {
            "weights_only": recipe.weight,
            "no_master": recipe.total - recipe.master,
            "all_fp32": 5 * 4,
        }
    return sizes
