from pathlib import Path

import click

from baitap.cli import options
from baitap.messages import tr


@click.command(
    "new",
    short_help=tr("Add a question."),
    help=tr(
        "Add a working question to edit, in each of the course's languages. Overwrites nothing."
    ),
)
@click.argument("question_id", metavar="ID")
@options.course
@click.option("--parametric", is_flag=True, help=tr("With fresh numbers, all in one file."))
@click.option("--python", is_flag=True, help=tr("With fresh numbers from a generator in Python."))
@click.option(
    "--chapter", type=click.IntRange(0, 9999), metavar="N", help=tr("Default: the last chapter.")
)
def command(
    question_id: str,
    course_folder: Path | None,
    parametric: bool,
    python: bool,
    chapter: int | None,
) -> None:
    import unicodedata

    from baitap.course import find_course, load_course, starter
    from baitap.course.loading import chapter_folders, surrounding_course
    from baitap.course.question_file import id_advice, is_valid_id
    from baitap.errors import BaitapError, short_path

    question_id = unicodedata.normalize("NFC", question_id)
    if not is_valid_id(question_id):
        advice = id_advice(question_id)
        raise BaitapError.of_usage(
            tr("'{id}' cannot serve as an id. {advice}", id=question_id, advice=advice)
        )
    if course_folder is None and surrounding_course() is None:
        raise BaitapError.of_usage(
            tr("this folder is not a course. Give --course, or run `baitap init DIR`.")
        )
    root = find_course(course_folder)
    course = load_course(root, only=[question_id])
    if question_id.casefold() in map(str.casefold, course.ids):
        raise BaitapError(
            tr("the course has a question '{id}' already. Nothing was written.", id=question_id)
        )
    folders = chapter_folders(root)
    chapter = max(folders, default=1) if chapter is None else chapter
    folder = Path("bank", folders.get(chapter, f"{chapter:02}"))
    pattern: starter.Pattern = "python" if python else "parametric" if parametric else "static"
    files = starter.question(question_id, folder, list(course.info.languages), pattern)
    starter.create(root, files)
    for name in files:
        click.echo(tr("Wrote {path}", path=short_path(root / name)))
