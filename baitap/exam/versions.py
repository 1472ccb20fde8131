"""Put an exam's versions together, one at a time."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from baitap.answers.choice import ChoiceAnswer
from baitap.checks import Sampling, examine
from baitap.course import Purpose
from baitap.errors import BaitapError
from baitap.exam.eligibility import Pick
from baitap.exam.model import Exam, Slot, Task, Version, bubbled
from baitap.exam.option_order import key_positions, reordered
from baitap.exam.selection import Order, pick_questions
from baitap.exam.tasks import Setter
from baitap.exam.wording import wording
from baitap.items.model import Item
from baitap.variants.drawing import is_shared
from baitap.variants.rng import Rng


class Assembly:
    """Picks and checks the questions at once; the versions come as they are needed."""

    def __init__(self, order: Order, codes: Sequence[str], languages: Sequence[str]) -> None:
        self._order, self._codes = order, codes
        self._groups = _grouped(pick_questions(order))
        self._picks = [pick for group in self._groups for pick in group]
        self._headings = [index for index, group in enumerate(self._groups) for _ in group]
        self._check_canonical(languages)
        streams = {pick.question.id: pick.supply.endless() for pick in self._picks}
        printed = [order.course.info.languages[code] for code in languages]
        self._setters = [
            Setter(order, slot, pick, streams[pick.question.id], printed)
            for slot, pick in enumerate(self._picks)
        ]
        self._first = self._version(codes[0])
        self.exam = self._exam(languages)

    def versions(self) -> Iterator[Version]:
        yield self._first
        yield from map(self._version, self._codes[1:])

    def public_questions(self) -> list[str]:
        """Those that students can meet, just as they are, in practice or in the LMS."""
        questions = (pick.question for pick in self._picks)
        return [q.id for q in questions if {*q.metadata.use} != {Purpose.EXAM} and is_shared(q)]

    def repeated_questions(self) -> list[str]:
        """Parametric ones that ran out of variants before the last version."""
        wanted = 1 if self._order.file.blueprint.same_numbers else len(self._codes)
        return [
            pick.question.id
            for pick, setter in zip(self._picks, self._setters, strict=True)
            if pick.question.is_parametric and len(setter.digests) < wanted
        ]

    def unavoided_questions(self) -> list[str]:
        pairs = zip(self._picks, self._setters, strict=True)
        return [p.question.id for p, s in pairs if not s.digests.isdisjoint(p.supply.avoided)]

    def _check_canonical(self, languages: Sequence[str]) -> None:
        course = self._order.course.info
        sampling = Sampling(course, {}, 0, languages, {None: ["--course", str(course.root)]})
        questions = {pick.question.id: pick.question for pick in self._picks}.values()
        if problems := [p for q in questions for p in examine(sampling, q).findings.problems]:
            raise BaitapError(*problems)

    def _version(self, code: str) -> Version:
        taken: defaultdict[str, set[str]] = defaultdict(set)
        tasks = []
        for pick, setter in zip(self._picks, self._setters, strict=True):
            tasks.append(setter.next_task(taken[pick.question.id]))
            taken[pick.question.id].add(tasks[-1].digest)
        seed = self._order.seed
        return Version(code, _lettered(self._shuffled(tasks, Rng(seed, "order", code)), seed, code))

    def _shuffled(self, tasks: Sequence[Task], rng: Rng) -> list[Task]:
        """Within a heading and a kind, so that one answer sheet serves every version."""
        places = defaultdict(list)
        for slot, task in enumerate(tasks):
            if self._picks[slot].section.shuffle:
                places[self._headings[slot], _any_item(task).kind].append(slot)
        moved = {a: b for s in places.values() for a, b in zip(s, rng.shuffled(s), strict=True)}
        return [tasks[moved.get(slot, slot)] for slot in range(len(tasks))]

    def _exam(self, languages: Sequence[str]) -> Exam:
        file, course = self._order.file, self._order.course.info
        groups = [([p.section for p in g], all(map(_is_bubbled, g))) for g in self._groups]
        pictures = [*self._first.pictures(), *filter(None, [file.logo])]
        return Exam(
            sample=self._order.sample,
            seed=self._order.seed,
            course_id=course.id,
            codes=tuple(self._codes),
            blueprint=file.text,
            slots=tuple(map(self._slot, sorted(self._first.tasks, key=lambda task: task.slot))),
            wordings={c: wording(file.blueprint.header, groups, course, c) for c in languages},
            logo=file.logo.name if file.logo else None,
            pictures={picture.name: picture.data for picture in pictures},
        )

    def _slot(self, task: Task) -> Slot:
        pick, choice = self._picks[task.slot], bubbled(_any_item(task))
        return Slot(
            question_id=pick.question.id,
            chapter=pick.question.chapter,
            difficulty=pick.question.metadata.difficulty,
            points=pick.section.points,
            heading=self._headings[task.slot],
            options=len(choice.options) if choice else 0,
            lines=pick.section.open_lines,
            working_lines=pick.section.working_lines,
        )


def _grouped(picks: Sequence[Pick]) -> list[list[Pick]]:
    """Neighbours with one title share a heading. Without a title, their kind is their title."""
    ordered: list[Pick] = []
    for _, run in groupby(picks, key=lambda pick: id(pick.section)):
        ordered += sorted(run, key=lambda pick: pick.section.shuffle and not _is_bubbled(pick))
    groups = groupby(ordered, key=lambda pick: pick.section.title or _is_bubbled(pick))
    return [list(group) for _, group in groups]


def _is_bubbled(pick: Pick) -> bool:
    item = pick.supply.specimen.only(pick.parts)
    return item.kind == "choice" or (pick.section.as_choice and len([*item.answers]) == 1)


def _any_item(task: Task) -> Item:
    return next(iter(task.items.values()))


def _lettered(tasks: Sequence[Task], seed: str, code: str) -> tuple[Task, ...]:
    choices = {task.slot: choice for task in tasks if (choice := bubbled(_any_item(task)))}
    found = key_positions(list(choices.values()), Rng(seed, "keys", code))
    positions = dict(zip(choices, found, strict=True))

    def lettered(item: Item, slot: int) -> Item:
        rng = Rng(seed, "options", code, slot)  # afresh for each language, so that they agree
        parts = []
        for part in item.parts:
            answers = (
                reordered(a, rng, positions.get(slot)) if isinstance(a, ChoiceAnswer) else a
                for a in part.answers
            )
            parts.append(replace(part, answers=tuple(answers)))
        return replace(item, parts=tuple(parts))

    return tuple(
        replace(task, items={c: lettered(item, task.slot) for c, item in task.items.items()})
        for task in tasks
    )
