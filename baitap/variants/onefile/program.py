"""A one-file question as a whole: how to draw its inputs, and how to solve them."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import islice

from baitap.answers.base import Computed
from baitap.answers.number import Number
from baitap.course.question import Question
from baitap.errors import BaitapError, Problem, nearest
from baitap.figures import Figure
from baitap.limits import MAX_DRAWS
from baitap.messages import tr
from baitap.variants.generator import Redraw, Solution
from baitap.variants.onefile.carries import Derivation, derive
from baitap.variants.onefile.definitions import Definitions
from baitap.variants.onefile.evaluation import Evaluation, Locals, as_fault
from baitap.variants.onefile.faults import FormulaFault, placed
from baitap.variants.onefile.filling import Filler, check_filters
from baitap.variants.onefile.inline import InlineKey, InlineText, read_inline
from baitap.variants.onefile.keys import Asking, Worked, is_rounded
from baitap.variants.onefile.options import NEUTRAL, ComputedOptions
from baitap.variants.onefile.template import Frame, TagReader
from baitap.variants.onefile.values import Value
from baitap.variants.rng import Rng

_SORTING = {"solve", "eigenvalues", "modes", "divisors"}  # of what has no order of its own
_TRIAL_DRAWS = 16  # from which each key's kind is settled


class Program:
    def __init__(self, question: Question) -> None:
        front = question.metadata
        self.path = question.path
        if front.generator is not None:
            line = (*front.draw, *front.require, *front.let)[0].line
            cause = tr("the question has both a generator and `draw`, `require` or `let`")
            raise BaitapError(Problem(cause, self.path, line, tr("Remove one or the other.")))
        self.definitions = Definitions(question.path, front.draw, front.require, front.let)
        self._tags = TagReader(self.definitions)
        texts = {
            code: read_inline(self._tags, translation.body, translation.line + 1)
            for code, translation in question.translations.items()
        }
        for insertion in self._tags.insertions:
            with placed(self.path, insertion.line):
                check_filters(insertion, NEUTRAL)
        _require_one_set_of_keys(question, texts)
        self.shown_inputs = self.definitions.shown_inputs(self._tags.sources)
        self.templates = {code: text.template for code, text in texts.items()}
        self._keys = next(iter(texts.values())).keys
        for name, line in self._tags.printed_keys:
            if name not in (names := [key.name for key in self._keys]):
                cause = tr("there is no answer '{name}'", name=name)
                raise BaitapError(Problem(cause, self.path, line, nearest(name, names)))
        self._is_decimal = {k.name: self.definitions.is_decimal(k.source.tree) for k in self._keys}
        self._option_lists = [
            ComputedOptions(self._tags, entries)
            for text in texts.values()
            for entries in text.option_lists
        ]
        self._derivations: dict[tuple[str, ...], Derivation | None] = {}

    def draw(self, rng: Rng) -> dict[str, Value]:
        evaluation = Evaluation(self.definitions, {}, rng)
        inputs = {name: evaluation.named(name) for name in self.definitions.inputs}
        for progress, condition in enumerate(self.definitions.conditions):
            if not evaluation.is_true(condition):
                cause = tr("the condition {condition} is too rarely met", condition=condition.text)
                fix = tr("Widen the ranges, or loosen the condition.")
                raise Redraw(Problem(cause, self.path, condition.line, fix), progress)
        return inputs

    def trials(self) -> Iterator[Locals]:
        """Inputs that are the same for every seed."""
        rng = Rng("trial")
        for _ in range(MAX_DRAWS):
            try:
                yield self.draw(rng)
            except Redraw:
                continue

    def solve(self, inputs: Locals) -> Solution:
        evaluation = Evaluation(self.definitions, inputs)
        filler = Filler(self._tags, evaluation)
        named = {n: evaluation.named(n) for d in self.definitions.lets for n in d.names}
        figures = {name: value for name, value in named.items() if isinstance(value, Figure)}
        values = {name: value for name, value in named.items() if name not in figures}
        flaws: list[Problem] = []
        answers: dict[str, Computed] = {}
        for key in self._keys:
            if _is_shown(filler, key.frames):
                answers[key.name] = self._answer(key, evaluation, answers, flaws)
        for options in self._option_lists:
            try:
                if fault := options.unfairness(filler):
                    flaws.append(Problem(fault.cause, self.path, options.line, fault.fix))
            except FormulaFault as error:
                raise evaluation.error(error, options.line) from None
        return Solution(values, answers, figures, filler.names, next(iter(flaws), None))

    def _answer(
        self,
        key: InlineKey,
        evaluation: Evaluation,
        earlier: Mapping[str, Computed],
        flaws: list[Problem],
    ) -> Computed:
        def flaw(cause: str, fix: str) -> None:
            flaws.append(Problem(cause, self.path, key.source.line, fix))

        worked = self._worked(key, evaluation)
        if worked.asking != self._askings.get(key.name, worked.asking):
            flaw(tr("the key is of another kind than usual"), tr("Give it a rounding."))
        try:
            answer = worked.answer()
            if isinstance(answer, Number):
                if answer.key.value and answer.key.accepts(answer.key.value * 0):
                    flaw(tr("the key rounds to 0"), tr("Ask for {{3 digits}}, or more decimals."))
                if followed := self._followed(worked, answer, evaluation, earlier):
                    return followed
                cause = tr("going on from the earlier answers, rounded as asked, misses this key")
                flaw(cause, tr("Ask for more digits earlier, or widen the tolerance, as in ± 2%."))
        except ValueError as error:  # from the kind of answer, in its own words
            fault = FormulaFault(str(error), tr("Mend the key, or ask it as a choice."))
            raise evaluation.error(fault, key.source.line) from None
        except (FormulaFault, ArithmeticError) as error:
            raise evaluation.error(as_fault(error), key.source.line) from None
        return answer

    def _worked(self, key: InlineKey, evaluation: Evaluation) -> Worked:
        value, is_decimal = evaluation.value(key.source), self._is_decimal[key.name]
        asking = self._askings.get(key.name, Asking())
        asking = asking if is_rounded(key) else asking.widened(value, is_decimal)
        mistakes = {
            name: None if isinstance(wrong, BaitapError) else wrong
            for name, wrong in self._mistakes(key, evaluation).items()
        }
        margin = key.margin and evaluation.value(key.margin)
        is_rising = self.definitions.function_giving(key.source.tree) in _SORTING
        return Worked(key, value, mistakes, margin, asking, is_decimal, is_rising)

    def _mistakes(self, key: InlineKey, evaluation: Evaluation) -> dict[str, Value]:
        """Each value, or the error for which the mistake cannot be made in this draw."""
        found = {}
        for mistake in key.mistakes:
            if _is_shown(Filler(self._tags, evaluation), mistake.frames):
                try:
                    found[mistake.name] = evaluation.value(mistake.source)
                except BaitapError as error:
                    found[mistake.name] = error
        return found

    def _followed(
        self,
        worked: Worked,
        number: Number,
        evaluation: Evaluation,
        earlier: Mapping[str, Computed],
    ) -> Number | None:
        """With its carry, if it has one. None if rounded earlier answers lead too far off."""
        numbers = {n: a for n, a in earlier.items() if isinstance(a, Number) and not a.options}
        if not numbers or number.options:
            return number
        if (names := (worked.key.name, *numbers)) not in self._derivations:
            sources = {key.name: key.source for key in self._keys if key.name in numbers}
            self._derivations[names] = derive(self.definitions, worked.key.source, sources)
        derivation = self._derivations[names]
        carry = derivation and derivation.carry(evaluation)
        reached = carry and carry.value({name: numbers[name].key.value for name in carry.answers})
        if not carry or reached is None or not _is_close(reached, number.key.value):
            return number
        return worked.following(number, carry, [numbers[name] for name in carry.answers])

    @cached_property
    def _askings(self) -> dict[str, Asking]:
        """Raises for a mistake that has a value in no trial."""
        askings: dict[str, Asking] = {}
        failures: dict[tuple[str, str], BaitapError | None] = {}
        for inputs in islice(self.trials(), _TRIAL_DRAWS if self._keys else 0):
            evaluation = Evaluation(self.definitions, inputs)
            for key in self._keys:
                if not _is_shown(Filler(self._tags, evaluation), key.frames):
                    continue
                if not is_rounded(key):
                    value, so_far = evaluation.value(key.source), askings.get(key.name, Asking())
                    askings[key.name] = so_far.widened(value, self._is_decimal[key.name])
                if any(failures.get((key.name, m.name), True) for m in key.mistakes):
                    for name, wrong in self._mistakes(key, evaluation).items():
                        if failures.get((key.name, name), True):
                            failures[key.name, name] = (
                                wrong if isinstance(wrong, BaitapError) else None
                            )
        for failure in filter(None, failures.values()):
            raise failure
        return askings


def _is_shown(filler: Filler, frames: tuple[Frame, ...]) -> bool:
    return next(filler.rounds(frames, {}), None) is not None


def _is_close(a: Value, b: Value) -> bool:
    return bool(abs(a - b) * 10**10 <= abs(b))


def _require_one_set_of_keys(question: Question, texts: Mapping[str, InlineText]) -> None:
    (first, own), *others = texts.items()
    for code, text in others:
        for position in range(max(len(own.keys), len(text.keys))):
            ours, theirs = own.keys[position : position + 1], text.keys[position : position + 1]
            if [key.likeness() for key in ours] != [key.likeness() for key in theirs]:
                line = theirs[0].source.line if theirs else question.translations[code].line
                cause = tr("{a} and {b} disagree on a key or its mistakes", a=first, b=code)
                fix = tr("Give both the same formulas and tags, in one order.")
                raise BaitapError(Problem(cause, question.path, line, fix))
