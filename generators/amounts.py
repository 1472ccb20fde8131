"""Positive inputs, bounded so that any product of a few stays a printable number."""

from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, Field


def _not_tiny(amount: Fraction) -> Fraction:
    if amount * 10**9 < 1:  # pydantic would print this bound as a ratio of long integers
        raise ValueError("it must be at least 1e-9")
    return amount


Count = Annotated[int, Field(gt=0, le=10**18)]
Amount = Annotated[Fraction, Field(gt=0, le=10**18), AfterValidator(_not_tiny)]
Utilisation = Annotated[Fraction, Field(gt=0, le=1), AfterValidator(_not_tiny)]
