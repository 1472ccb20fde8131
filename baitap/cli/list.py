from pathlib import Path

import click

from baitap.cli import options


@click.command("list", short_help="List the questions.")
@options.course
@click.option("--lang", "language", metavar="L", help="Of the titles. Default: the course's first.")
def command(course_folder: Path | None, language: str | None) -> None:
    """List the questions in teaching order, with chapter, kind, difficulty and title."""
    from baitap.cli.terminal import fail_on
    from baitap.course import find_course, load_course
    from baitap.errors import BaitapError
    from baitap.items.render import sample

    course = load_course(find_course(course_folder))
    code = course.info.pick_languages([language] if language else [])[0]
    problems = list(course.problems)
    width = max(map(len, course.questions), default=2)
    click.echo(f"{'ID':<{width}}  CH  KIND      DIFFICULTY    NUMBERS  TITLE")
    for question in course.questions.values():
        try:
            kind: str = sample(question, course.info.languages[code]).kind
        except BaitapError as error:
            kind = "?"
            problems += error.problems
        numbers = "fresh" if question.is_parametric else "fixed"
        click.echo(
            f"{question.id:<{width}}  {question.chapter:>2}  {kind:<8}  "
            f"{question.metadata.difficulty:<12}  {numbers:<7}  "
            f"{question.translations[code].title}"
        )
    fail_on(problems, "`baitap check` finds any others.")
