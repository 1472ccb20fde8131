"""Paints a `Drawing` as PNG, several times as fast as an SVG renderer would.

A build needs hundreds of figures that share most of their words, so each word is rendered once.
"""

import io
import math
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, cycle, groupby, pairwise
from pathlib import Path

from fontTools.ttLib import TTFont
from PIL import Image, ImageColor, ImageDraw, ImageFont

from baitap.figures.drawing import WHITE, Dot, Drawing, Pixel, Style
from baitap.figures.text import FONT_SIZE, SCRIPT_SIZE, runs

FONTS = Path(__file__).parent.parent / "fonts"
CSS_DPI = 96
ZOOM = 2  # pixels to a px
_FINER = 3  # Pillow draws no soft edges, so slanted ones are drawn larger and then reduced
_ASCENT, _DESCENT, _OVERHANG = 18 * ZOOM, 7 * ZOOM, 3 * ZOOM
_STRENGTHS = (0.25, 0.5, 0.75, 1)
_PALEST = 240
_ANCHORS = {"start": 0, "middle": 0.5, "end": 1}


def paint(drawing: Drawing) -> bytes:
    """The PNG records its resolution, so that Word shows it at its size in px."""
    (left, top), (width, height) = drawing.corner, drawing.size

    def placed(point: Pixel) -> Pixel:
        return (point[0] - left) * ZOOM, (point[1] - top) * ZOOM

    picture = Image.new("RGB", (width * ZOOM, height * ZOOM), WHITE)
    pen = ImageDraw.Draw(picture, "RGBA")
    for style, paths in drawing.shapes:
        for path in paths:
            _paint_path(pen, style, list(map(placed, path)))
    for (colour, anchor, bold), texts in drawing.texts.items():
        for point, words in texts:
            (x, y), (mask, advance) = placed(point), _text_mask(words, bold)
            x -= _ANCHORS[anchor] * advance
            pen.bitmap((round(x) - _OVERHANG, round(y) - _ASCENT), mask, colour)
    output = io.BytesIO()
    indexed = picture.quantize(palette=_palette(drawing), dither=Image.Dither.NONE)
    indexed.save(output, "PNG", dpi=(CSS_DPI * ZOOM,) * 2)
    return output.getvalue()


def _palette(drawing: Drawing) -> Image.Image:
    """Each colour of the drawing, and its tints for soft edges. Pillow is slow to choose them."""
    inks = [style.stroke for style, _ in drawing.shapes] + [key.colour for key in drawing.texts]
    tints = [(style.fill, style.opacity) for style, _ in drawing.shapes if style.fill]
    tints += [(ink, strength) for ink in inks if ink for strength in _STRENGTHS]
    colours = {
        tuple(round(255 + (level - 255) * strength) for level in ImageColor.getrgb(ink))
        for ink, strength in tints
    }
    # Pillow matches colours roughly, and would take a very pale one for the white of the page.
    distinct = sorted(colour for colour in colours if min(colour) < _PALEST)
    palette = Image.new("P", (1, 1))
    palette.putpalette([255, 255, 255, *chain.from_iterable(distinct)])
    return palette


def _paint_path(pen: ImageDraw.ImageDraw, style: Style, points: Sequence[Pixel]) -> None:
    width = max(round(style.width * ZOOM), 1)
    if style.dot:
        for x, y in points:
            corner = round(x) - width // 2, round(y) - width // 2
            pen.bitmap(corner, _dot_mask(style.dot, width), style.stroke)
        return
    if style.fill and len(points) > 2:
        pen.polygon(points, (*ImageColor.getrgb(style.fill), round(255 * style.opacity)))
    if style.stroke:
        for start, end in _dashed(points, style.dashes) if style.dashes else pairwise(points):
            # A solid line's segments overlap a little, which closes its corners.
            _paint_segment(pen, start, end, width, style.stroke, 0 if style.dashes else width / 2)


def _paint_segment(
    pen: ImageDraw.ImageDraw, start: Pixel, end: Pixel, width: int, colour: str, cap: float
) -> None:
    (x1, x2), (y1, y2) = sorted((start[0], end[0])), sorted((start[1], end[1]))
    if x1 == x2 or y1 == y2:
        dx, dy = (width / 2, cap) if x1 == x2 else (cap, width / 2)
        left, top, right, bottom = (int(v + 0.5) for v in (x1 - dx, y1 - dy, x2 + dx, y2 + dy))
        pen.rectangle((left, top, max(left, right - 1), max(top, bottom - 1)), colour)
        return
    left, top = int(x1) - width, int(y1) - width
    size = (int(x2) + width + 1 - left) * _FINER, (int(y2) + width + 1 - top) * _FINER
    ends = [((x - left) * _FINER, (y - top) * _FINER) for x, y in (start, end)]
    mask = Image.new("L", size)
    finer = ImageDraw.Draw(mask)
    finer.line(ends, 255, width * _FINER)
    for centre in ends if cap else ():
        finer.circle(centre, cap * _FINER - 1, 255)
    pen.bitmap((left, top), mask.reduce(_FINER), colour)


def _dashed(points: Sequence[Pixel], dashes: Sequence[float]) -> Iterator[tuple[Pixel, Pixel]]:
    """The inked pieces of a line. The pattern runs on round its corners."""
    pattern = cycle(zip((dash * ZOOM for dash in dashes), cycle((True, False))))
    remaining, inked = next(pattern)
    for (x, y), end in pairwise(points):
        while (length := math.dist((x, y), end)) > remaining:
            stop = x + (end[0] - x) * remaining / length, y + (end[1] - y) * remaining / length
            yield from [((x, y), stop)] if inked and remaining else []
            (x, y), (remaining, inked) = stop, next(pattern)
        yield from [((x, y), end)] if inked and length else []
        remaining -= length


@cache
def _dot_mask(dot: Dot, size: int) -> Image.Image:
    mask = Image.new("L", (size * _FINER,) * 2, 255 if dot == "square" else 0)
    ImageDraw.Draw(mask).ellipse((0, 0, mask.width - 1, mask.height - 1), 255)
    return mask.reduce(_FINER)


@lru_cache(maxsize=1024)
def _text_mask(words: str, bold: bool) -> tuple[Image.Image, float]:
    """The words, with room around them, and how far they advance."""
    pieces, advance = [], 0.0
    for run in runs(words):
        face = "STIXTwoText-" + (
            ("Bold" if bold else "") + ("Italic" if run.italic else "") or "Regular"
        )
        for is_held, characters in groupby(run.text, _characters(face).__contains__):
            size = ZOOM * (SCRIPT_SIZE if run.shift else FONT_SIZE)
            font = _font(face if is_held else "STIXTwoMath-Regular", size)
            text = "".join(characters)
            pieces.append(((_OVERHANG + advance, _ASCENT + run.shift * ZOOM), text, font))
            advance += font.getlength(text)
    mask = Image.new("L", (math.ceil(advance) + 2 * _OVERHANG, _ASCENT + _DESCENT))
    for place, text, font in pieces:
        ImageDraw.Draw(mask).text(place, text, 255, font, anchor="ls")
    return mask, advance


@cache
def _font(face: str, size: int) -> ImageFont.FreeTypeFont:
    # The basic layout is the one that every installation of Pillow has.
    return ImageFont.truetype(FONTS / f"{face}.ttf", size, layout_engine=ImageFont.Layout.BASIC)


@cache
def _characters(face: str) -> frozenset[str]:
    with TTFont(FONTS / f"{face}.ttf", lazy=True) as font:
        return frozenset(map(chr, font.getBestCmap()))
