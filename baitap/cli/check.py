from pathlib import Path
from typing import Any

import click

from baitap.cli import options
from baitap.messages import tr


@click.command(
    "check",
    short_help=tr("Check the canonical answers and fresh variants."),
    help=tr(
        "Compare each generator with its textbook's printed answers, then draw variants and check "
        "their options, tolerances, formulas and translations, and read the blueprints. "
        "Writes nothing."
    ),
)
@options.course
@options.variants
@click.option("--seed", metavar="S", help=tr("Check other variants than the course's own."))
@options.chapters
@options.only
@options.jobs
def command(course_folder: Path | None, **choices: Any) -> None:
    from baitap.cli.summary import summarise_check
    from baitap.cli.terminal import track
    from baitap.course_check import check

    given = {name: value for name, value in choices.items() if value is not None}
    summarise_check(check(course_folder, track=track, **given))
