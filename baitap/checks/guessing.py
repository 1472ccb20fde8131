"""Keys that a student could find without knowing the subject."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.displayed import displayed
from baitap.course import Question
from baitap.errors import Problem
from baitap.items.model import Item
from baitap.messages import tr
from baitap.text.language import Language
from baitap.variants.drawing import Variant

_BANK_MARGIN = 0.10  # over chance: 35% with four options
_FEWEST_QUESTIONS = 20  # in a smaller bank, some rule wins by luck
_MOST_COMMON_KEY = 0.70
_FEWEST_VARIANTS = 10
_MUCH_LONGER = 1.75


class GuessingRule(NamedTuple):
    by: Literal["longest", "shortest", "position", "rank"]
    place: int = 0

    def __str__(self) -> str:
        return {
            "longest": tr("the longest option"),
            "shortest": tr("the shortest option"),
            "position": tr("always {letter}", letter=letter(self.place).upper()),
            "rank": tr("rank {rank} from the smallest", rank=self.place + 1),
        }[self.by]


class Score(NamedTuple):
    """What a guessing rule earns on a question, and what blind chance would."""

    earned: float
    chance: float


def rule_scores(items: Sequence[Item]) -> dict[GuessingRule, Score]:
    """Each rule's mean score over the variants of a single-choice question."""
    earned: defaultdict[GuessingRule, list[Score]] = defaultdict(list)
    for item in items:
        if (answer := item.sole_choice) and not answer.multiple:
            for rule, score in _rules(answer):
                earned[rule].append(Score(score, 1 / len(answer.options)))
    # In a handful of variants, some rank wins by luck.
    telling = (rule for rule in earned if len(items) >= _FEWEST_VARIANTS or rule.by != "rank")
    return {rule: _mean(earned[rule]) for rule in telling}


def guessable_bank(
    questions: Iterable[Mapping[GuessingRule, Score]], code: str
) -> Iterator[Problem]:
    by_rule: defaultdict[GuessingRule, list[Score]] = defaultdict(list)
    for scores in questions:
        for rule, score in scores.items():
            by_rule[rule].append(score)
    for rule, found in by_rule.items():
        earned, chance = _mean(found)
        if len(found) >= _FEWEST_QUESTIONS and earned > chance + _BANK_MARGIN:
            cause = tr(
                "Keys can be guessed in {code}: '{rule}' scores {score:.0%} on {count} questions.",
                code=code,
                rule=rule,
                score=earned,
                count=len(found),
            )
            yield Problem(cause, fix=tr("Even out the options' lengths, and the mistakes' sizes."))


def predictable(
    question: Question, variants: Sequence[Variant], items: Sequence[Item], language: Language
) -> Iterator[Problem]:
    """Warnings about one question, from its variants in one language."""
    keys: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for item, variant in zip(items, variants, strict=True):
        for answer in item.answers:
            if question.is_template and answer.id in variant.solution.answers:
                keys[answer.id]["".join(sorted(answer.key_text(language).source.split("; ")))] += 1
    for name, counts in keys.items():
        [(_, most)], total = counts.most_common(1), counts.total()
        sampling_error = math.sqrt(_MOST_COMMON_KEY * (1 - _MOST_COMMON_KEY) / total)
        if total >= _FEWEST_VARIANTS and most / total > _MOST_COMMON_KEY + 2 * sampling_error:
            cause = tr(
                "{id}: The answer '{name}' hardly changes: {most} of {total} are equal.",
                id=question.id,
                name=name,
                most=most,
                total=total,
            )
            yield question.problem(cause, tr("Draw the outcome first, then inputs that give it."))
    scores = rule_scores(items)
    for rule, score in scores.items():
        if rule.by == "rank" and score.earned > 0.9:
            cause = tr(
                "{id}: There is a guessable key: '{rule}' scores {score:.0%}.",
                id=question.id,
                rule=rule,
                score=score.earned,
            )
            yield question.problem(cause, tr("Name mistakes on both sides of the key."))
    if scores and all(map(_key_is_much_longer, items)):
        cause = tr(
            "{id}: There is a guessable key: the right option is by far the longest.",
            id=question.id,
        )
        yield question.problem(cause, tr("Even out the lengths."), next(items[0].answers).line)


def _rules(answer: ChoiceAnswer) -> Iterator[tuple[GuessingRule, float]]:
    options = answer.options
    lengths = [len(displayed(option.text)) for option in options]
    for rule, extreme in (
        (GuessingRule("longest"), max(lengths)),
        (GuessingRule("shortest"), min(lengths)),
    ):
        tied = [o.correct for o, length in zip(options, lengths, strict=True) if length == extreme]
        yield rule, sum(tied) / len(tied)
    free = [option.correct for option in options if not option.pinned]
    for position, option in enumerate(options):
        chance = option.correct if option.pinned else sum(free) / len(free)  # over all shuffles
        yield GuessingRule("position", position), chance
    if all(option.value is not None for option in options):
        for rank, option in enumerate(sorted(options, key=lambda o: o.value or 0)):
            yield GuessingRule("rank", rank), option.correct


def _key_is_much_longer(item: Item) -> bool:
    if not (answer := item.sole_choice):
        return False
    lengths = sorted((len(displayed(option.text)), option.correct) for option in answer.options)
    (second, _), (longest, correct) = lengths[-2:]
    return correct and longest > max(_MUCH_LONGER * second, second + 20)


def _mean(scores: Sequence[Score]) -> Score:
    earned, chance = (sum(column) / len(scores) for column in zip(*scores, strict=True))
    return Score(earned, chance)
