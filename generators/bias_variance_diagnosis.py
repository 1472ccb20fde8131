"""Exercise 5: diagnose training runs, read learning curves, and audit a measurement."""

from fractions import Fraction
from itertools import pairwise
from math import log10
from typing import Annotated, Self, get_args

from pydantic import Field, model_validator

from baitap import Choice, Generator, Number, Rng, Solution, require
from baitap.figures import Axis, Figure, Line, Note

from .diagnosis import LARGE_GAP, REVERSED_GAP, SMALL_GAP, Diagnosis, ErrorRates

RUN_NAMES = ("first", "second", "third")
# Diagnoses that are offered together: none can be defended where another is right.
RIVALS: tuple[tuple[Diagnosis, ...], ...] = (
    ("high_variance", "both", "high_bias", "good_fit"),
    ("high_variance", "both", "unfinished", "check_the_procedure"),
)
# Each explains a drop between two successive measurements of the audit.
CAUSES = ("epoch_average", "dropout", "augmentation")
NEGLIGIBLE_DROP = Fraction(1, 100)

Error = Annotated[Fraction, Field(ge=0, le=1)]


class BiasVarianceDiagnosis(Generator):
    runs: tuple[ErrorRates, ErrorRates, ErrorRates]
    curves: ErrorRates
    audit: tuple[Error, Error, Error, Error]  # as logged, then with each of CAUSES removed

    @model_validator(mode="after")
    def _is_clear_cut(self) -> Self:
        if self.curves.gap < 0 or self.curves.still_falling or self.curves.validation > 0.75:
            raise ValueError("curves need a finished run with training <= validation <= 0.75")
        *others, largest = sorted(self.drops())
        if largest < -REVERSED_GAP or max(map(abs, others)) > NEGLIGIBLE_DROP:
            raise ValueError("the audit needs one drop of 0.03 or more, and no other above 0.01")
        return self

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        shape: Diagnosis = rng.pick(["high_variance", "high_bias", "both"], weights=[1, 2, 1])
        labels = rng.sample([label for label in get_args(Diagnosis) if label != shape], 3)
        first, second, third = (ErrorRates.showing(label, rng) for label in labels)
        curves = ErrorRates.showing(shape, rng)
        require(curves.excess != curves.gap)
        cause, logged = rng.pick(CAUSES), rng.decimal(0.14, 0.30, 0.001)
        a, b, c = (
            rng.decimal(0.035, 0.07, 0.001) if step == cause else rng.decimal(0.001, 0.004, 0.001)
            for step in CAUSES
        )
        return cls(
            runs=(first, second, third),
            curves=curves,
            audit=(logged, logged - a, logged - a - b, logged - a - b - c),
        )

    def drops(self) -> list[Fraction]:
        return [earlier - later for earlier, later in pairwise(self.audit)]

    def solve(self) -> Solution:
        answers: dict[str, Number | Choice] = {}
        for name, run in zip(RUN_NAMES, self.runs, strict=True):
            # Each diagnosis on offer has its plan on offer, so neither list hints at the other.
            choice = Choice(run.diagnosis(), _rivals(run))
            answers[f"{name}_diagnosis"] = answers[f"{name}_remedies"] = choice
        drops, has_room = self.drops(), self.curves.gap >= LARGE_GAP
        cause = CAUSES[drops.index(max(drops))]
        return Solution(
            values={
                "run_names": RUN_NAMES,
                "diagnoses": [run.diagnosis() for run in self.runs],
                "more_data_helps": has_room,
                "drops": dict(zip(CAUSES, drops, strict=True)),
                "main_cause": cause,
            },
            answers={
                **answers,
                **_differences(self.curves),
                "more_data": Choice(
                    "closes_gap" if has_room else "curves_have_met",
                    follows={
                        "closes_gap": f"gap >= {100 * LARGE_GAP}",
                        "curves_have_met": f"Abs(gap) <= {100 * SMALL_GAP}",
                    },
                ),
                "cause": Choice(cause),
            },
            figures={"curves": _learning_curves(self.curves, has_room)},
        )


def _rivals(run: ErrorRates) -> tuple[Diagnosis, ...]:
    """Where both groups would do, the last digit of an error decides."""
    groups = [group for group in RIVALS if run.diagnosis() in group]
    return groups[int(1000 * run.training) % len(groups)]


def _differences(run: ErrorRates) -> dict[str, Number]:
    """In percentage points."""
    excess, gap = 100 * run.excess, 100 * run.gap
    shared = {"total": excess + gap}
    return {
        "excess": Number(
            excess,
            decimals=1,
            mistakes={"from_zero": 100 * run.training, "swapped": gap, "sign": -excess, **shared},
        ),
        "gap": Number(
            gap,
            decimals=1,
            mistakes={"from_zero": 100 * run.validation, "swapped": excess, "sign": -gap, **shared},
        ),
    }


def _learning_curves(run: ErrorRates, has_room: bool) -> Figure:
    """Curves that end at the run's errors: still closing if there is room, otherwise level."""
    shares = range(10, 101, 5)
    distances = [2 - log10(x) if has_room else ((100 - x) / 90) ** 5 for x in shares]
    training, validation, attainable = (
        100 * error for error in (run.training, run.validation, run.attainable)
    )
    above = [validation + 12 * distance for distance in distances]
    below = [training * (1 - 0.3 * distance) for distance in distances]
    # Under a training curve that ends on the floor, its number would read as the floor's.
    is_on_floor = has_room and run.excess < LARGE_GAP
    return Figure(
        [
            Line(list(zip(shares, above, strict=True)), "validation"),
            Line(list(zip(shares, below, strict=True)), "training"),
            Line([(10, attainable), (100, attainable)], "attainable", dash="dotted"),
            Note(100, validation, validation, side="above"),
            Note(100, training, training, side="above" if is_on_floor else "below"),
        ],
        x=Axis("share", low=0),
        y=Axis("error", low=0),
    )
