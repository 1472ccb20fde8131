from pathlib import Path
from typing import Any

import click

from baitap.cli import options
from baitap.messages import tr
from baitap.pipeline.formats import BUILD_FORMATS


@click.command(
    "build",
    short_help=tr("Check the course, then write every format."),
    help=tr(
        "Check the course, then write DIR/<format>/<language>/.\n\n"
        "A build of some formats, languages, chapters or questions keeps the rest of DIR. "
        "One that fails or is interrupted leaves the earlier output whole."
    ),
)
@options.course
@click.option("--out", type=options.FOLDER, metavar="DIR", help=tr("Default: build."))
@click.option(
    "--format",
    "formats",
    multiple=True,
    callback=options.comma_separated,
    metavar="NAME,…",
    help=tr("Any of {names}. Default: all.", names=", ".join(sorted(BUILD_FORMATS))),
)
@options.languages
@options.chapters
@options.only
@click.option(
    "--replace",
    "replace_all",
    is_flag=True,
    help=tr("With --chapters or --only: take all other questions out of the files."),
)
@options.variants
@click.option(
    "--workbook-variants",
    type=click.IntRange(0, 100),
    metavar="N",
    help=tr("How many of each exercise's variants the PDF workbook prints. Default: 1."),
)
@click.option(
    "--seed",
    metavar="S",
    help=tr("Seed of all variants. Default: the course's own for practice, a secret for the LMS."),
)
@options.jobs
def command(course_folder: Path | None, **choices: Any) -> None:
    from baitap.cli.summary import summarise_build
    from baitap.cli.terminal import fail_on, track
    from baitap.errors import BaitapError
    from baitap.pipeline.build import build

    try:
        result = build(course_folder, track=track, notify=click.echo, **choices)
    except BaitapError as error:
        if error.exit_status != 1:
            raise
        return fail_on(error.problems, tr("Nothing was written."))
    summarise_build(result)
    if result.failures:
        failures = result.failures.items()
        raise BaitapError(
            *(tr("{name} was not written: {why}", name=n, why=w) for n, w in failures)
        )
    return None
