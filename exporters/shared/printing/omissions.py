"""WeasyPrint only logs a picture or a character that it leaves out; here that is an error."""

import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape

from baitap.errors import BaitapError

_TAG = re.compile(r"<[^>]*>")
_BLOCK_END = re.compile(r"</(?:p|h\d|li|t[dh]|pre|title)>|<p\b[^>]*>")
_EMBEDDED = re.compile(r"data:[^,]*,[\w+/=]*")
_EXCERPT = 30


class _Collector(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self.records: list[logging.LogRecord] = []

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.ERROR or _missing_character(record):
            self.records.append(record)


@contextmanager
def omissions_refused(html: str) -> Iterator[None]:
    logger, collector = logging.getLogger("weasyprint"), _Collector()
    logger.addHandler(collector)
    try:
        yield
    finally:
        logger.removeHandler(collector)
    if collector.records:
        raise BaitapError(f"The PDF would be incomplete: {_explained(collector.records[0], html)}")


def _explained(record: logging.LogRecord, html: str) -> str:
    if character := _missing_character(record):
        blocks = (unescape(_TAG.sub("", block)) for block in _BLOCK_END.split(html))
        before, found, after = next((b for b in blocks if character in b), "").partition(character)
        place = f" in “{before[-_EXCERPT:]}{found}{after[:_EXCERPT]}”" if found else ""
        return (
            f"no font has the character {character} (U+{ord(character):04X}){place}."
            " Replace it, or install a font that has it, such as one of the Noto fonts."
        )
    cause = _EMBEDDED.sub("…", record.getMessage())[:200]
    return f"{cause}. A picture must be undamaged and refer to no other file or address."


def _missing_character(record: logging.LogRecord) -> str:
    is_missing = str(record.msg).startswith(".notdef")
    return str(record.args[0]) if is_missing and isinstance(record.args, tuple) else ""
