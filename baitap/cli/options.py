"""Options that several commands share."""

import re
from pathlib import Path

import click

from baitap.limits import MAX_JOBS, MAX_VARIANTS
from baitap.messages import tr

_CHAPTER_RANGE = re.compile(r"(\d{1,4})(?: *[-–] *(\d{1,4}))?")


def comma_separated(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> list[str]:
    import unicodedata

    names = (name.strip() for value in given for name in value.split(","))
    return list(dict.fromkeys(unicodedata.normalize("NFC", name) for name in names if name))


def _chapter_numbers(
    context: click.Context, parameter: click.Parameter, given: tuple[str, ...]
) -> list[int]:
    numbers: list[int] = []
    for typed in comma_separated(context, parameter, given):
        match = _CHAPTER_RANGE.fullmatch(typed)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else ()
        if not span:
            raise click.BadParameter(tr("write numbers and ranges, such as 1,3-5"))
        numbers += span
    return numbers


FOLDER = click.Path(file_okay=False, path_type=Path)
VARIANT_COUNT = click.IntRange(1, MAX_VARIANTS)

course = click.option(
    "--course",
    "course_folder",
    type=FOLDER,
    metavar="DIR",
    help=tr("The course. Default: the one that you are in, else the built-in course."),
)
languages = click.option(
    "--lang",
    "languages",
    multiple=True,
    callback=comma_separated,
    metavar="vi,en",
    help=tr("Languages. Default: all of the course's."),
)
only = click.option(
    "--only",
    multiple=True,
    callback=comma_separated,
    metavar="ID,…",
    help=tr("Only these questions."),
)
chapters = click.option(
    "--chapters",
    multiple=True,
    callback=_chapter_numbers,
    metavar="1,3-5",
    help=tr("Only the questions of these chapters."),
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    metavar="N",
    help=tr("Processes to use. Default: one a core. The result is the same."),
)
variants = click.option(
    "--variants",
    type=VARIANT_COUNT,
    metavar="N",
    help=tr("Variants of each parametric question. Default: 20."),
)
