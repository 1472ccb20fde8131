"""Import WeasyPrint quickly and quietly."""

import ctypes.util
import io
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from importlib import import_module
from types import ModuleType

from baitap.errors import BaitapError

_NO_PANGO = """\
PDF needs the Pango library, which is not installed. Install it and run again:
  Debian, Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0
  macOS: brew install pango
  Windows: install MSYS2 (msys2.org) and in its shell run pacman -S mingw-w64-ucrt-x86_64-pango"""
_SELDOM_NEEDED = ("fontTools.subset", "fontTools.varLib.instancer")  # a third of the import

Patch = tuple[object, str, object]  # owner, attribute, replacement


def require_pango() -> None:
    """Raise `BaitapError`, saying what to install, if this machine cannot write PDF."""
    if "weasyprint" in sys.modules:
        return
    # On Linux the libraries load by their own names. A search for each name that they have on
    # other systems would run ldconfig, gcc and ld, which takes longer than printing a paper.
    no_search = [(ctypes.util, "find_library", lambda _name: None)] * (sys.platform == "linux")
    try:
        with (
            patched(no_search),
            _deferred(name for name in _SELDOM_NEEDED if name not in sys.modules),
            redirect_stdout(io.StringIO()),  # its own advice on a missing library
            warnings.catch_warnings(action="ignore"),
        ):
            import_module("weasyprint")
    except OSError as error:
        raise BaitapError(_NO_PANGO) from error


@contextmanager
def patched(patches: Iterable[Patch]) -> Iterator[None]:
    with ExitStack() as stack:
        for owner, name, replacement in patches:
            stack.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, replacement)
        yield


@contextmanager
def _deferred(names: Iterable[str]) -> Iterator[None]:
    with ExitStack() as stack:
        for name in names:
            sys.modules[name] = _StandIn(name)
            stack.callback(sys.modules.pop, name)
        yield


class _StandIn(ModuleType):
    """Imports the real module when one of its functions is called."""

    def __getattr__(self, function: str) -> Callable[..., object]:
        return lambda *args, **kwargs: getattr(import_module(self.__name__), function)(
            *args, **kwargs
        )
