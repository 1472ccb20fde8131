from pathlib import Path

import click

from baitap.cli import options
from baitap.limits import MAX_VARIANTS
from baitap.messages import tr

_EXAMPLES = """\b
  baitap show kv-cache --lang en
  baitap show kv-cache --variant 3
  baitap show kv-cache --set n_kv_heads=4 --set batch_size=32 --json
"""


@click.command(
    "show",
    short_help=tr("Show one variant with its solution."),
    help=tr(
        "Show one variant with its worked solution.\n\n"
        "ID is a question's id, or a variant's id as an export prints it, such as kv-cache.L7.3fa2."
    ),
    epilog=_EXAMPLES,
)
@click.argument("question_id", metavar="ID")
@options.course
@click.option(
    "--canonical", is_flag=True, help=tr("The textbook's instance (the default, if any).")
)
@click.option(
    "--variant",
    "number",
    type=click.IntRange(0, 100 * MAX_VARIANTS),
    metavar="N",
    help=tr("A drawn variant, counted from 1; 0 is the default one."),
)
@click.option("--seed", metavar="S", help=tr("Default: as for `build`."))
@click.option(
    "--purpose", type=click.Choice(["practice", "lms", "exam"]), help=tr("Default: practice.")
)
@click.option(
    "--out",
    type=options.FOLDER,
    metavar="DIR",
    help=tr("An older build that has an lms-seed.txt of its own."),
)
@click.option("--set", "settings", multiple=True, metavar="NAME=JSON", help=tr("Change an input."))
@click.option("--lang", "language", metavar="L", help=tr("Default: the course's first language."))
@click.option("--json", "as_json", is_flag=True, help=tr("Print JSON, not Markdown."))
@click.option("--statement", is_flag=True, help=tr("Leave out the solution."))
def command(
    question_id: str,
    course_folder: Path | None,
    canonical: bool,
    number: int | None,
    seed: str | None,
    purpose: str | None,
    out: Path | None,
    settings: tuple[str, ...],
    language: str | None,
    as_json: bool,
    statement: bool,
) -> None:
    import json
    import sys
    import unicodedata
    from contextlib import redirect_stdout

    from baitap.checks.items import item_faults
    from baitap.cli.terminal import warn
    from baitap.course import Purpose, find_course, load_course
    from baitap.course.model import why_shelved
    from baitap.errors import BaitapError
    from baitap.items import plaintext
    from baitap.pipeline.lookup import Lookup, look_up

    if canonical and number is not None:
        raise BaitapError.of_usage(tr("give --canonical or --variant, not both"))
    if as_json and statement:
        raise BaitapError.of_usage(tr("give --json or --statement, not both"))
    question_id = unicodedata.normalize("NFC", question_id)
    course = load_course(find_course(course_folder), only=[question_id.partition(".")[0]])
    shown = course.info.languages[course.info.pick_languages([language] if language else [])[0]]
    wanted = Purpose(purpose) if purpose else None
    lookup = Lookup(question_id, canonical, number, wanted, seed, out, settings)
    warn(map(why_shelved, course.shelved.values()))
    with redirect_stdout(sys.stderr):  # a generator may print
        question, variant, item = look_up(course, lookup, shown)
        faults = [] if settings else [*item_faults(question, variant, item)]
    if as_json:
        click.echo(json.dumps(plaintext.as_json(item, shown), ensure_ascii=False, indent=2))
    else:
        click.echo(f"# {item.title} ({item.variant_id})\n")
        click.echo(plaintext.statement(item, shown, with_options=True))
        if not statement:
            click.echo(f"\n## {shown.say('term.solution')}\n\n{plaintext.solution(item, shown)}")
    warn(faults)
