"""Print each suite as a Markdown table."""

import platform
import tempfile
from pathlib import Path

import click

from baitap.pipeline.workers import default_jobs

from .suites import SUITES, Bench


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(SUITES)))
@click.option(
    "--before",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True),
    help="Another baitap program, such as the last release's, to time on the same jobs.",
)
@click.option(
    "--banks",
    type=click.Path(exists=True, file_okay=False, resolve_path=True),
    help="A folder of question banks to import, as import_real.py takes it.",
)
def main(names: tuple[str, ...], before: str | None, banks: str | None) -> None:
    """Run the named suites, or all of them."""
    click.echo(f"Python {platform.python_version()}, {platform.machine()}, {default_jobs()} jobs")
    for name in names or SUITES:
        click.echo(f"\n{SUITES[name].__doc__}\n")
        click.echo("| Job | Wall, s | CPU, s | Peak, MB | |\n|---|--:|--:|--:|---|")
        with tempfile.TemporaryDirectory() as scratch:
            for job, cost, remark in SUITES[name](Bench(Path(scratch), before, banks)):
                figures = (
                    f"{cost.wall:.2f} | {cost.cpu:.2f} | {cost.peak_mb:.0f}" if cost else "| |"
                )
                click.echo(f"| {job} | {figures} | {remark} |")


main()
