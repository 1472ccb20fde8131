from pathlib import Path
from typing import Any

import click

from baitap.cli import options
from baitap.errors import BaitapError
from baitap.limits import MAX_VERSIONS
from baitap.messages import tr

_PATH = click.Path(path_type=Path)
_ONLY_FOR_DRAWING = {
    "blueprint": "BLUEPRINT",
    "versions": "--versions",
    "seed": "--seed",
    "avoid": "--avoid",
    "sample": "--sample",
    "one_each": "--one-each",
}


@click.command(
    "exam",
    short_help=tr("Print an exam: papers, answer sheet, keys and solutions."),
    help=tr(
        "Write DIR/students/ and DIR/teacher/ from BLUEPRINT: a TOML file, or the name of one in "
        "bank/blueprints/. Default: final.\n\n"
        "An earlier exam is never overwritten. RECORD is its folder, or its teacher/record.json."
    ),
)
@click.argument("blueprint", required=False)
@options.course
@click.option(
    "--versions",
    type=click.IntRange(1, MAX_VERSIONS),
    metavar="N",
    help=tr("How many versions. Default: the blueprint's, or 4."),
)
@click.option(
    "--out", type=options.FOLDER, metavar="DIR", help=tr("Default: a new folder in exams/.")
)
@click.option("--seed", metavar="S", help=tr("Default: a fresh secret, kept only in the record."))
@options.languages
@click.option("--word", is_flag=True, help=tr("Also write an editable Word copy of each paper."))
@click.option(
    "--approval",
    is_flag=True,
    help=tr("Also write a copy for approval: the matrix, and questions beside their solutions."),
)
@click.option(
    "--class",
    "class_list",
    type=click.Path(dir_okay=False, exists=True, path_type=Path),
    metavar="LIST",
    help=tr("Also print a named paper and sheet for each student in this spreadsheet."),
)
@click.option(
    "--id-column",
    metavar="MSSV",
    help=tr("With --class: the title or letter of the ids' column, if the list has several."),
)
@click.option(
    "--spares",
    type=click.IntRange(0, MAX_VERSIONS),
    metavar="N",
    help=tr("Copies without a name, for --class. Default: one for 20 students, at least 2."),
)
@click.option("--one-each", is_flag=True, help=tr("With --class: a version for each student."))
@click.option(
    "--avoid",
    type=_PATH,
    multiple=True,
    metavar="RECORD",
    help=tr("Use none of this earlier exam's variants. May be repeated."),
)
@click.option(
    "--reprint", type=_PATH, metavar="RECORD", help=tr("Print this exam again, without the course.")
)
@click.option("--sample", is_flag=True, help=tr("A public specimen, marked as one on every page."))
@options.jobs
def command(
    course_folder: Path | None,
    class_list: Path | None,
    id_column: str | None,
    reprint: Path | None,
    **settings: Any,
) -> None:
    from baitap.cli.exam_summary import summarise
    from baitap.cli.terminal import track, warn
    from baitap.exam.class_list import read_class_list
    from baitap.exam.run import make_exam, reprint_exam

    if class_list:
        listed = read_class_list(class_list, id_column)
        warn(listed.warnings)
        settings["students"] = listed.students
    elif id_column:
        raise BaitapError.of_usage(tr("--id-column needs --class."))
    elif settings["spares"] is not None:
        raise BaitapError.of_usage(tr("--spares needs --class"))
    if not reprint:
        result = make_exam(course_folder, **settings, track=track)
        return summarise(result, is_new=True, has_given_seed=bool(settings["seed"]))
    for name, flag in _ONLY_FOR_DRAWING.items():
        if settings.pop(name):
            cause = tr("--reprint draws nothing, so it cannot go with {flag}", flag=flag)
            raise BaitapError.of_usage(cause)
    return summarise(reprint_exam(reprint, **settings, track=track))
