"""The bytes of MTEF 5 (MathType 4 and later) and MTEF 3 (Equation Editor 3), as a tree."""

from collections.abc import Sequence
from dataclasses import dataclass

MAX_DEPTH = 60

_END, _LINE, _CHAR, _TEMPLATE, _PILE, _MATRIX, _EMBELLISHMENT, _RULER = range(8)
_FONT_STYLE, _SIZE, _COLOUR, _COLOUR_DEFINITION = 8, 9, 15, 16
_FONT_DEFINITION, _PREFERENCES, _ENCODING, _FUTURE = 17, 18, 19, 100
_TYPE_SIZES = range(10, 15)
_NUDGED = 0x08


class UnreadEquation(Exception):
    """The data is damaged, or uses something that has no TeX here."""


@dataclass(frozen=True, slots=True)
class Character:
    code: int  # Unicode, with MathType's additions in the private area
    typeface: int
    embellishments: Sequence[int] = ()


@dataclass(frozen=True, slots=True)
class MtefLine:
    nodes: Sequence["MtefNode"]


@dataclass(frozen=True, slots=True)
class MtefTemplate:
    """A fraction, a root, a pair of brackets or the like, numbered as in MTEF 5."""

    selector: int
    variation: int
    nodes: Sequence["MtefNode"]


@dataclass(frozen=True, slots=True)
class Pile:
    nodes: Sequence["MtefNode"]


@dataclass(frozen=True, slots=True)
class MtefMatrix:
    columns: int
    nodes: Sequence["MtefNode"]


MtefNode = Character | MtefLine | MtefTemplate | Pile | MtefMatrix


def parse(data: bytes) -> MtefLine:
    if data[:1] == b"\x05":
        return MtefLine(_Version5(data).equation())
    if data[:1] == b"\x03":
        return MtefLine(_Version3(data).equation())
    raise UnreadEquation


