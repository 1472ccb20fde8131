"""A static choice that draws its options from pools of right and wrong ones: `options: 4`.

Where both pools are large enough, every second statement is kept for exams. So no student has
seen an exam's key, or can find it by ruling out wrong options known from practice.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import comb, prod

from baitap.answers.choice import Choice
from baitap.course import Purpose, Question
from baitap.course.outline import static_outline
from baitap.errors import BaitapError
from baitap.messages import tr
from baitap.variants.rng import Rng


@dataclass(frozen=True, slots=True)
class OptionPool:
    """The options of one part, by their position in the file."""

    part: str
    right: tuple[str, ...]
    wrong: tuple[str, ...]
    shown: int

    @property
    def can_split(self) -> bool:
        return len(self.right) >= 2 and len(self.wrong) >= 2 * (self.shown - 1)

    def of(self, purpose: Purpose) -> "OptionPool":
        if not self.can_split:
            return self
        half = slice(int(purpose is Purpose.EXAM), None, 2)
        return replace(self, right=self.right[half], wrong=self.wrong[half])

    @property
    def size(self) -> int:
        return len(self.right) * comb(len(self.wrong), self.shown - 1)

    def draw(self, rng: Rng) -> Choice:
        return Choice(rng.pick(self.right), sorted(rng.sample(self.wrong, self.shown - 1)))


def pools_of(question: Question) -> list[OptionPool]:
    shown = question.metadata.options or 0
    translation = next(iter(question.translations.values()))
    parts = static_outline(translation, question.path).parts
    pools = []
    for part in parts:
        marks = {str(entry.position + 1): entry.mark for entry in part.entries}
        right, wrong = (tuple(n for n in marks if marks[n] == mark) for mark in ("x", ""))
        if right and len(right) + len(wrong) == len(marks):
            if len(wrong) < shown - 1:
                cause = tr("{count} options need more wrong ones to draw from.", count=shown)
                raise BaitapError(question.problem(cause, tr("Add wrong options."), part.line))
            pools.append(OptionPool(part.id, right, wrong, shown))
    if not pools:
        cause = tr("`options` is set, but the question has no choice to draw them for.")
        raise BaitapError(question.problem(cause, tr("Remove it."), translation.line))
    return pools


def draw_options(question: Question, seed: str, purpose: Purpose) -> Iterator[dict[str, Choice]]:
    """Each distinct set of options once, by part."""
    pools = [pool.of(purpose) for pool in pools_of(question)]
    rng, seen = Rng(seed, purpose, question.id), set[object]()
    while len(seen) < prod(pool.size for pool in pools):
        drawn = {pool.part: pool.draw(rng) for pool in pools}
        if (shown := tuple((choice.right, choice.wrong) for choice in drawn.values())) not in seen:
            seen.add(shown)
            yield drawn
