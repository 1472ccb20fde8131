"""Progress bars and reports."""

import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

import click

from baitap.errors import BaitapError, Problem
from baitap.messages import tr, tr_count

if TYPE_CHECKING:
    from baitap.web.server import LocalServer

T = TypeVar("T")


def track(results: Iterable[T], caption: str, total: int) -> Iterable[T]:
    """The results, with a progress bar if a person is watching."""
    if not sys.stderr.isatty():
        yield from results
        return
    with click.progressbar(results, total, f"{caption:<9}", file=sys.stderr, show_pos=True) as bar:
        yield from bar


def warn(warnings: Iterable[Problem | str]) -> None:
    for warning in warnings:
        click.echo(f"{click.style(tr('Warning:'), fg='yellow', bold=True)} {warning}", err=True)


def fail_on(problems: Sequence[Problem], outcome: str) -> None:
    for problem in problems:
        click.echo(f"{problem}\n", err=True)
    if problems:
        found = tr_count("{count} problem found.", "{count} problems found.", len(problems))
        raise BaitapError(f"{found} {outcome}")


def serve(server: "LocalServer", open_browser: bool) -> None:
    """Show the local pages until Ctrl-C, or until one of them stops the server."""
    import webbrowser

    with server, suppress(KeyboardInterrupt):
        message = tr("The page is at {address} (Ctrl-C stops it)", address=server.address)
        click.echo(message)
        if open_browser:
            webbrowser.open(server.address)
        server.serve_forever()
