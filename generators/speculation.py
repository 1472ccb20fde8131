"""Speculative decoding: the rule that accepts a draft token, and the tokens gained in a pass."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase

from baitap import Number, Solution

Probabilities = Sequence[Fraction]
ZERO, ONE = Fraction(0), Fraction(1)


@dataclass(frozen=True, slots=True)
class DraftToken:
    name: str
    draft: Fraction
    target: Fraction
    acceptance: Fraction | None  # None for a token that is never proposed
    excess: Fraction
    residual: Fraction
    accepted: Fraction
    resampled: Fraction
    output: Fraction


def acceptance_rate(draft: Probabilities, target: Probabilities) -> Fraction:
    return sum(map(min, draft, target), ZERO)


def expected_tokens(rate: Fraction, draft_length: int) -> Fraction:
    """The pass yields its i-th extra token only if the first i drafts are all accepted."""
    if rate == 1:
        return Fraction(draft_length + 1)
    return (1 - rate ** (draft_length + 1)) / (1 - rate)


def solve_speculation(draft: Probabilities, target: Probabilities, draft_length: int) -> Solution:
    rate = acceptance_rate(draft, target)
    tokens = [
        _token(name, q, p, 1 - rate)
        for name, q, p in zip(ascii_uppercase, draft, target, strict=False)
    ]
    overdrawn = max((t for t in tokens if t.draft), key=lambda t: t.draft - t.target)
    underdrawn = next((token for token in tokens if token.excess), None)
    return Solution(
        values={
            "tokens": tokens,
            "overdrawn": overdrawn,
            "underdrawn": underdrawn,
            "rejection_rate": 1 - rate,
            "acceptance_rate": rate,
            "numerator": 1 - rate ** (draft_length + 1),
            "expected_tokens": expected_tokens(rate, draft_length),
        },
        answers={
            "acceptance": _acceptance(overdrawn.draft, overdrawn.target),
            **({"residual": _residual(underdrawn, tokens)} if underdrawn else {}),
            "acceptance_rate": _rate(rate, tokens),
            "expected_tokens": _expected(rate, draft_length),
        },
    )


def _token(name: str, q: Fraction, p: Fraction, rejection: Fraction) -> DraftToken:
    acceptance = min(ONE, p / q) if q else None
    excess = max(ZERO, p - q)
    residual = excess / rejection if rejection else ZERO
    accepted, resampled = q * (acceptance or 0), rejection * residual
    return DraftToken(
        name, q, p, acceptance, excess, residual, accepted, resampled, accepted + resampled
    )


def _acceptance(q: Fraction, p: Fraction) -> Number:
    mistakes = {
        "inverted": min(ONE, q / p) if p else None,
        "joint": min(p, q),
        "rejected": 1 - p / q,
        "difference": 1 - (q - p),
    }
    return Number(min(ONE, p / q), decimals=3, mistakes=mistakes)


def _residual(token: DraftToken, tokens: Sequence[DraftToken]) -> Number:
    mistakes = {
        "not_normalised": token.excess,
        "from_target": token.target,
        "absolute": token.residual / 2,
        "target_among_short": token.target / sum(t.target for t in tokens if t.excess),
        "over_target": token.excess / token.target,
    }
    return Number(token.residual, decimals=3, mistakes=mistakes)


def _rate(rate: Fraction, tokens: Sequence[DraftToken]) -> Number:
    chances = [(t.target, t.acceptance) for t in tokens if t.acceptance is not None]
    mistakes = {
        "rejection": 1 - rate,
        "same_token": sum(token.draft * token.target for token in tokens),
        "weighted_by_target": sum(p * chance for p, chance in chances),
        "unweighted": sum(chance for _, chance in chances) / Fraction(len(chances)),
    }
    return Number(rate, decimals=3, mistakes=mistakes)


def _expected(rate: Fraction, draft_length: int) -> Number:
    expected = expected_tokens(rate, draft_length)
    closed_form = "(1 - acceptance_rate**(draft_length + 1)) / (1 - acceptance_rate)"
    mistakes = {
        "no_bonus": expected - rate**draft_length,
        "drafts_only": expected - 1,
        "no_stop": 1 + draft_length * rate,
        "endless": 1 / (1 - rate) if rate < 1 else None,
        "all_accepted": draft_length + 1,
    }
    return Number(
        expected, decimals=2, mistakes=mistakes, follows=closed_form if rate < 1 else None
    )
