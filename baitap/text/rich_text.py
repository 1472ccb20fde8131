"""A run of Markdown with its values and pictures.

A value sits in the source as a slot that holds its prose form and its TeX form. The Markdown
around the slots is parsed once for all variants, and each slot then takes the form that its
place calls for. So a value can never be mistaken for markup.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from baitap.text.markdown import Piece, parse
from baitap.text.numbers import Printed
from baitap.text.pictures import Picture
from baitap.text.tables import fit_rows
from baitap.text.tex import tex_fault

_SLOT = re.compile("\ufdd0([^\ufdd1]*)\ufdd1([^\ufdd2]*)\ufdd2")
_FIRST_HOLE = 0xF0000  # while parsing, slot n is this private character plus n
_HOLE = re.compile("[\U000f0000-\U000fffff]")
_IMAGE = re.compile(r"(!\[(?:\\.|[^\]\\])*\])\((?:[^()]|\([^()]*\))*\)")
_PUNCTUATION = re.compile(r"[\\`*_<>&$|]")
_IN_TEXT = re.compile(r"\\text\w*\{[^{}]*$")
_ARGUMENT = re.compile(r"([_^]|\\sqrt|\\[dt]?frac(\{[^{}]*\}|[^{])?) ?$")
_OPERATOR = re.compile(r"([-+/]|\\cdot|\\times|\\div) ?$")
_STRAY_TEX = re.compile(
    r"\$.*(\\[a-zA-Z]{2}|[_^])|(\\[a-zA-Z]{2}|[_^]).*\$|\$\$|\\(frac|sqrt|begin)\{"
)

Place = Literal["prose", "math", "argument", "base", "operand", "divisor"]


def slot(value: Printed) -> str:
    """Markdown source that shows the value, inside or outside math."""
    return f"\ufdd0{value.text}\ufdd1{value.tex}\ufdd2"


def literal(words: str) -> str:
    """Markdown source that shows the words as they are."""
    escaped = _PUNCTUATION.sub(r"\\\g<0>", words)
    return escaped.replace("[", "&#91;").replace("]", "&#93;")  # \[ would open a formula


class Fault(NamedTuple):
    cause: str
    fix: str
    near: str


class _Skeleton(NamedTuple):
    pieces: tuple[Piece, ...]
    templates: tuple[tuple[int, str], ...]  # the pieces that hold slots, as format strings
    places: tuple[Place, ...]
    images: tuple[str, ...]
    faults: tuple[Fault, ...]


@dataclass(frozen=True, slots=True)
class Text:
    source: str = ""
    pictures: tuple[Picture, ...] = ()  # one for each image, in order

    def __bool__(self) -> bool:
        return bool(self.source)

    def __add__(self, other: "Text") -> "Text":
        """This text, then the other in a new paragraph."""
        source = "\n\n".join(text.source for text in (self, other) if text)
        return Text(source, self.pictures + other.pictures)

    def pieces(self) -> list[Piece]:
        skeleton, _, values = self._split()
        pieces = list(skeleton.pieces)
        for index, template in skeleton.templates:
            kind, _, attributes = pieces[index]
            pieces[index] = Piece(kind, template.format(*values), attributes)
        return pieces

    def markdown(self) -> str:
        """Ordinary Markdown, in which an image's address is its picture's name."""
        if "\ufdd0" not in self.source and not self.pictures:
            return self.source
        _, literals, values = self._split()
        markdown = "".join(map("".join, zip(literals, [*values, ""], strict=True)))
        names = [picture.name for picture in reversed(self.pictures)]
        return _IMAGE.sub(lambda m: f"{m[1]}({names.pop()})" if names else m[0], markdown)

    def inspect(self) -> tuple[tuple[str, ...], tuple[Fault, ...]]:
        """The addresses of the images, and what is wrong with the TeX."""
        skeleton = _compile(tuple(_SLOT.split(self.source)[::3]))
        return skeleton.images, skeleton.faults

    def _split(self) -> tuple[_Skeleton, list[str], list[str]]:
        fields = _SLOT.split(self.source)
        skeleton = _compile(tuple(fields[::3]))
        return skeleton, fields[::3], list(map(_form, skeleton.places, fields[1::3], fields[2::3]))


def without_slots(source: str) -> list[str]:
    """The stretches of source between values, as the author typed them."""
    return [stretch for typed in _SLOT.split(source)[::3] for stretch in _HOLE.split(typed)]


def _form(place: Place, text: str, tex: str) -> str:
    if place == "prose":
        return text
    if place == "argument":
        return f"{{{tex}}}"
    if place == "math":
        return tex
    compound = r"\times" in tex or (place == "base" and r"\frac" in tex)
    if tex.startswith("-") or (compound and place != "operand"):
        return rf"\left({tex}\right)" if r"\frac" in tex else f"({tex})"
    return tex


@lru_cache(maxsize=16384)
def _compile(literals: tuple[str, ...]) -> _Skeleton:
    holes = [chr(_FIRST_HOLE + number) for number in range(len(literals) - 1)]
    source, misfits = fit_rows("".join(map("".join, zip(literals, [*holes, ""], strict=True))))
    pieces = parse(source)
    places: list[Place] = ["prose"] * len(holes)
    templates = []
    for index, piece in enumerate(pieces):
        if holes and _HOLE.search(piece.content):
            braces_kept = piece.content.replace("{", "{{").replace("}", "}}")
            templates.append((index, _HOLE.sub(lambda h: f"{{{_number(h)}}}", braces_kept)))
            if piece.kind in {"math", "display"}:
                for hole in _HOLE.finditer(piece.content):
                    places[_number(hole)] = _place_in_math(hole)
    images = tuple(piece.attributes[0][1] for piece in pieces if piece.kind == "image")
    faults = tuple(_faults(pieces, misfits))
    return _Skeleton(tuple(pieces), tuple(templates), tuple(places), images, faults)


def _number(hole: re.Match[str]) -> int:
    return ord(hole[0]) - _FIRST_HOLE


def _place_in_math(hole: re.Match[str]) -> Place:
    before, after = hole.string[: hole.start()], hole.string[hole.end() :]
    if _IN_TEXT.search(before):
        return "prose"
    if _ARGUMENT.search(before):
        return "argument"
    if after.lstrip().startswith("^"):
        return "base"
    if operator := _OPERATOR.search(before):
        return "divisor" if operator[1] in {"/", r"\div"} else "operand"
    return "math"


_tex_fault = lru_cache(maxsize=4096)(tex_fault)


def _faults(pieces: list[Piece], misfit_rows: list[str]) -> Iterator[Fault]:
    for row in misfit_rows:
        fix = r"Give every row as many cells as the line of dashes has. A | in a cell is \|."
        yield Fault("this row does not fit the table's columns", fix, row)
    for image, after in pairwise(pieces):
        if image.kind == "image" and after.content.startswith(("{width", "{height")):
            fix = "Remove it. An image shows at 96 pixels to the inch, or as large as fits."
            yield Fault("an image takes no size", fix, after.content)
    for kind, content, _ in pieces:
        if kind in {"math", "display"}:
            if fault := _tex_fault(_HOLE.sub("{1}", content), kind == "display"):
                yield Fault(
                    f"bad TeX in ${_HOLE.sub('…', content)}$: {fault[0]}", fault[1], content
                )
        elif kind == "words" and _STRAY_TEX.search(content):
            cause = f"bad TeX: a formula is not closed in '{_HOLE.sub('…', content.strip())[:60]}'"
            yield Fault(cause, "Write $x$, with no space just inside either dollar sign.", content)
