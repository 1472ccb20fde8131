import click

command = click.Command("preview")
