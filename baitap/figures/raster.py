"""Turns any SVG into a PNG, for targets that show no SVG. A `Drawing` is quicker to `paint`."""

import io
import re
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from baitap.errors import BaitapError
from baitap.figures.painting import CSS_DPI, FONTS, ZOOM
from baitap.messages import tr

_FAMILY = "STIX Two Text"
_LONGEST_SIDE = 2400
_PX_PER_UNIT = {"": 1, "px": 1, "pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_LENGTH = re.compile(r"\s*([\d.eE+]*\d)\s*(px|pt|pc|mm|cm|in|)\s*")
_INSIDE_THE_FILE = re.compile(r"#[^/\\]*\Z|data:[\w/+;=. -]*,")


def to_png(svg: bytes) -> bytes:
    """The picture on white, in the package's fonts, with two pixels to a px (2400 at most).

    The PNG records its resolution, so that Word shows it at the SVG's size. Raises `BaitapError`
    if the SVG is malformed, has no size, or takes an image from another file.
    """
    try:
        root = ElementTree.fromstring(svg)
    except ElementTree.ParseError as error:
        raise BaitapError(tr("The picture is not an SVG file: {reason}", reason=error)) from error
    _refuse_linked_images(root)
    zoom = min(ZOOM, _LONGEST_SIDE / _longest_side(root))
    png = resvg_py.svg_to_bytes(
        svg_string=ElementTree.tostring(root, encoding="unicode"),
        background="#fff",
        zoom=zoom,
        dpi=CSS_DPI,
        skip_system_fonts=True,
        font_dirs=[str(FONTS)],
        font_family=_FAMILY,
        serif_family=_FAMILY,
        sans_serif_family=_FAMILY,
        monospace_family=_FAMILY,
        cursive_family=_FAMILY,
        fantasy_family=_FAMILY,
    )
    picture = Image.open(io.BytesIO(png)).convert("RGB").quantize(method=Image.Quantize.FASTOCTREE)
    # Averaging the palette dims white, which would show as a grey patch on the page.
    picture.putpalette([255 if level > 250 else level for level in picture.getpalette() or ()])
    output = io.BytesIO()
    picture.save(output, "PNG", dpi=(CSS_DPI * zoom,) * 2)
    return output.getvalue()


def _refuse_linked_images(root: ElementTree.Element) -> None:
    """resvg would copy any picture on this computer into a file that goes to students."""
    for element in root.iter():
        if element.tag.rpartition("}")[2] not in ("image", "feImage"):
            continue
        for name, target in element.attrib.items():
            if name.rpartition("}")[2] == "href" and not _INSIDE_THE_FILE.match(target):
                raise BaitapError(
                    tr("The SVG links to {address}; embed that image in it.", address=target[:80])
                )


def _longest_side(root: ElementTree.Element) -> float:
    view_box = [*root.get("viewBox", "").replace(",", " ").split()[2:], "", ""]
    sides = []
    for name, of_view_box in zip(("width", "height"), view_box, strict=False):
        length = _LENGTH.fullmatch(root.get(name, "")) or _LENGTH.fullmatch(of_view_box)
        if not length or not float(length[1]):
            raise BaitapError(tr("An SVG needs a width and a height, or a viewBox."))
        sides.append(float(length[1]) * _PX_PER_UNIT[length[2]])
    return max(sides)
