"""Question banks with computed, checked solutions. These names are the authors' API."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from baitap.answers.choice import Choice as Choice
    from baitap.answers.cluster import Cluster as Cluster
    from baitap.answers.formula import Exact as Exact
    from baitap.answers.formula import Formula as Formula
    from baitap.answers.grid import Grid as Grid
    from baitap.answers.number import Number as Number
    from baitap.answers.words import Words as Words
    from baitap.text.numbers import Real as Real
    from baitap.variants.generator import Generator as Generator
    from baitap.variants.generator import Solution as Solution
    from baitap.variants.generator import require as require
    from baitap.variants.rng import Rng as Rng

# Imported on first use, so that `baitap --help` does not wait for pydantic and numpy.
_HOMES = {
    "Choice": "answers.choice",
    "Cluster": "answers.cluster",
    "Exact": "answers.formula",
    "Formula": "answers.formula",
    "Grid": "answers.grid",
    "Words": "answers.words",
    "Generator": "variants.generator",
    "Number": "answers.number",
    "Real": "text.numbers",
    "Rng": "variants.rng",
    "Solution": "variants.generator",
    "require": "variants.generator",
}
__all__ = [
    "Choice",
    "Cluster",
    "Exact",
    "Formula",
    "Generator",
    "Grid",
    "Number",
    "Real",
    "Rng",
    "Solution",
    "Words",
    "require",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'baitap' has no attribute {name!r}")
        return getattr(import_module(f"baitap.{_HOMES[name]}"), name)
