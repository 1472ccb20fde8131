from pathlib import Path

import click

from baitap.cli import options


@click.command("init", short_help="Start a course of your own.")
@click.argument("folder", type=options.FOLDER, metavar="DIR")
@click.option(
    "--lang",
    "languages",
    multiple=True,
    callback=options.comma_separated,
    metavar="vi,en",
    help="Its languages. Default: vi,en. Any other gets interface text to translate.",
)
@click.option(
    "--from-built-in", is_flag=True, help="Start from a copy of the deep-learning course."
)
def command(folder: Path, languages: list[str], from_built_in: bool) -> None:
    """Make a small working course in DIR: a static question, a parametric one and an exam
    blueprint. Overwrites nothing.
    """
    import re
    import shlex
    import unicodedata

    from baitap.course import starter
    from baitap.course.loading import LANGUAGE_CODE
    from baitap.errors import BaitapError

    if from_built_in and languages:
        raise BaitapError.of_usage(
            "the built-in course has its own languages; edit course.toml afterwards"
        )
    for code in languages:
        if not re.fullmatch(LANGUAGE_CODE, code):
            raise BaitapError.of_usage(f"'{code}' is not a language code such as vi, en or pt-BR")
    name = unicodedata.normalize("NFC", folder.resolve().name)
    if from_built_in:
        starter.create(folder, starter.built_in_course(name))
    else:
        starter.create(folder, starter.small_course(name, languages or ["vi", "en"]))
    starter.keep_secrets_out_of_git(folder)
    click.echo(
        f"Made a course in {folder}. Next:\n"
        f"  cd {shlex.quote(str(folder))}\n"
        "  baitap preview     see the questions while you edit bank/\n"
        "  baitap new ID      add a question\n"
        "  baitap build       write every format\n"
        "  baitap exam        print an exam from bank/blueprints/final.toml"
    )
    for path in sorted(folder.glob("bank/locales/*.toml")):
        click.echo(f"First translate {path}: it holds the decimal sign and the interface text.")
