"""What a classifier's training and validation errors say about it. Errors are proportions."""

from fractions import Fraction
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from baitap import Rng

SMALL_GAP, LARGE_GAP, REVERSED_GAP = Fraction(2, 100), Fraction(8, 100), Fraction(-3, 100)

Diagnosis = Literal[
    "high_variance", "high_bias", "both", "good_fit", "unfinished", "check_the_procedure"
]

# By whether the excess is large, the gap is large, and the errors are still falling.
_DIAGNOSES: dict[tuple[bool, bool, bool], Diagnosis] = {
    (False, True, False): "high_variance",
    (True, False, False): "high_bias",
    (True, True, False): "both",
    (False, False, False): "good_fit",
    (True, False, True): "unfinished",
}


class ErrorRates(BaseModel):
    """The errors of a training run whose diagnosis is clear-cut."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    attainable: Fraction = Field(ge=0)
    training: Fraction = Field(le=1)
    validation: Fraction = Field(ge=0, le=1)
    still_falling: bool = False

    @model_validator(mode="after")
    def _is_clear_cut(self) -> Self:
        self.diagnosis()
        return self

    @classmethod
    def showing(cls, diagnosis: Diagnosis, rng: Rng) -> Self:
        """Errors well inside the region of this diagnosis."""
        # A small difference is also small in proportion only if the errors are not near 0.
        attainable = rng.decimal(0.08 if diagnosis == "good_fit" else 0.01, 0.20, 0.005)
        if diagnosis == "check_the_procedure":
            validation = attainable + _difference(rng, is_large=False)
            training = validation + rng.decimal(0.035, 0.07, 0.005)
            return cls(attainable=attainable, training=training, validation=validation)
        underfits, overfits, falling = next(k for k, d in _DIAGNOSES.items() if d == diagnosis)
        training = attainable + _difference(rng, is_large=underfits)
        validation = training + _difference(rng, is_large=overfits)
        return cls(
            attainable=attainable, training=training, validation=validation, still_falling=falling
        )

    @property
    def excess(self) -> Fraction:
        return self.training - self.attainable

    @property
    def gap(self) -> Fraction:
        return self.validation - self.training

    def diagnosis(self) -> Diagnosis:
        if self.gap <= REVERSED_GAP:
            return "check_the_procedure"
        signs = (self.excess >= LARGE_GAP, self.gap >= LARGE_GAP, self.still_falling)
        clear = all(0 <= d <= SMALL_GAP or d >= LARGE_GAP for d in (self.excess, self.gap))
        if not clear or signs not in _DIAGNOSES:
            raise ValueError("these errors and this trend have no single clear diagnosis")
        return _DIAGNOSES[signs]


def _difference(rng: Rng, *, is_large: bool) -> Fraction:
    return rng.decimal(0.09, 0.18, 0.001) if is_large else rng.decimal(0.002, 0.01, 0.001)
