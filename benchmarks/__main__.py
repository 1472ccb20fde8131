"""Print each suite as a Markdown table."""

import platform
import tempfile
from pathlib import Path

import click

from baitap.pipeline.workers import default_jobs

from . import suites

_SUITES = {suite.__name__: suite for suite in (suites.peer, suites.commands, suites.scaling)}


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(_SUITES)))
def main(names: tuple[str, ...]) -> None:
    """Run the named suites, or all of them."""
    click.echo(f"Python {platform.python_version()}, {platform.machine()}, {default_jobs()} jobs")
    for name in names or _SUITES:
        click.echo(f"\n{_SUITES[name].__doc__}\n")
        click.echo("| Job | Wall, s | CPU, s | Peak, MB | |\n|---|--:|--:|--:|---|")
        with tempfile.TemporaryDirectory() as scratch:
            for job, cost, remark in _SUITES[name](Path(scratch)):
                figures = (
                    f"{cost.wall:.2f} | {cost.cpu:.2f} | {cost.peak_mb:.0f}" if cost else "| |"
                )
                click.echo(f"| {job} | {figures} | {remark} |")


main()
