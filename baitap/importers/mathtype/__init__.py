"""MathType's and Equation Editor's equations, as TeX."""

import struct
from collections.abc import Iterator
from io import BytesIO

import olefile

from baitap.importers.mathtype.records import UnreadEquation, parse
from baitap.importers.mathtype.templates import to_tex

_OLE_HEADER_BYTES = 28
_VERSIONS = (b"\x03", b"\x05")
_COMMENT = b"AppsMFCC"
_OLD_COMMENT = b"MathTypeUU"


def equation_tex(preview: bytes, ole_object: bytes = b"") -> str | None:
    """The equation that an embedded object shows, or None if it holds none that can be read.

    The preview picture carries its own copy. Where the two differ, the teacher saw that one.
    """
    shown = _in_preview(preview)
    mtef = shown if shown.startswith(_VERSIONS) else _in_object(ole_object)
    return mtef_tex(mtef) if mtef else None


def mtef_tex(mtef: bytes) -> str | None:
    try:
        return to_tex(parse(mtef))
    except UnreadEquation:
        return None


def _in_preview(picture: bytes) -> bytes:
    try:
        if (start := picture.find(_OLD_COMMENT)) >= 0:
            return picture[start + len(_OLD_COMMENT) + 2 :]
        return b"".join(_comment_chunks(picture))
    except (struct.error, ValueError):
        return b""


def _comment_chunks(picture: bytes) -> Iterator[bytes]:
    """A long equation is spread over several comments. Others hold it as MathML or TeX."""
    for comment in picture.split(_COMMENT)[1:]:
        _version, _total, length = struct.unpack_from("<HII", comment)
        signature, data = comment[10:].split(b"\0", 1)
        if b"/" not in signature:
            yield data[:length]


def _in_object(ole_object: bytes) -> bytes:
    try:
        with olefile.OleFileIO(BytesIO(ole_object)) as storage:
            return bytes(storage.openstream("Equation Native").read()[_OLE_HEADER_BYTES:])
    except Exception:  # olefile raises errors of many kinds on a damaged file
        return b""
