import re
from pathlib import Path

import click

from baitap.cli import options
from baitap.errors import BaitapError, shell_words
from baitap.messages import tr

_SHIPPED_LANGUAGES = ["vi", "en"]


@click.command(
    "init",
    short_help=tr("Start a course of your own."),
    help=tr(
        "Make a small working course in DIR: a static question, a parametric one and an exam "
        "blueprint. Overwrites nothing."
    ),
)
@click.argument("folder", type=options.FOLDER, metavar="DIR")
@click.option(
    "--lang",
    "languages",
    multiple=True,
    callback=options.comma_separated,
    metavar="vi,en",
    help=tr("Its languages. Default: vi,en. Any other gets interface text to translate."),
)
@click.option("--gallery", is_flag=True, help=tr("Start from examples of every kind of question."))
@click.option(
    "--from-built-in", is_flag=True, help=tr("Start from a copy of the deep-learning course.")
)
@click.option(
    "--extend-built-in",
    is_flag=True,
    help=tr("Add questions to the deep-learning course, without copying it."),
)
@click.option(
    "--ministry", is_flag=True, help=tr("Add a blueprint in the Ministry's format of 2025.")
)
def command(
    folder: Path,
    languages: list[str],
    gallery: bool,
    from_built_in: bool,
    extend_built_in: bool,
    ministry: bool,
) -> None:
    import unicodedata

    from baitap.course import starter
    from baitap.pipeline.copies import remember_course

    if gallery + from_built_in + extend_built_in > 1:
        raise BaitapError.of_usage(
            tr("give only one of --gallery, --from-built-in and --extend-built-in")
        )
    if from_built_in and languages:
        raise BaitapError.of_usage(
            tr("the built-in course has its own languages; edit course.toml afterwards")
        )
    _check_languages(languages, must_be_shipped=gallery or extend_built_in)
    name = unicodedata.normalize("NFC", folder.resolve().name)
    languages = languages or _SHIPPED_LANGUAGES
    if from_built_in:
        files = starter.built_in_course(name)
    elif extend_built_in:
        files = starter.extending_course(name, languages)
    elif gallery:
        files = starter.gallery_course(name, languages)
    else:
        files = starter.small_course(name, languages)
    starter.create(folder, files | (starter.blueprint("ministry") if ministry else {}))
    starter.keep_secrets_out_of_git(folder)
    remember_course(folder.resolve())
    click.echo(
        tr(
            "Made a course in {folder}. Next:\n"
            "  cd {quoted}\n"
            "  baitap preview      see the questions while you edit bank/\n"
            "  baitap import FILE  bring in questions from Word, LaTeX or Moodle\n"
            "  baitap new ID       add a question\n"
            "  baitap build        write every format\n"
            "  baitap exam         print an exam from bank/blueprints/final.toml",
            folder=folder,
            quoted=shell_words(str(folder)),
        )
    )
    if ministry:
        click.echo(tr("For the Ministry's format, run `baitap exam ministry`."))
    for path in sorted(folder.glob("bank/locales/*.toml")):
        click.echo(
            tr(
                "First translate {path}: it holds the decimal sign and the interface text.",
                path=path,
            )
        )


def _check_languages(codes: list[str], must_be_shipped: bool) -> None:
    from baitap.course.loading import LANGUAGE_CODE

    for code in codes:
        if not re.fullmatch(LANGUAGE_CODE, code):
            cause = tr("'{code}' is not a language code such as vi, en or pt-BR", code=code)
            raise BaitapError.of_usage(cause)
        if must_be_shipped and code not in _SHIPPED_LANGUAGES:
            cause = tr("these questions are in vi and en, and not in '{code}'", code=code)
            raise BaitapError.of_usage(cause)
