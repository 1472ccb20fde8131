"""Set a picked question for one version after another: checked, and equally hard each time."""

import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice

from baitap.checks import render_checked
from baitap.errors import BaitapError
from baitap.exam.eligibility import Pick
from baitap.exam.marks import marking_scheme
from baitap.exam.model import Task
from baitap.exam.selection import Order
from baitap.items.model import Item
from baitap.text.language import Language
from baitap.variants.drawing import Variant

_MOST_TRIES = 200


class Setter:
    """Picks of one question share their `variants`, so that none is used twice."""

    def __init__(
        self,
        order: Order,
        slot: int,
        pick: Pick,
        variants: Iterator[Variant],
        languages: Sequence[Language],
    ) -> None:
        self._order, self._slot, self._pick = order, slot, pick
        self._variants, self._languages = variants, languages
        self._last: Task | None = None
        self.digests: set[str] = set()

    def next_task(self, taken: Collection[str]) -> Task:
        """In a variant whose digest is not `taken` by the same question on this paper."""
        question, blueprint = self._pick.question, self._order.file.blueprint
        if self._last and (blueprint.same_numbers or not question.is_parametric):
            return self._last
        for variant in islice(self._variants, _MOST_TRIES):
            if variant.digest not in taken and (items := self._items(variant)):
                item = next(iter(items.values()))
                marks = marking_scheme(item, self._pick.section.points, blueprint.mark_step)
                self._last = Task(self._slot, variant.digest, marks, items)
                break
        if self._last is None or self._last.digest in taken:
            cause = f"{question.id}: it has too few variants for what the blueprint asks of it"
            raise BaitapError(question.problem(cause, "Ask it less often, or widen its ranges."))
        self.digests.add(self._last.digest)
        return self._last

    def _items(self, variant: Variant) -> Mapping[str, Item] | None:
        checked, items = self._checked(variant), {}
        for language in self._languages:
            rng = variant.stream("mistakes")
            item = self._pick.set_from(checked[language.code], language, rng)
            if not item or (self._last and _shape(item) != _shape(self._last.items[language.code])):
                return None
            items[language.code] = item
        return items

    def _checked(self, variant: Variant) -> Mapping[str, Item]:
        question = self._pick.question
        try:
            return render_checked(question, variant, self._languages)
        except BaitapError as error:
            # No exam comes of this run, so its seed is no secret.
            flags = ["--variant", str(variant.number), "--purpose", self._order.purpose]
            flags = [*flags, "--seed", variant.seed] if question.is_parametric else []
            flags += ["--course", str(question.root)]
            command = shlex.join(["baitap", "show", question.id, *flags])
            raise BaitapError(*(replace(p, command=command) for p in error.problems)) from None


def _shape(item: Item) -> object:
    """What a template could still vary within one form."""
    steps = [[step.weight for step in part.marking] for part in item.parts]
    return steps, [(a.id, a.type, len(getattr(a, "options", ()))) for a in item.answers]
