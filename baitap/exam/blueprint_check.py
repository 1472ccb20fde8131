"""What `baitap check` finds in a course's blueprints."""

from pathlib import Path
from typing import NamedTuple

from baitap.course import Course
from baitap.errors import BaitapError, Problem
from baitap.exam.blueprint_file import MINISTRY, BlueprintFile, blueprint_paths, read_blueprint
from baitap.exam.selection import ExamPlan, select_questions


class BlueprintFindings(NamedTuple):
    problems: list[Problem]
    warnings: list[Problem]


def check_blueprints(course: Course) -> BlueprintFindings:
    """A blueprint that only waits for more questions, or for secret ones, gets a warning."""
    findings = BlueprintFindings([], [])
    for path in blueprint_paths(course.info.root):
        try:
            file = read_blueprint(path, course)
        except BaitapError as error:
            findings.problems.extend(_in_file(error, path))
            continue
        findings.warnings.extend(file.warnings(course))
        if course.problems or not any(section.wanted for section in file.blueprint.section):
            continue
        if unmet := _unmet(course, file, allows_public=False):
            is_awaited = path.name == MINISTRY.name or not _unmet(course, file, allows_public=True)
            (findings.warnings if is_awaited else findings.problems).extend(unmet)
    return findings


def _unmet(course: Course, file: BlueprintFile, allows_public: bool) -> list[Problem]:
    try:
        select_questions(ExamPlan(course, file, course.info.seed, allows_public=allows_public))
    except BaitapError as error:
        return _in_file(error, file.path)
    return []


def _in_file(error: BaitapError, path: Path) -> list[Problem]:
    """The faults of questions are left to their own checks."""
    return [problem for problem in error.problems if problem.path == path]
