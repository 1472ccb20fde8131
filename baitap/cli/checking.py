"""What `check` and `build` share: picking questions, and reporting on them."""

from collections.abc import Sequence
from pathlib import Path

import click

from baitap.checks import Sampling
from baitap.cli.terminal import counted, some, warn
from baitap.course import Course, Question
from baitap.errors import BaitapError, Problem
from baitap.pipeline.build import Progress


def pick_questions(course: Course, only: Sequence[str]) -> list[Question]:
    for question_id in only:
        course.question(question_id)
    if not course.questions and not course.problems:
        fix = "Add one with `baitap new ID`."
        raise BaitapError(Problem("the course has no questions", course.info.root, fix=fix))
    return list(course.questions.values())


def course_flags(folder: Path | None) -> list[str]:
    return ["--course", str(folder)] if folder else []


def report(progress: Progress, sampling: Sampling) -> None:
    """Warnings, and the questions that have few variants."""
    warn(progress.warnings(sampling.languages))
    for code in sampling.languages:
        if missing := sampling.course.languages[code].untranslated:
            cause = f"{counted(len(missing), 'interface text')} of '{code}' will be in English"
            warn([f"{cause}: {some(missing)}. Translate them in bank/locales/{code}.toml."])
    short = [
        f"{f.question_id} ({min(f.drawn.values())})" for f in progress.findings if f.has_run_out
    ]
    if short:
        click.echo(f"Variants ran out before {sampling.variants}: {some(short)}.")
    if shared := [findings.question_id for findings in progress.findings if findings.is_shared]:
        click.echo(f"Too few variants, so practice, LMS and exams share them: {some(shared)}.")
