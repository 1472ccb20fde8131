"""The command line. A command imports what it needs when it runs, so that --help is quick."""

import atexit
import gc
import os
import signal
import sys
from importlib import import_module
from importlib.util import find_spec
from io import TextIOWrapper

import click

from baitap.errors import BaitapError

_COMMANDS = (
    *("init", "import", "new", "preview", "list", "show"),
    *("check", "build", "exam", "scan", "grade"),
)
_INTERRUPTED = 130


class _Commands(click.Group):
    """Each command is `command` in the module of its name."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for name in _COMMANDS if find_spec(f"{__name__}.{name}")]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        from baitap.pipeline.workers import collect_garbage_rarely

        collect_garbage_rarely()
        try:
            return super().invoke(ctx)
        except BaitapError as error:
            click.echo(f"{click.style('Error:', fg='red', bold=True)} {error}", err=True)
            ctx.exit(error.exit_status)
        except BrokenPipeError:
            raise
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else error
            click.echo(f"{click.style('Error:', fg='red', bold=True)} {cause}", err=True)
            ctx.exit(1)
        except KeyboardInterrupt:
            click.echo("\nInterrupted. Earlier output is unchanged.", err=True)
            ctx.exit(_INTERRUPTED)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="baitap")
def baitap() -> None:
    """Write a question once; get checked variants for Moodle, Anki, the web and printed exams.

    Commands work on the course in the current folder, if it has bank/course.toml, and
    otherwise on the built-in deep-learning course. `baitap COMMAND --help` tells more.
    """


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle threads would spin at start-up
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    atexit.register(gc.freeze)  # a last collection of everything takes a fifth of a short run
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    baitap(prog_name="baitap")
