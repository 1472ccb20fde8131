"""Options that several commands share."""

from pathlib import Path

import click

from baitap.limits import MAX_JOBS, MAX_VARIANTS


def comma_separated(_: click.Context, __: click.Parameter, given: tuple[str, ...]) -> list[str]:
    names = (name.strip() for value in given for name in value.split(","))
    return list(dict.fromkeys(filter(None, names)))


def _warn_inside_course(
    context: click.Context, _: click.Parameter, given: Path | None
) -> Path | None:
    if given is None and not context.resilient_parsing:
        from baitap.cli.terminal import warn
        from baitap.course.loading import surrounding_course

        if root := surrounding_course():
            warn([f"the course in {root} is not used from here. Go there, or give --course."])
    return given


FOLDER = click.Path(file_okay=False, path_type=Path)

course = click.option(
    "--course",
    "course_folder",
    type=FOLDER,
    callback=_warn_inside_course,
    metavar="DIR",
    help="The course. Default: the current folder if it is one, else the built-in course.",
)
languages = click.option(
    "--lang",
    "languages",
    multiple=True,
    callback=comma_separated,
    metavar="vi,en",
    help="Languages. Default: all of the course's.",
)
only = click.option(
    "--only", multiple=True, callback=comma_separated, metavar="ID,…", help="Only these questions."
)
jobs = click.option(
    "--jobs",
    type=click.IntRange(1, MAX_JOBS),
    metavar="N",
    help="Processes to use. Default: one a core. The result is the same.",
)
variants = click.option(
    "--variants",
    type=click.IntRange(1, MAX_VARIANTS),
    default=20,
    show_default=True,
    metavar="N",
    help="Variants of each parametric question.",
)
