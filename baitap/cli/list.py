from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from baitap.cli import options
from baitap.messages import tr

if TYPE_CHECKING:
    from baitap.pipeline.overview import QuestionLine


@click.command(
    "list",
    short_help=tr("List the questions."),
    help=tr("List the questions in teaching order, with chapter, kind, difficulty and title."),
)
@options.course
@click.option(
    "--lang", "language", metavar="L", help=tr("Of the titles. Default: the course's first.")
)
def command(course_folder: Path | None, language: str | None) -> None:
    from baitap.cli.terminal import fail_on, warn
    from baitap.pipeline.overview import overview

    result = overview(course_folder, language)
    headings = (tr("ID"), tr("CH"), tr("KIND"), tr("DIFFICULTY"), tr("NUMBERS"), tr("TITLE"))
    click.echo(_table([headings, *map(_cells, result.lines)]))
    warn(result.warnings)
    fail_on(result.problems, tr("`baitap check` finds any others."))


def _cells(line: "QuestionLine") -> Sequence[str]:
    question, metadata = line.question, line.question.metadata
    kind: str = line.kind or "?"
    if not question.is_in_use:
        kind = tr("retired") if metadata.retired else tr("draft")
    numbers = tr("fresh") if question.is_parametric else tr("fixed")
    return question.id, f"{question.chapter:>2}", kind, metadata.difficulty, numbers, line.title


def _table(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
