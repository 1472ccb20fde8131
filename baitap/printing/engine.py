"""HTML to PDF with WeasyPrint."""

import gc
import io
import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from html import escape
from multiprocessing.util import Finalize
from pathlib import Path
from typing import Any, NamedTuple
from xml.etree import ElementTree

from baitap.errors import ExportError
from baitap.printing.fonts import font_faces

_BASE_STYLESHEET = Path(__file__).with_name("base.css")
_NO_PANGO = """\
PDF needs the Pango library, which is not installed. Install it and run again:
  Debian, Ubuntu: sudo apt install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  macOS: brew install pango
  Windows: install MSYS2 (msys2.org) and in its shell run pacman -S mingw-w64-ucrt-x86_64-pango"""


class Pdf(NamedTuple):
    data: bytes
    pages: int


def require_pango() -> None:
    """Raise `ExportError`, saying what to install, if this machine cannot write PDF."""
    try:
        # WeasyPrint prints advice of its own when a library is missing.
        with redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
            import weasyprint  # noqa: F401
    except OSError as error:
        raise ExportError(_NO_PANGO) from error


def page(title: str, language: str, body: str) -> str:
    """A whole HTML page. Its plain-text title and its language code are the PDF's metadata."""
    head = f"<head><title>{escape(title)}</title></head>"
    return f'<html lang="{escape(language)}">{head}<body>{body}</body></html>'


def render_pdf(html: str, css: str = "") -> Pdf:
    """Print a page of HTML, styled by base.css and then `css`.

    The HTML must be well-formed XML. It can load nothing but `data:` addresses.
    The same input gives the same bytes.
    """
    require_pango()
    with _collector_paused(), _errors_raised():
        return _render(html, css)


def _render(html: str, css: str) -> Pdf:
    from cssselect2 import ElementWrapper
    from weasyprint import HTML

    from baitap.printing.drawing import Images

    # WeasyPrint's own HTML parser and browser-like stylesheet are slow, so both are replaced.
    source = HTML(string="", url_fetcher=_fetcher())
    source.etree_element = ElementTree.fromstring(html)
    source.wrapper_element = ElementWrapper.from_html_root(source.etree_element)
    source._ua_stylesheets = lambda _forms: []
    document = source.render(_fonts(), stylesheets=[_stylesheet(css)], cache=Images())
    return Pdf(document.write_pdf(), len(document.pages))


@cache
def _fetcher() -> Any:
    from weasyprint import URLFetcher

    return URLFetcher(allowed_protocols={"data"})


@cache
def _fonts() -> Any:
    from weasyprint import CSS
    from weasyprint.text.fonts import FontConfiguration

    fonts = FontConfiguration()
    CSS(string=font_faces(), font_config=fonts)
    # It keeps copies of the fonts in a temporary folder, which a worker process would leave.
    Finalize(None, fonts.__del__, exitpriority=0)
    return fonts


@cache
def _stylesheet(css: str) -> Any:
    from weasyprint import CSS

    return CSS(string=_BASE_STYLESHEET.read_text("utf-8") + css, url_fetcher=_fetcher())


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Layout makes many objects that all live to its end, so collecting meanwhile is waste."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


class _Faults(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.messages.append(f"no installed font has the character {record.args[0]!r}")
        elif record.levelno >= logging.ERROR:
            self.messages.append(record.getMessage()[:200])


@contextmanager
def _errors_raised() -> Iterator[None]:
    """WeasyPrint only logs a picture or a character that it leaves out."""
    logger, faults = logging.getLogger("weasyprint"), _Faults()
    logger.addHandler(faults)
    try:
        yield
    finally:
        logger.removeHandler(faults)
    if faults.messages:
        raise ExportError(f"The PDF would be incomplete: {faults.messages[0]}")
