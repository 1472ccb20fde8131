"""Which of two finished sequences wins when a log-probability is divided by length ** exponent."""

import math
from fractions import Fraction

from baitap import Choice, Number, Real, Solution

Finished = tuple[int, Fraction]  # length, and total log-probability

# Raising the exponent can only help the longer sequence, so its wins come last.
VERDICTS = ("never_long", "long_at_one", "long_from_middle", "always_long")


def tie_exponent(short: Finished, long: Finished) -> float:
    return math.log(long[1] / short[1]) / math.log(long[0] / short[0])


def long_wins(short: Finished, long: Finished, exponent: Fraction) -> bool:
    """Exact, by raising both sides to the exponent's denominator."""
    cost, stretch = long[1] / short[1], Fraction(long[0], short[0])
    return cost**exponent.denominator < stretch**exponent.numerator


def solve_lengths(short: Finished, long: Finished, exponent: Fraction) -> Solution:
    exponents = [Fraction(0), exponent, Fraction(1)]
    wins = [long_wins(short, long, power) for power in exponents]
    return Solution(
        values={
            "exponents": exponents,
            "divisors": [length ** float(exponent) for length, _ in (short, long)],
            "short_scores": [_score(short, power) for power in exponents],
            "long_scores": [_score(long, power) for power in exponents],
            "long_wins": wins,
            "token_probs": [math.exp(total / length) for length, total in (short, long)],
            "tie_exponent": tie_exponent(short, long),
        },
        answers={
            "short_score": _answer(short, exponent),
            "long_score": _answer(long, exponent),
            "winners": Choice(VERDICTS[sum(wins)], shuffle=False, follows=_from_scores(wins)),
        },
    )


def _from_scores(wins: list[bool]) -> dict[str, str]:
    """The two scores decide the middle exponent, among the verdicts that fit the outer two."""
    at_zero, _, at_one = wins
    conditions = {False: "long_score <= short_score", True: "long_score > short_score"}
    return {
        VERDICTS[at_zero + middle + at_one]: condition
        for middle, condition in conditions.items()
        if at_zero <= middle <= at_one
    }


def _score(sequence: Finished, exponent: Fraction) -> float:
    length, total = sequence
    return float(total) / math.pow(length, exponent)


def _answer(sequence: Finished, exponent: Fraction) -> Number:
    length, total = sequence
    mistakes: dict[str, Real] = {
        "multiplied": _score(sequence, -exponent),
        "mean": total / length,
        "times_exponent": total / (exponent * length),
        "whole_ratio": -math.pow(-total / length, exponent),
    }
    return Number(_score(sequence, exponent), decimals=3, mistakes=mistakes)
