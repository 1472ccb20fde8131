from pathlib import Path

import click

from baitap.cli import options
from baitap.messages import tr


@click.command(
    "preview",
    short_help=tr("See questions in a browser while you edit them."),
    help=tr(
        "Serve each question's languages side by side, with its variants and its errors, to this "
        "computer only. The page reloads when you save a file. Ctrl-C stops it."
    ),
)
@options.course
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8765,
    show_default=True,
    metavar="N",
    help=tr("0 picks a free one."),
)
@click.option("--open", "open_browser", is_flag=True, help=tr("Open the page in your browser."))
def command(course_folder: Path | None, port: int, open_browser: bool) -> None:
    from baitap.cli.terminal import serve
    from baitap.course import find_course
    from baitap.web.preview import preview_routes
    from baitap.web.server import LocalServer

    with preview_routes(find_course(course_folder)) as routes:
        serve(LocalServer(routes, port), open_browser)
