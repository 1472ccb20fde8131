"""Whether a student's responses fit the key of another version far better than their own."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import prod
from typing import NamedTuple

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.cluster import ClusterAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import NumberAnswer
from baitap.marking.papers import PaperQuestion
from baitap.marking.responses import GivenResponse

_ODDS = 100  # how much likelier the other version must be, for each version that it could be
_CHANCE_OF_NUMBER = 0.05  # small whole numbers are common, as keys and as mistakes
_KNOWN_SHARES = [n / 10 for n in range(10)]


class SheetKey(NamedTuple):
    response: str | Fraction  # AC, TFFT or a number
    chance: float  # that a guess is right


class BetterFit(NamedTuple):
    code: str
    right: int
    right_on_own: int


SheetKeys = Mapping[str, SheetKey]  # by label


def sheet_keys(paper: Iterable[PaperQuestion]) -> SheetKeys:
    return {q.label: key for q in paper if q.on_sheet and (key := _key(q.entries[0].answer))}


def better_fit(
    responses: Mapping[str, GivenResponse], code: str, keys: Mapping[str, SheetKeys]
) -> BetterFit | None:
    """`keys` has every version, by its code."""
    given = {
        label: response.value if isinstance(response.value, Fraction) else response.text
        for label, response in responses.items()
        if response.text
    }
    right = {
        other: sum(given.get(label) == key.response for label, key in keys[other].items())
        for other in keys
    }
    best = max(right, key=right.__getitem__)
    if right[best] <= right[code]:
        return None
    odds = _likelihood(given, keys[best]) / _likelihood(given, keys[code])
    return BetterFit(best, right[best], right[code]) if odds > _ODDS * (len(keys) - 1) else None


def _key(answer: Answer) -> SheetKey | None:
    match answer:
        case ChoiceAnswer(options=options):
            letters = (letter(n).upper() for n, option in enumerate(options) if option.correct)
            return SheetKey("".join(letters), 1 / len(options))
        case ClusterAnswer(statements=statements):
            truths = ("T" if statement.is_true else "F" for statement in statements)
            return SheetKey("".join(truths), 0.5 ** len(statements))
        case NumberAnswer():
            return SheetKey(answer.key.value, _CHANCE_OF_NUMBER)
        case _:
            return None


def _likelihood(given: Mapping[str, str | Fraction], keys: SheetKeys) -> float:
    """Against pure guessing, for a student who knows some share of the answers and guesses the
    rest. Every share is taken to be as likely."""
    answered = [(given[n] == key.response, key.chance) for n, key in keys.items() if n in given]
    return sum(
        prod(1 - known + (known / chance if is_right else 0) for is_right, chance in answered)
        for known in _KNOWN_SHARES
    )
