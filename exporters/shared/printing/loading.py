"""Import WeasyPrint, or say what it lacks."""

import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from importlib import import_module

from baitap.errors import BaitapError, Problem
from baitap.messages import tr


def require_pango() -> None:
    """Raise `BaitapError`, saying what to install, if this machine cannot write PDF."""
    if "weasyprint" in sys.modules:
        return
    printed = io.StringIO()
    try:
        with (
            redirect_stdout(printed),
            warnings.catch_warnings(action="ignore"),
            _search_path(),
        ):
            import_module("weasyprint")
    except OSError as error:
        advice = printed.getvalue().strip("-\n ").replace("\n", "\n    ")
        raise BaitapError(_no_pango(advice, str(error))) from error


@contextmanager
def _search_path() -> Iterator[None]:
    """Python looks along PATH for each library that does not load by its bare name."""
    path = os.environ.get("PATH")
    if path is None:
        yield
        return
    if sys.platform == "linux":  # or it asks gcc and ld for the names of other systems
        os.environ["PATH"] = os.devnull
    elif folders := os.environ.get("WEASYPRINT_DLL_DIRECTORIES"):  # conda's names need this
        os.environ["PATH"] = folders + os.pathsep + path
    try:
        yield
    finally:
        os.environ["PATH"] = path


def _no_pango(advice: str, reason: str) -> Problem:
    cause = tr("PDF needs the Pango library, which is not installed or cannot be loaded.")
    fix = tr(
        "Install it and run again.\n"
        "    Debian, Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0\n"
        "    macOS: brew install pango; on Apple Silicon also\n"
        "      export DYLD_FALLBACK_LIBRARY_PATH=/opt/homebrew/lib\n"
        "    Windows: install MSYS2 (msys2.org) and in its shell run\n"
        "      pacman -S mingw-w64-ucrt-x86_64-pango\n"
        "    With conda, anywhere: conda install -c conda-forge pango, and install baitap in that\n"
        "      environment, or on Windows set WEASYPRINT_DLL_DIRECTORIES to its Library\\bin\n"
        "    {advice}\n"
        "    {reason}",
        advice=advice,
        reason=reason,
    )
    return Problem(cause, fix=fix)
