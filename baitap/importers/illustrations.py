"""A source's picture, in a form that a course can hold."""

import warnings
from io import BytesIO

from PIL import Image

from baitap.importers.content import Illustration, Loss
from baitap.messages import tr

Crop = tuple[float, float, float, float]  # the shares cut from the left, top, right and bottom

_KEPT = {"PNG": "png", "JPEG": "jpg", "GIF": "gif"}
_CONVERTED = ("BMP", "TIFF", "WEBP")
_WIDEST_CM = 16.0
_UNCUT = (0.0, 0.0, 0.0, 0.0)


def illustration(
    data: bytes,
    width_cm: float | None = None,
    *,
    floats: bool = False,
    crop: Crop = _UNCUT,
    turn: float = 0,
    flips: tuple[bool, bool] = (False, False),
) -> Illustration | Loss:
    """What is cropped away is removed: a picture of a page may have the answer there."""
    width_cm = min(width_cm, _WIDEST_CM) if width_cm and width_cm >= 0.1 else None
    if b"<svg" in data[:1000]:
        return Illustration(data, "svg", width_cm, floats)
    try:
        with (
            warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning),
            Image.open(BytesIO(data), formats=[*_KEPT, *_CONVERTED]) as image,
        ):
            if image.format in _KEPT and crop == _UNCUT and not turn and not any(flips):
                return Illustration(data, _KEPT[image.format], width_cm, floats)
            _as_shown(image, crop, turn, flips).save(output := BytesIO(), "PNG")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, Warning):
        return Loss(tr("a picture is not PNG, JPEG, GIF or SVG, and was not carried over"))
    return Illustration(output.getvalue(), "png", width_cm, floats)


def _as_shown(image: Image.Image, crop: Crop, turn: float, flips: tuple[bool, bool]) -> Image.Image:
    left, top, right, bottom = (max(share, 0) for share in crop)
    width, height = image.size
    box = (left * width, top * height, (1 - right) * width, (1 - bottom) * height)
    shown = image.convert("RGBA").crop(box)
    ways = (Image.Transpose.FLIP_LEFT_RIGHT, Image.Transpose.FLIP_TOP_BOTTOM)
    for is_flipped, way in zip(flips, ways, strict=True):
        shown = shown.transpose(way) if is_flipped else shown
    return shown.rotate(-turn, expand=True) if turn else shown
