"""Check a whole course: its questions, and then its blueprints."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from baitap.course import find_course, load_course
from baitap.exam.blueprint_check import check_blueprints
from baitap.pipeline import checking
from baitap.pipeline.checking import CheckResult
from baitap.pipeline.workers import Track, untracked


def check(
    course: Path | None = None,
    *,
    only: Sequence[str] = (),
    chapters: Sequence[int] = (),
    variants: int = checking.DEFAULT_VARIANTS,
    seed: str | None = None,
    jobs: int | None = None,
    track: Track = untracked,
) -> CheckResult:
    """As `baitap check`. The faults of questions and blueprints are in the result, not raised."""
    checking.require_within_limits(variants, jobs)
    root = find_course(course)
    chosen = checking.chosen_ids(root, only, chapters)
    loaded = load_course(root, chosen)
    checking.require_questions(loaded)
    seed, flags = loaded.info.seed if seed is None else seed, checking.course_flags(course)
    findings = checking.examine_all(loaded, variants, seed, flags, jobs, track)
    result = checking.check_result(loaded, findings, tuple(loaded.info.languages))
    if chosen is not None or not loaded.questions:
        return result
    blueprints = check_blueprints(loaded)
    return replace(
        result,
        problems=list(dict.fromkeys([*result.problems, *blueprints.problems])),
        warnings=[*result.warnings, *blueprints.warnings],
    )
