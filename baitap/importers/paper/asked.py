"""A question of a paper while its kind and its key are being settled."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from baitap.importers.content import Block, Illustration, Line, filled, illustrations_in, words_of
from baitap.importers.keys.matching import KeyKind, Numbered
from baitap.importers.paper.options import Layout, lay_out
from baitap.importers.paper.stretches import SplitPaper, Stretch
from baitap.importers.wording import MENTIONS_FIGURE, level_in
from baitap.messages import tr

_ORDER_TAG = re.compile(r"\[\s*(?:\d\s*(?:,\s*(\w+)\s*)?|([A-Z]{2,3}))\]\s*(?=\S)")


@dataclass(eq=False)
class Asked:
    stretch: Stretch
    layout: Layout
    level: int | None
    repeats: list[Layout] = field(default_factory=list)  # as its solution prints it again
    listed: list[str] = field(default_factory=list)  # its keys in the paper's lists
    notes: list[str] = field(default_factory=list)

    @property
    def has_small_letters(self) -> bool:
        return bool(self.layout.options) and self.layout.options[0].letter.islower()

    @cached_property
    def wording(self) -> tuple[str, list[str]]:
        return _bare(self.layout.stem), [_bare(option.content) for option in self.layout.options]

    @property
    def numbered(self) -> Numbered:
        section, start = self.stretch.section, self.stretch.start
        takes: set[KeyKind] = {"letters"} if self.layout.options else {"short"}
        if self.has_small_letters:
            takes = {"verdicts"} if section.kind == "cluster" else {"letters", "verdicts"}
        if section.kind == "open" and (self.has_small_letters or not self.layout.options):
            takes = set()
        is_automatic = bool(start and start.is_autonumbered)
        return Numbered(self.stretch.number, section.number, frozenset(takes), is_automatic)


def gather(paper: SplitPaper) -> list[Asked]:
    """The questions, each with the solution that the end of the paper gives it.

    The key lists' positions are changed to count these.
    """
    questions: list[Asked] = []
    counts = []
    solutions: list[Stretch] = []
    for stretch in paper.stretches:
        counts.append(len(questions))
        layout = lay_out(stretch.body)
        if not (stretch.body or stretch.solution or stretch.answers):
            paper.leave_out(stretch.source, tr("a question's label with no question"))
        elif stretch.closing and (twin := _twin(questions, layout)):
            twin.repeats.append(layout)
            _absorb(twin, stretch, layout.after)
        elif _is_solution(stretch, layout, questions):
            solutions.append(stretch)
        else:
            questions.append(_asked(stretch, layout))
    for found in paper.key_lists:
        found.position = [*counts, len(questions)][found.position]
    _hand_out(solutions, questions, paper)
    _move_floating_pictures(questions)
    return questions


def _asked(stretch: Stretch, layout: Layout) -> Asked:
    asked = Asked(stretch, layout, stretch.start.level if stretch.start else None)
    firsts = [option.content[0] if option.content else None for option in layout.options]
    tags = [_ORDER_TAG.match(line.text) if isinstance(line, Line) else None for line in firsts]
    if asked.has_small_letters and all(tags):  # Azota's "[2, TH]": an order, and a level
        for option, line, tag in zip(layout.options, firsts, tags, strict=True):
            assert isinstance(line, Line) and tag
            option.content[0] = line[tag.end() :]
            asked.level = max(asked.level or 0, level_in(tag[1] or tag[2] or "") or 0) or None
        layout.keeps_order = True
    return asked


def _bare(content: Sequence[Block]) -> str:
    return re.sub(r"[\s.*$]", "", words_of(content)).casefold()


def _twin(questions: Sequence[Asked], layout: Layout) -> Asked | None:
    """The question that this one prints again, with its options in the same order."""
    if not (stem := _bare(layout.stem)) and not layout.options:
        return None
    options = [_bare(option.content) for option in layout.options]
    for asked in questions:
        if asked.wording == (stem, options):
            return asked
    return None


def _is_solution(stretch: Stretch, layout: Layout, questions: Sequence[Asked]) -> bool:
    if not stretch.closing or all(asked.stretch.number != stretch.number for asked in questions):
        return False
    has_options = bool(layout.options) and layout.options[0].letter.isupper()
    if (
        has_options
        and layout.stem
        and (stretch.closing != "solutions" or stretch.has_solution_heading)
    ):
        return False  # another paper follows the first
    return stretch.closing != "end" or not any(asked.stretch.closing for asked in questions)


def _hand_out(solutions: Sequence[Stretch], questions: Sequence[Asked], paper: SplitPaper) -> None:
    in_order = [s.number for s in solutions] == [asked.stretch.number for asked in questions]
    for position, stretch in enumerate(solutions):
        named = [asked for asked in questions if asked.stretch.number == stretch.number]
        if len(named) > 1:
            section = stretch.section.number
            is_headed = stretch.section is not questions[-1].stretch.section
            named = [a for a in named if is_headed and a.stretch.section.number == section]
        if in_order or len(named) == 1:
            _absorb(questions[position] if in_order else named[0], stretch, stretch.body)
        else:
            paper.leave_out(stretch.source, tr("a solution that fits no single question"))


def _absorb(asked: Asked, other: Stretch, solution: Sequence[Block]) -> None:
    own = asked.stretch
    first = words_of(solution[:1])
    if re.fullmatch(r"[A-H]\W*", first) and asked.layout.options:  # "Câu 3: B", then the reasons
        own.answers.append(first[0])
        solution = solution[1:]
    own.solution += [*solution, *other.solution]
    own.answers += other.answers
    own.source += other.source
    asked.level = asked.level or (other.start.level if other.start else None)


def _pictures(asked: Asked) -> list[Illustration]:
    shared = asked.stretch.shared.content if asked.stretch.shared else []
    return illustrations_in([*shared, *asked.stretch.body])


def _move_floating_pictures(questions: Sequence[Asked]) -> None:
    """Word ties a floating picture to some paragraph near it, often a neighbour's."""
    mentions = [bool(MENTIONS_FIGURE.search(words_of(asked.layout.stem))) for asked in questions]
    for position, asked in enumerate(questions):
        has_more = any(not isinstance(block, Line) for block in asked.layout.stem)
        if not mentions[position] or _pictures(asked) or has_more:
            continue
        spare = [
            (questions[n], picture)
            for n in (position - 1, position + 1)
            if 0 <= n < len(questions)
            for picture in _pictures(questions[n])[1 if mentions[n] else 0 :]
            if picture.floats
        ]
        if len(spare) == 1 and _remove(spare[0][0].layout, spare[0][1]):
            asked.layout.stem.append(Line.holding(spare[0][1]))
            asked.notes.append(tr("its picture was anchored to a neighbouring question"))
        elif spare:
            asked.layout.doubts.append(tr("it is unclear which picture is this question's"))
        else:
            asked.notes.append(tr("it speaks of a figure, but the source has none there"))


def _remove(layout: Layout, picture: Illustration) -> bool:
    for position, line in enumerate(layout.stem):
        if isinstance(line, Line) and picture in line.insets:
            layout.stem[position] = line.parted(lambda own: own is picture)[0]
            layout.stem = filled(layout.stem)
            return True
    return False
