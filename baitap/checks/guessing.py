"""Keys that a student could find without knowing the subject."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.number import NumberAnswer
from baitap.checks.items import displayed
from baitap.course import Question
from baitap.errors import Problem
from baitap.items.model import Item

_BANK_MARGIN = 0.10  # over chance: 35% with four options
_FEWEST_QUESTIONS = 20  # in a smaller bank, some rule wins by luck
_MOST_COMMON_KEY = 0.70
_FEWEST_VARIANTS = 10
_MUCH_LONGER = 1.75


class Score(NamedTuple):
    """What a guessing rule earns on a question, and what blind chance would."""

    earned: float
    chance: float


def rule_scores(items: Sequence[Item]) -> dict[str, Score]:
    """Each rule's mean score over the variants of a single-choice question."""
    earned: defaultdict[str, list[Score]] = defaultdict(list)
    for item in items:
        answer = next(item.answers)
        if item.kind == "choice" and isinstance(answer, ChoiceAnswer) and not answer.multiple:
            for rule, score in _rules(answer):
                earned[rule].append(Score(score, 1 / len(answer.options)))
    # In a handful of variants, some rank wins by luck.
    telling = (rule for rule in earned if len(items) >= _FEWEST_VARIANTS or "rank" not in rule)
    return {rule: _mean(earned[rule]) for rule in telling}


def guessable_bank(questions: Iterable[Mapping[str, Score]], code: str) -> Iterator[Problem]:
    by_rule: defaultdict[str, list[Score]] = defaultdict(list)
    for scores in questions:
        for rule, score in scores.items():
            by_rule[rule].append(score)
    for rule, found in by_rule.items():
        earned, chance = _mean(found)
        if len(found) >= _FEWEST_QUESTIONS and earned > chance + _BANK_MARGIN:
            cause = (
                f"guessable keys ({code}): '{rule}' scores {earned:.0%} on {len(found)} questions"
            )
            yield Problem(cause, fix="Even out the options' lengths, and the mistakes' sizes.")


def predictable(question: Question, items: Sequence[Item]) -> Iterator[Problem]:
    """Warnings about one question, from its variants in one language."""
    keys: defaultdict[str, Counter[object]] = defaultdict(Counter)
    for item in items:
        for answer in item.answers:
            if isinstance(answer, NumberAnswer) and question.is_parametric:
                keys[answer.id][answer.precision.round(answer.key.value)] += 1
            elif isinstance(answer, ChoiceAnswer) and not answer.options[0].id.isdigit():
                right = (option for option in answer.options if option.correct)
                keys[answer.id][frozenset(option.text.source for option in right)] += 1
    for name, counts in keys.items():
        [(_, most)], total = counts.most_common(1), counts.total()
        sampling_error = math.sqrt(_MOST_COMMON_KEY * (1 - _MOST_COMMON_KEY) / total)
        if total >= _FEWEST_VARIANTS and most / total > _MOST_COMMON_KEY + 2 * sampling_error:
            cause = (
                f"{question.id}: the answer '{name}' hardly changes: {most} of {total} are equal"
            )
            yield question.problem(cause, "Draw the outcome first, then inputs that give it.")
    scores = rule_scores(items)
    for rule, score in scores.items():
        if "rank" in rule and score.earned > 0.9:
            cause = f"{question.id}: guessable key: '{rule}' scores {score.earned:.0%}"
            yield question.problem(cause, "Name mistakes on both sides of the key.")
    if scores and all(map(_key_is_much_longer, items)):
        cause = f"{question.id}: guessable key: the right option is by far the longest"
        yield question.problem(cause, "Even out the lengths.", language=items[0].language)


def _rules(answer: ChoiceAnswer) -> Iterator[tuple[str, float]]:
    options = answer.options
    lengths = [len(displayed(option.text)) for option in options]
    for rule, extreme in (
        ("the longest option", max(lengths)),
        ("the shortest option", min(lengths)),
    ):
        tied = [o.correct for o, length in zip(options, lengths, strict=True) if length == extreme]
        yield rule, sum(tied) / len(tied)
    free = [option.correct for option in options if not option.pinned]
    for position, option in enumerate(options):
        chance = option.correct if option.pinned else sum(free) / len(free)  # over all shuffles
        yield f"always {letter(position).upper()}", chance
    if all(option.value is not None for option in options):
        for rank, option in enumerate(sorted(options, key=lambda o: o.value or 0), 1):
            yield f"rank {rank} from the smallest", option.correct


def _key_is_much_longer(item: Item) -> bool:
    answer = next(item.answers)
    if not isinstance(answer, ChoiceAnswer):
        return False
    lengths = sorted((len(displayed(option.text)), option.correct) for option in answer.options)
    (second, _), (longest, correct) = lengths[-2:]
    return correct and longest > max(_MUCH_LONGER * second, second + 20)


def _mean(scores: Sequence[Score]) -> Score:
    earned, chance = (sum(column) / len(scores) for column in zip(*scores, strict=True))
    return Score(earned, chance)
