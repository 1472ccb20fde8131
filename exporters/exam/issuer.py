"""Fit an institution's name into the left column of the header."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from typing import NamedTuple

from ..shared.printing import printed_width
from .edition import Edition

_COLUMN = 212  # points
_SIZES = (11, 10.5, 10)


class IssuerLine(NamedTuple):
    text: str
    is_bold: bool


def issuer_lines(edition: Edition) -> tuple[list[IssuerLine], float]:
    """The lines and their size: smaller if that keeps each name whole, or else well broken."""
    names = [IssuerLine(text, index > 0) for index, text in enumerate(edition.wording.issuer)]
    widest = max(map(_width, names), default=0)
    if size := next((size for size in _SIZES if widest * size <= _COLUMN), None):
        return names, size
    phrases = edition.say("exam_header.unbroken")
    return [line for name in names for line in _broken(name, phrases, _SIZES[1])], _SIZES[1]


def _broken(line: IssuerLine, phrases: str, size: float) -> Iterator[IssuerLine]:
    """Into even halves, never inside a phrase, and gladly at a dash or a comma."""
    text = line.text
    kept = [found.span() for found in re.finditer(_pattern(phrases), text, re.IGNORECASE)]
    spaces = [found.start() for found in re.finditer(r" (?![-–])", text)]
    if _width(line) * size <= _COLUMN or not spaces:
        yield line
        return

    def halves(at: int) -> list[IssuerLine]:
        return [line._replace(text=half) for half in (text[:at].rstrip(" -–"), text[at + 1 :])]

    def badness(at: int) -> tuple[bool, bool, bool, float]:
        longer = max(map(_width, halves(at)))
        is_inside = any(start < at < end for start, end in kept)
        return is_inside, longer * size > _COLUMN, text[at - 1] not in "-–,", longer

    for half in halves(min(spaces, key=badness)):
        yield from _broken(half, phrases, size)


def _pattern(phrases: str) -> str:
    longest_first = sorted(phrases.split("|"), key=len, reverse=True)
    return "|".join(rf"\b{re.escape(phrase)}" for phrase in longest_first)


@cache
def _width(line: IssuerLine) -> float:
    return printed_width(f"<b>{escape(line.text)}</b>" if line.is_bold else escape(line.text))
