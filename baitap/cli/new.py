import click

command = click.Command("new")
