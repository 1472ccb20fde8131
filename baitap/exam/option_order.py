"""Order the options of a version's choices, so that the keys' letters tell nothing."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from baitap.answers.choice import ChoiceAnswer
from baitap.variants.rng import Rng

LONGEST_RUN = 2
_SWAPS_PER_QUESTION = 50


def key_positions(answers: Sequence[ChoiceAnswer], rng: Rng) -> list[int | None]:
    """Where each single key goes: evenly over the letters, and without long runs.

    Choices are balanced among those with as many options. Otherwise true/false questions would
    use up A and B, and leave C and D as the better guess in the rest.
    """
    allowed = [_possible_positions(answer) for answer in answers]
    sizes = [len(answer.options) for answer in answers]
    positions: list[int | None] = [None] * len(answers)
    used: Counter[tuple[int, int]] = Counter()
    for index in sorted(rng.shuffled(range(len(answers))), key=lambda n: len(allowed[n])):
        if allowed[index]:
            _, _, position = min(
                (used[sizes[index], position], tie, position)
                for tie, position in enumerate(rng.shuffled(allowed[index]))
            )
            used[sizes[index], position] += 1
            positions[index] = position
    for _ in range(_SWAPS_PER_QUESTION * len(answers)):
        if not (runs := _runs(positions)):
            break
        one, other = rng.pick(runs) - rng.integer(0, LONGEST_RUN), rng.pick(range(len(answers)))
        fits = positions[one] in allowed[other] and positions[other] in allowed[one]
        if fits and sizes[one] == sizes[other]:
            swapped = positions.copy()
            swapped[one], swapped[other] = positions[other], positions[one]
            positions = swapped if len(_runs(swapped)) <= len(runs) else positions
    return positions


def reordered(answer: ChoiceAnswer, rng: Rng, key_position: int | None = None) -> ChoiceAnswer:
    """Shuffled afresh, with the key at a position that `key_positions` gave."""
    options = list(answer.shuffled(rng).options)
    if key_position is not None:
        key = next(index for index, option in enumerate(options) if option.correct)
        options[key], options[key_position] = options[key_position], options[key]
    return replace(answer, options=tuple(options))


def _possible_positions(answer: ChoiceAnswer) -> list[int]:
    key, *others = (index for index, option in enumerate(answer.options) if option.correct)
    if others:
        return []
    if answer.options[key].pinned:
        return [key]
    return [index for index, option in enumerate(answer.options) if not option.pinned]


def _runs(positions: Sequence[int | None]) -> list[int]:
    """The last index of each stretch of equal keys that is too long."""
    return [
        index
        for index in range(LONGEST_RUN, len(positions))
        if positions[index] is not None and len({*positions[index - LONGEST_RUN : index + 1]}) == 1
    ]
