from pathlib import Path

import click

from baitap.cli import options


@click.command("new", short_help="Add a question.")
@click.argument("question_id", metavar="ID")
@options.course
@click.option("--parametric", is_flag=True, help="With a generator, for fresh numbers.")
@click.option(
    "--chapter", type=click.IntRange(0, 9999), metavar="N", help="Default: the last chapter."
)
def command(
    question_id: str, course_folder: Path | None, parametric: bool, chapter: int | None
) -> None:
    """Add a working question to edit, in each of the course's languages. Overwrites nothing."""
    import unicodedata

    from baitap.course import find_course, load_course, starter
    from baitap.course.loading import SETTINGS_FILE, chapter_folders
    from baitap.course.question_file import id_advice, is_valid_id
    from baitap.errors import BaitapError, short_path

    question_id = unicodedata.normalize("NFC", question_id)
    if not is_valid_id(question_id):
        raise BaitapError.of_usage(
            f"'{question_id}' cannot serve as an id. {id_advice(question_id)}"
        )
    if course_folder is None and not SETTINGS_FILE.is_file():
        raise BaitapError.of_usage(
            "this folder is not a course. Give --course, or run `baitap init DIR`."
        )
    root = find_course(course_folder)
    course = load_course(root, only=[question_id])
    if question_id.casefold() in map(str.casefold, course.ids):
        raise BaitapError(
            f"the course has a question '{question_id}' already. Nothing was written."
        )
    folders = chapter_folders(root)
    chapter = max(folders, default=1) if chapter is None else chapter
    folder = Path("bank", folders.get(chapter, f"{chapter:02}"))
    files = starter.question(question_id, folder, list(course.info.languages), parametric)
    starter.create(root, files)
    for name in files:
        click.echo(f"Wrote {short_path(root / name)}")
