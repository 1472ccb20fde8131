"""Copies of a PDF with a few words and discs added to each page.

The original is stored once and nothing is laid out again, so hundreds of copies take a moment.
"""

import ctypes
import unicodedata
from collections.abc import Sequence
from importlib.resources import files
from io import BytesIO
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw as pdfium
import uharfbuzz

_POINTS = 72 / 25.4  # in a millimetre


class OverlaidText(NamedTuple):
    text: str
    x: float
    baseline: float
    size: float  # in points, unless that overfills the room
    room: float
    anchor: float  # the share of the text that lies left of x


class Overlay(NamedTuple):
    """Positions are in millimetres from the top left."""

    texts: Sequence[OverlaidText]
    discs: Sequence[tuple[float, float, float]]  # centre and diameter


def overlaid(original: bytes, overlays: Sequence[Overlay]) -> bytes:
    """A page for each overlay, on the original's pages in rotation."""
    with pypdfium2.PdfDocument(original) as source, pypdfium2.PdfDocument.new() as document:
        backgrounds = [source.page_as_xobject(index, document) for index in range(len(source))]
        font = _font(document, "".join(text.text for some in overlays for text in some.texts))
        for index, overlay in enumerate(overlays):
            page = document.new_page(*source.get_page_size(0))
            page.insert_obj(backgrounds[index % len(backgrounds)].as_pageobject())
            shapes = [_disc(*disc) for disc in overlay.discs]
            shapes += [_text(document, font, text) for text in overlay.texts if text.text]
            for shape in shapes:
                pdfium.FPDFPageObj_Transform(shape, 1, 0, 0, 1, 0, page.get_height())
                pdfium.FPDFPage_InsertObject(page, shape)
            page.gen_content()
            page.close()
        pdfium.FPDFFont_Close(font)
        document.save(output := BytesIO())
        return output.getvalue()


def _font(document: Any, text: str) -> Any:
    face = uharfbuzz.Face((files("baitap") / "fonts" / "STIXTwoText-Bold.ttf").read_bytes())
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(set(map(ord, unicodedata.normalize("NFC", text + " "))))
    data = uharfbuzz.subset(face, wanted).blob.data
    buffer = (ctypes.c_uint8 * len(data)).from_buffer_copy(data)
    return pdfium.FPDFText_LoadFont(document, buffer, len(data), pdfium.FPDF_FONT_TRUETYPE, True)


def _text(document: Any, font: Any, text: OverlaidText) -> Any:
    shape = pdfium.FPDFPageObj_CreateTextObj(document, font, text.size)
    encoded = (unicodedata.normalize("NFC", text.text) + "\0").encode("utf-16-le")
    buffer = ctypes.create_string_buffer(encoded)
    pdfium.FPDFText_SetText(shape, ctypes.cast(buffer, pdfium.FPDF_WIDESTRING))
    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    pdfium.FPDFPageObj_GetBounds(shape, left, bottom, right, top)
    width = max(left.value + right.value, 1)
    scale = min(1, text.room * _POINTS / width)
    x = text.x * _POINTS - text.anchor * width * scale
    pdfium.FPDFPageObj_Transform(shape, scale, 0, 0, scale, x, -text.baseline * _POINTS)
    return shape


def _disc(x: float, y: float, diameter: float) -> Any:
    """A very short line with round ends."""
    shape = pdfium.FPDFPageObj_CreateNewPath(x * _POINTS, -y * _POINTS)
    pdfium.FPDFPath_LineTo(shape, x * _POINTS + 0.1, -y * _POINTS)
    pdfium.FPDFPageObj_SetLineCap(shape, pdfium.FPDF_LINECAP_ROUND)
    pdfium.FPDFPageObj_SetStrokeWidth(shape, diameter * _POINTS)
    pdfium.FPDFPath_SetDrawMode(shape, pdfium.FPDF_FILLMODE_NONE, True)
    return shape
