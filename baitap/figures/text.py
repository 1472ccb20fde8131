"""A figure's texts in one language: their words, their runs of one style and their width."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from baitap.figures.model import Name, Number, Text

FONT_SIZE = 13
LINE_HEIGHT = 16
SCRIPT_SIZE = 10
_SHIFT = {"_": 3, "^": -5}
_MATH = re.compile(r"\$(\S(?:[^$]*[^$\s])?)\$(?!\d)")
_MATH_RUN = re.compile(r"([_^])(?:\{([^}]*)\}|(.))|([^\W\d_]+)|(.[^\w^]*)")
_WORD = re.compile(rf"(?:{_MATH.pattern}|[^ \n])+")
# A browser shows an SVG image in the reader's own serif font, so these widths err on the wide side.
_WIDTHS = dict.fromkeys(" \u00a0\u202f.,:;'!|()[]-fijlrtI", 0.33) | dict.fromkeys("mwMW%—", 0.95)


@dataclass(frozen=True)
class Wording:
    """Turns a `Text` into the words of one language."""

    labels: Mapping[str, str]
    number: Callable[[Number], str]

    def __call__(self, text: Text) -> str:
        if isinstance(text, tuple):
            return " ".join(map(self, text))
        if isinstance(text, Name):
            return text.text
        return self.labels[text] if isinstance(text, str) else self.number(text)


@dataclass(frozen=True)
class TextRun:
    text: str
    italic: bool = False
    shift: int = 0


def runs(words: str) -> Iterator[TextRun]:
    for index, piece in enumerate(_MATH.split(words)):
        if index % 2 == 0:
            yield from [TextRun(piece)] if piece else []
            continue
        for script, group, single, letters, other in _MATH_RUN.findall(piece):
            text = group or single or letters or other
            yield TextRun(text, text.isalpha(), _SHIFT.get(script, 0))


@lru_cache(maxsize=4096)
def width(words: str) -> float:
    """About how wide the words are, in px."""
    return sum(
        (SCRIPT_SIZE if run.shift else FONT_SIZE) * _em_width(character)
        for run in runs(words)
        for character in run.text
    )


def _em_width(character: str) -> float:
    if character >= "\u2e80":  # East Asian scripts
        return 1
    return _WIDTHS.get(character, 0.74 if character.isupper() or character in "=+−×<>" else 0.56)


def wrap(words: str, room: float) -> list[str]:
    """Break at spaces into lines of at most `room` px; a longer word gets a line to itself."""
    lines: list[str] = []
    for match in _WORD.finditer(words):
        if lines and width(longer := f"{lines[-1]} {match[0]}") <= room:
            lines[-1] = longer
        else:
            lines.append(match[0])
    return lines
