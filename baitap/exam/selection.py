"""Pick an exam's questions, or say why its blueprint cannot be met."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from baitap.course import Course, Purpose
from baitap.errors import BaitapError, Problem
from baitap.exam.allocation import Matching, Owners
from baitap.exam.blueprint_file import BlueprintFile, blueprint_paths, read_blueprint
from baitap.exam.eligibility import Misfit, Pick, filtered_out_by, fit
from baitap.exam.variant_pool import Supply
from baitap.variants.rng import Rng


@dataclass(frozen=True)
class Order:
    """What a run asks for."""

    course: Course
    file: BlueprintFile
    seed: str
    sample: bool = False
    avoided: Mapping[str, Collection[str]] = field(default_factory=dict)  # digests, by question

    @property
    def purpose(self) -> Purpose:
        """A sample is public, so it shows only what practice may show."""
        return Purpose.PRACTICE if self.sample else Purpose.EXAM


def pick_questions(order: Order) -> list[Pick]:
    """In the order of the sections."""
    return _Picker(order).pick()


def blueprint_problems(course: Course) -> list[Problem]:
    """The faults of the course's own blueprints. Those of its questions are left to the checks."""
    problems: list[Problem] = []
    for path in blueprint_paths(course.info.root):
        try:
            file = read_blueprint(path, course)
            if len(course.questions) == len(course.ids):
                pick_questions(Order(course, file, course.info.seed))
        except BaitapError as error:
            problems += (problem for problem in error.problems if problem.path == path)
    return problems


class _Picker:
    def __init__(self, order: Order) -> None:
        self.order, self.sections = order, order.file.blueprint.section
        self.language = next(iter(order.course.info.languages.values()))
        self.supplies = {
            name: Supply(q, order.seed, order.purpose, self.language, order.avoided.get(name, ()))
            for name, q in order.course.questions.items()
            if {Purpose.EXAM, order.purpose} <= {*q.metadata.use}
        }
        self.rivals: defaultdict[str, set[str]] = defaultdict(set)
        for name, question in order.course.questions.items():
            for other in set(question.metadata.gives_away) - {name}:
                self.rivals[name].add(other)
                self.rivals[other].add(name)
        self.named = [
            (index, name)
            for index, section in enumerate(self.sections)
            for name in (section.ids if section.takes_all_ids else ())
        ]
        self._fits: dict[tuple[int, str], Pick | Misfit] = {}

    def pick(self) -> list[Pick]:
        matching = self._matching()
        owners = matching.solve()
        if problems := [*self._named_problems(), *self._shortfalls(matching, owners)]:
            raise BaitapError(*sorted(dict.fromkeys(problems), key=lambda p: p.line or 0))
        drawn = [(owners[name], name) for name in self.supplies if name in owners]
        picks = (self._fit(*pair) for pair in sorted(self.named + drawn, key=lambda pair: pair[0]))
        return [pick for pick in picks if isinstance(pick, Pick)]

    def _fit(self, index: int, name: str) -> Pick | Misfit:
        if name not in self.supplies:
            needed = "both practice and exam, as a sample needs" if self.order.sample else "exam"
            return Misfit("ids", f"lacks {needed} in its `use`", "Name another question.")
        if (index, name) not in self._fits:
            step, rng = self.order.file.blueprint.mark_step, Rng(self.order.seed, "parts", name)
            section, supply = self.sections[index], self.supplies[name]
            self._fits[index, name] = fit(section, supply, step, self.language, rng)
        return self._fits[index, name]

    def _matching(self) -> Matching:
        questions = self.order.course.questions
        heaviest_first = sorted(enumerate(self.sections), key=lambda pair: -pair[1].points)
        drawing = {index: s for index, s in heaviest_first if not s.takes_all_ids}
        shuffled = Rng(self.order.seed, "picks").shuffled(self.supplies)
        return Matching(
            wanted={index: section.wanted for index, section in drawing.items()},
            points=[float(section.points) for section in self.sections],
            pools={
                index: [name for name in shuffled if not filtered_out_by(section, questions[name])]
                for index, section in drawing.items()
            },
            fits=lambda index, name: isinstance(self._fit(index, name), Pick),
            rivals=self.rivals,
            chapters={name: question.chapter for name, question in questions.items()},
            named={name: index for index, name in self.named},
            stale={n for n, s in self.supplies.items() if "" in s.avoided},  # static ones
        )

    def _named_problems(self) -> Iterator[Problem]:
        earlier: list[Pick] = []
        for index, name in self.named:
            found = self._fit(index, name)
            if isinstance(found, Pick):
                clash = next(filter(None, (self._clash(found, other) for other in earlier)), None)
                earlier.append(found)
                found = clash or found
            if isinstance(found, Misfit):
                cause = f"section {index + 1}: '{name}' {found.cause}"
                yield self.order.file.problem(("section", index, found.key), cause, found.fix)

    def _clash(self, pick: Pick, other: Pick) -> Misfit | None:
        if other.question.id in self.rivals[pick.question.id]:
            cause = f"cannot go with '{other.question.id}': one gives the other away"
            return Misfit("ids", cause, "Keep one of the two.")
        if pick.supply is not other.supply:
            return None
        if not pick.question.is_parametric:
            return Misfit("ids", "is static, so it cannot be asked twice", "Name it once.")
        # Other numbers do not hide a proof or a choice that the other pick is told.
        parts = pick.supply.specimen.parts
        worded = {p.id for p in parts if any(answer.type != "number" for answer in p.answers)}
        for one, two in (pick, other), (other, pick):
            told = {n for p in parts if p.id in one.parts for n in p.needs} - {*one.parts}
            if leaked := sorted(told & worded & {*two.parts}):
                cause = f"is asked twice, and one gives away the other's part '{leaked[0]}'"
                return Misfit("ids", cause, "Ask both parts in one question.")
        return None

    def _shortfalls(self, matching: Matching, owners: Owners) -> Iterator[Problem]:
        got = Counter(owners.values())
        for index, wanted in matching.wanted.items():
            if got[index] == wanted:
                continue
            found = [(name, self._fit(index, name)) for name in sorted(matching.pools[index])]
            exist = sum(isinstance(pick, Pick) for _, pick in found)
            cause = f"section {index + 1} asks for {wanted} question{'s' * (wanted > 1)}, "
            cause += f"but {exist} {'exists' if exist == 1 else 'exist'} that it can take"
            if got[index] < exist:
                cause += f", and other sections and `gives_away` leave it {got[index]}"
            fix = "Ask for fewer, widen its filters, or add questions."
            for name, misfit in found:
                if isinstance(misfit, Misfit) and misfit.key != "kind":
                    fix += f" '{name}', for one, {misfit.cause}. {misfit.fix}"
                    break
            if self.order.sample:
                fix += " A sample takes only questions whose `use` has practice too."
            yield self.order.file.problem(("section", index, "count"), cause, fix)
