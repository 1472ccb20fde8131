import click

from baitap.messages import LANGUAGES, choose_language, chosen_language, tr

_FOLLOW_SYSTEM = "system"


@click.command(
    "language",
    short_help=tr("Choose baitap's language. Tiếng Việt: baitap language vi"),
    help=tr(
        "Choose the language of help, messages and the local pages on this computer: vi for "
        "Vietnamese, en for English, system to follow the computer's own. "
        "What students get does not change."
    ),
)
@click.argument("code", required=False, type=click.Choice([*LANGUAGES, _FOLLOW_SYSTEM], False))
def command(code: str | None) -> None:
    if code:
        choose_language(None if code == _FOLLOW_SYSTEM else code)
    if chosen_language():
        click.echo(tr("baitap speaks English on this computer."))
    else:
        click.echo(tr("baitap follows this computer's language, and speaks English."))
    click.echo(tr("Để dùng tiếng Việt: baitap language vi"))
