"""The item analysis of a marked class, across versions."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

import numpy as np

from baitap.marking import statistics
from baitap.marking.papers import PaperQuestion
from baitap.marking.scores import StudentResult
from baitap.marking.shares import PickShare, pick_shares
from baitap.marking.statistics import Marks

Group = TypeVar("Group", bound=Hashable)


@dataclass(frozen=True, slots=True)
class QuestionFigures:
    question: PaperQuestion  # as the first version sets it
    difficulty: float | None = None
    item_rest: float | None = None
    discrimination: float | None = None
    picks: tuple[PickShare, ...] = ()  # the key, then the commonest first

    @property
    def rival(self) -> PickShare | None:
        return next((share for share in self.picks if share.rivals_key), None)


@dataclass(frozen=True, slots=True)
class VersionFigures:
    code: str
    students: int
    mean: float
    is_harder: bool | None  # None with too few students to tell


@dataclass(frozen=True, slots=True)
class Attainment:
    points: Fraction
    mean_share: float
    reached: float  # the share of students at or above the threshold


@dataclass(frozen=True, slots=True)
class ClassAnalysis:
    is_sheet_only: bool  # most written marks are still missing
    maximum: Fraction
    totals: tuple[Fraction, ...]
    deviation: float | None
    alpha: float | None
    measurement_error: float | None
    questions: tuple[QuestionFigures, ...]
    versions: tuple[VersionFigures, ...]
    chapters: dict[int, Attainment]
    outcomes: dict[str, Attainment]


def analyse(
    results: Sequence[StudentResult], paper: Sequence[PaperQuestion], threshold: Fraction
) -> ClassAnalysis:
    """Voided questions count in the totals, and in no other figure."""
    final = [result for result in results if result.standing == "final"]
    settled = [result for result in results if result.standing in ("final", "unmarked")]
    is_sheet_only = 2 * len(final) < len(settled) and any(q.on_sheet for q in paper)
    students = sorted(settled if is_sheet_only else final, key=lambda result: result.code or "")
    covered = [question for question in paper if question.on_sheet or not is_sheet_only]
    counted = [question for question in covered if not question.is_void]
    table = np.array([[float(_points(s, [q])) for q in counted] for s in students])
    table = table.reshape(len(students), len(counted))
    figures = {
        question.source: _figures(question, students, marks, table.sum(axis=1))
        for question, marks in zip(counted, table.T, strict=True)
    }
    totals = tuple(_points(student, covered) for student in students)
    return ClassAnalysis(
        is_sheet_only,
        sum((question.points for question in covered), Fraction(0)),
        totals,
        statistics.standard_deviation(table.sum(axis=1)),
        statistics.alpha(table),
        statistics.measurement_error(table),
        tuple(figures.get(q.source) or QuestionFigures(q) for q in paper),
        _versions(students, totals),
        _attainment(students, counted, lambda q: [q.slot.chapter], threshold),
        _attainment(students, counted, lambda q: q.slot.outcomes, threshold),
    )


def _points(student: StudentResult, questions: Iterable[PaperQuestion]) -> Fraction:
    marks = (student.marks[question.source].points for question in questions)
    return sum(filter(None, marks), Fraction(0))


def _figures(
    question: PaperQuestion, students: Sequence[StudentResult], marks: Marks, totals: Marks
) -> QuestionFigures:
    maximum = float(question.points)
    return QuestionFigures(
        question,
        statistics.difficulty(marks, maximum),
        statistics.item_rest(marks, totals),
        statistics.discrimination(marks, maximum, totals),
        pick_shares(question.source, students, totals - marks),
    )


def _versions(
    students: Sequence[StudentResult], totals: Sequence[Fraction]
) -> tuple[VersionFigures, ...]:
    by_code: defaultdict[str, list[float]] = defaultdict(list)
    for student, total in zip(students, totals, strict=True):
        by_code[student.code or ""].append(float(total))
    groups = {code: np.array(scores) for code, scores in by_code.items()}
    harder = statistics.harder_versions(groups)
    return tuple(
        VersionFigures(
            code,
            len(scores),
            float(scores.mean()),
            code in harder if statistics.can_compare(len(scores), len(students)) else None,
        )
        for code, scores in groups.items()
    )


def _attainment(
    students: Sequence[StudentResult],
    questions: Sequence[PaperQuestion],
    groups_of: Callable[[PaperQuestion], Iterable[Group]],
    threshold: Fraction,
) -> dict[Group, Attainment]:
    groups: defaultdict[Group, list[PaperQuestion]] = defaultdict(list)
    for question in questions if students else ():
        for group in groups_of(question):
            groups[group].append(question)
    found = {}
    for group, own in groups.items():
        points = sum((question.points for question in own), Fraction(0))
        shares = [_points(student, own) / points for student in students]
        reached = sum(share >= threshold for share in shares)
        found[group] = Attainment(points, float(sum(shares) / len(shares)), reached / len(shares))
    return found