class _Version5:
    def __init__(self, data: bytes) -> None:
        self.data, self.position, self.depth = data, 5, 0

    def equation(self) -> list[MtefNode]:
        self.string()  # the application's name
        self.byte()
        return self.nodes()

    def take(self, count: int) -> bytes:
        self.position += count
        if self.position > len(self.data):
            raise UnreadEquation
        return self.data[self.position - count : self.position]

    def byte(self) -> int:
        return self.take(1)[0]

    def word(self) -> int:
        return int.from_bytes(self.take(2), "little")

    def unsigned(self) -> int:
        return self.word() if (first := self.byte()) == 0xFF else first

    def string(self) -> None:
        while self.byte():
            pass

    def tag(self) -> tuple[int, int]:
        """The next record's type and options. A nudge only moves things, and is skipped."""
        kind = self.byte()
        return kind, self.past_nudge(self.byte()) if _LINE <= kind <= _EMBELLISHMENT else 0

    def past_nudge(self, options: int) -> int:
        if options & _NUDGED and self.take(2) == b"\x80\x80":
            self.take(4)
        return options

    def nodes(self) -> list[MtefNode]:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise UnreadEquation
        found: list[MtefNode] = []
        while (tag := self.tag())[0] != _END:
            if node := self.node(*tag):
                found.append(node)
        self.depth -= 1
        return found

    def node(self, kind: int, options: int) -> MtefNode | None:
        if kind == _LINE:
            return self.line(options)
        if kind == _CHAR:
            return self.character(options)
        if kind == _TEMPLATE:
            return self.template()
        if kind == _PILE:
            self.take(2)
            self.ruler(options)
            return Pile(self.nodes())
        if kind == _MATRIX:
            return self.matrix()
        self.skip(kind)
        return None

    def line(self, options: int) -> MtefLine:
        if options & 0x04:
            self.word()  # line spacing
        self.ruler(options)
        return MtefLine(() if options & 0x01 else self.nodes())

    def ruler(self, options: int) -> None:
        if options & 0x02:
            stops = self.byte()  # some writers put the record's type first
            self.take(3 * (self.byte() if stops == _RULER else stops))

    def character(self, options: int) -> Character:
        typeface = self.word() - 0x8000 if (first := self.byte()) == 0xFF else first - 0x80
        if options & 0x20:
            raise UnreadEquation  # only its position in some font is known
        code = self.word()
        self.take((1 if options & 0x04 else 0) + (2 if options & 0x10 else 0))
        marks = self.embellishments() if options & 0x01 else ()
        return Character(code, typeface, marks)

    def embellishments(self) -> list[int]:
        marks = []
        while (kind := self.tag()[0]) != _END:
            if kind == _EMBELLISHMENT:
                marks.append(self.byte())
            else:
                self.skip(kind)
        return marks

    def template(self) -> MtefTemplate:
        selector, variation = self.take(2)
        if variation & 0x80:
            variation = variation & 0x7F | self.byte() << 8
        self.byte()
        return MtefTemplate(selector, variation, self.nodes())

    def matrix(self) -> MtefMatrix:
        *_alignments, rows, columns = self.take(5)
        self.take((rows + 4) // 4 + (columns + 4) // 4)  # two bits for each rule
        return MtefMatrix(columns, self.nodes())

    def skip(self, kind: int) -> None:
        """Pass a record about fonts, sizes or colours."""
        if kind == _RULER:
            self.take(3 * self.byte())
        elif kind == _SIZE:
            self.take({100: 3, 101: 2}.get(self.byte(), 1))
        elif kind == _FONT_STYLE:
            self.font()
        elif kind == _COLOUR:
            self.unsigned()
        elif kind == _COLOUR_DEFINITION:
            options = self.byte()
            self.take(8 if options & 0x01 else 6)
            if options & 0x04:
                self.string()
        elif kind in {_FONT_DEFINITION, _ENCODING}:
            self.take(1 if kind == _FONT_DEFINITION else 0)
            self.string()
        elif kind == _PREFERENCES:
            self.preferences()
        elif kind >= _FUTURE:
            self.take(self.unsigned())
        elif kind not in _TYPE_SIZES:
            raise UnreadEquation

    def font(self) -> None:
        self.unsigned()
        self.byte()

    def preferences(self) -> None:
        self.byte()
        for _sizes_then_spaces in range(2):
            unfinished = self.byte()
            while unfinished > 0:  # each dimension is a run of half-bytes that ends in 0xF
                unfinished -= divmod(self.byte(), 16).count(0xF)
        for _style in range(self.byte()):
            if self.unsigned():
                self.byte()


# Version 3's selector and variation, and what version 5 calls them.
_STACKED = 0x40
_RENUMBERED = {
    **{(fence, old): (fence, new) for fence in range(8) for old, new in enumerate((3, 1, 2))},
    (8, 0): (9, 0x22), (9, 0): (9, 0x33), (10, 0): (9, 0x23), (11, 0): (9, 0x12),
    (12, 0): (9, 0x30), (13, 0): (10, 0), (13, 1): (10, 1), (14, 0): (11, 0), (14, 1): (11, 1),
    (15, 0): (28, 0), (15, 1): (27, 0), (15, 2): (29, 0),
    (16, 0): (12, 0), (16, 1): (12, 1), (17, 0): (13, 0), (17, 1): (13, 1),
    (18, 0): (14, 0x14), (19, 0): (14, 0x24), (20, 0): (14, 0x34),
    (21, 0): (15, 1), (21, 1): (15, 1), (21, 2): (15, 1), (21, 3): (15, 5), (21, 4): (15, 5),
    (22, 0): (15, 2), (22, 1): (15, 2), (23, 0): (15, 3), (23, 1): (15, 3),
    (24, 0): (15, 0x41), (24, 1): (15, 0x41), (27, 0): (24, 1), (28, 0): (24, 0),
    **{
        (old, variation): (new, 0 if old % 2 == 0 else _STACKED)
        for new, first in enumerate(range(29, 39, 2), 16)
        for old in (first, first + 1)
        for variation in range(3)
    },
    (39, 0): (23, 0), (39, 1): (23, 0), (39, 2): (23, 0),
    (41, 0): (11, 2), (41, 1): (11, 2), (41, 2): (11, 2),
    (44, 0): (28, 1), (44, 1): (27, 1), (44, 2): (29, 1),
    (46, 0): (31, 5), (46, 1): (31, 6), (46, 2): (31, 7),
    (47, 0): (31, 1), (47, 1): (31, 2), (47, 2): (31, 3), (48, 0): (34, 0),
}  # fmt: skip


class _Version3(_Version5):
    """A record's options share a byte with its type."""

    def equation(self) -> list[MtefNode]:
        return self.nodes()

    def tag(self) -> tuple[int, int]:
        options, kind = divmod(self.byte(), 16)
        return kind, self.past_nudge(options) if _LINE <= kind <= _EMBELLISHMENT else 0

    def character(self, options: int) -> Character:
        typeface, code = self.byte() - 0x80, self.word()
        return Character(code, typeface, self.embellishments() if options & 0x02 else ())

    def template(self) -> MtefTemplate:
        selector, variation, _options = self.take(3)
        if (selector, variation) not in _RENUMBERED:
            raise UnreadEquation
        return MtefTemplate(*_RENUMBERED[selector, variation], self.nodes())

    def font(self) -> None:
        self.take(2)
        self.string()
