"""Order a version's options, so that the keys' letters tell nothing.

Each key's letter is drawn freely. Letters that were evenly balanced would let a student who
knows the other answers count out the last one. Only a glaring key is drawn again.
"""

from collections import Counter
from collections.abc import Sequence

from baitap.answers.choice import ChoiceAnswer
from baitap.variants.rng import Rng

LONGEST_RUN = 4
_FEWEST_LETTERS = 4  # with fewer to choose from, to avoid a run would say too much
_FEWEST_TO_DOMINATE = 8
_MOST_TRIES = 20


def shuffle_seeds(choices: Sequence[ChoiceAnswer], *key: object) -> list[str]:
    """For each choice, the seed of its shuffle, by which every language gets the same order."""
    for attempt in range(_MOST_TRIES):
        seeds, letters = _without_runs(choices, Rng(*key, attempt))
        if not _one_dominates(letters):
            break
    return seeds


def _without_runs(choices: Sequence[ChoiceAnswer], rng: Rng) -> tuple[list[str], list[int]]:
    seeds: list[str] = []
    letters: list[int] = []  # of the keys that could have had any
    for choice in choices:
        for _ in range(_MOST_TRIES):
            seed = rng.numpy.bytes(16).hex()
            letter = _free_letter(choice.shuffled(Rng(seed)))
            if letters[-LONGEST_RUN:] != [letter] * LONGEST_RUN:
                break
        seeds.append(seed)
        letters += [] if letter is None else [letter]
    return seeds, letters


def _free_letter(choice: ChoiceAnswer) -> int | None:
    free = {index: option for index, option in enumerate(choice.options) if not option.pinned}
    if choice.multiple or len(free) < _FEWEST_LETTERS:
        return None
    return next((index for index, option in free.items() if option.correct), None)


def _one_dominates(letters: Sequence[int]) -> bool:
    return len(letters) >= _FEWEST_TO_DOMINATE and 3 * max(Counter(letters).values()) > 2 * len(
        letters
    )
