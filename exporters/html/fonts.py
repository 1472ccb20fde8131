"""The bundled fonts, cut down to the characters that a site uses."""

from collections.abc import Iterable
from importlib.resources import files
from io import BytesIO
from string import printable

_FOLDER = files("baitap") / "fonts"
_TEXT_FACES = {
    "text": "STIXTwoText-Regular",
    "bold": "STIXTwoText-Bold",
    "italic": "STIXTwoText-Italic",
}
_MATH_FACE = "STIXTwoMath-Regular"
_MATH_FEATURES = (b"ssty", b"dtls", b"flac", b"ss04")

# The browser draws these though no formula spells them: italic variables, and the radical.
_IMPLIED = [*range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C), 0x1D6A4, 0x1D6A5, 0x210E, 0x221A]
_ECHOED = "−⋅"  # beside those and ASCII, in a formula that a student types


def font_files(characters: Iterable[str]) -> dict[str, bytes]:
    used = set(map(ord, {*characters, *printable, *_ECHOED}))
    fonts = {name: _subset(face, used) for name, face in _TEXT_FACES.items()}
    fonts["math"] = _subset(_MATH_FACE, used.union(_IMPLIED))
    licence = {"fonts/OFL.txt": (_FOLDER / "OFL.txt").read_bytes()}
    return {f"fonts/{name}.woff": data for name, data in fonts.items()} | licence


def _subset(face: str, code_points: set[int]) -> bytes:
    import uharfbuzz
    from fontTools.ttLib import TTFont

    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update(code_points)
    wanted.layout_feature_tag_set.update({int.from_bytes(tag) for tag in _MATH_FEATURES})
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    subset = uharfbuzz.subset(uharfbuzz.Face((_FOLDER / f"{face}.ttf").read_bytes()), wanted)
    font = TTFont(BytesIO(subset.blob.data), recalcBBoxes=False, recalcTimestamp=False)
    if "MATH" in font:
        # Unlike TeX, browsers apply this to single letters, and set the i of pᵢ below that of xᵢ.
        font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
    font.flavor = "woff"  # WOFF2 is a little smaller, and takes a second a language to pack
    font.save(packed := BytesIO())
    return packed.getvalue()
