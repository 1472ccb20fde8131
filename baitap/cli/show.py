from pathlib import Path

import click

from baitap.cli import options
from baitap.limits import MAX_VARIANTS


@click.command("show", short_help="Show one variant with its solution.")
@click.argument("question_id", metavar="ID")
@options.course
@click.option("--canonical", is_flag=True, help="The textbook's instance (the default, if any).")
@click.option(
    "--variant",
    "number",
    type=click.IntRange(0, 100 * MAX_VARIANTS),
    metavar="N",
    help="A drawn variant, counted from 1; 0 is the default one.",
)
@click.option("--seed", metavar="S", help="Default: as for `build`.")
@click.option(
    "--purpose", type=click.Choice(["practice", "lms", "exam"]), help="Default: practice."
)
@click.option(
    "--out",
    type=options.FOLDER,
    default="build",
    metavar="DIR",
    help="The build that holds the LMS seed. Default: build.",
)
@click.option("--set", "settings", multiple=True, metavar="NAME=JSON", help="Change an input.")
@click.option("--lang", "language", metavar="L", help="Default: the course's first language.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, not Markdown.")
@click.option("--statement", is_flag=True, help="Leave out the solution.")
def command(
    question_id: str,
    course_folder: Path | None,
    canonical: bool,
    number: int | None,
    seed: str | None,
    purpose: str | None,
    out: Path,
    settings: tuple[str, ...],
    language: str | None,
    as_json: bool,
    statement: bool,
) -> None:
    """Show one variant with its worked solution.

    ID is a question's id, or a variant's id as an export prints it, such as kv-cache.L7.3fa2.

    \b
    Examples:
      baitap show kv-cache --lang en
      baitap show kv-cache --variant 3
      baitap show kv-cache --set n_kv_heads=4 --set batch_size=32 --json
    """
    import json

    from baitap.checks.items import item_faults
    from baitap.cli.terminal import warn
    from baitap.course import Purpose, find_course, load_course
    from baitap.errors import BaitapError
    from baitap.items import plaintext
    from baitap.pipeline.lookup import Request, look_up

    if canonical and number is not None:
        raise BaitapError.of_usage("give --canonical or --variant, not both")
    if as_json and statement:
        raise BaitapError.of_usage("give --json or --statement, not both")
    course = load_course(find_course(course_folder), only=[question_id.partition(".")[0]])
    shown = course.info.languages[course.info.pick_languages([language] if language else [])[0]]
    wanted = Purpose(purpose) if purpose else None
    request = Request(question_id, canonical, number, wanted, seed, out, settings)
    question, variant, item = look_up(course, request, shown)
    if as_json:
        click.echo(json.dumps(plaintext.as_json(item, shown), ensure_ascii=False, indent=2))
    else:
        click.echo(f"# {item.title} ({item.variant_id})\n")
        click.echo(plaintext.statement(item, shown, with_options=True))
        if not statement:
            click.echo(f"\n## {shown.say('term.solution')}\n\n{plaintext.solution(item, shown)}")
    if not settings:
        warn(item_faults(question, variant, item, follow_carries=False))
