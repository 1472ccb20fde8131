"""The table of output formats. Adding one takes a folder in exporters/ and a line here."""

from importlib import import_module
from types import ModuleType

# `baitap build` writes these, the slowest first.
BUILD_FORMATS = {
    "pdf": "baitap.exporters.pdf",
    "qti": "baitap.exporters.qti",
    "moodle": "baitap.exporters.moodle",
    "anki": "baitap.exporters.anki",
    "html": "baitap.exporters.html",
    "json": "baitap.exporters.json",
}
STUDENTS_FORMATS = ("pdf", "anki", "html", "json")  # those whose purpose is practice
_FORMATS = {
    **BUILD_FORMATS,
    "exam": "baitap.exporters.exam",
    "marking": "baitap.exporters.marking",
}


def load_format(name: str) -> ModuleType:
    return import_module(_FORMATS[name])
