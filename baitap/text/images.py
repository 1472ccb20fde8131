"""Images and other files that a course refers to. They come only from inside its folder."""

import warnings
from functools import lru_cache
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote, urlsplit

from baitap.errors import BaitapError, Problem, nearest
from baitap.limits import MAX_IMAGE_BYTES
from baitap.messages import tr
from baitap.text.pictures import Picture
from baitap.text.svg_safety import is_self_contained, svg_root

MAX_PIXELS = 30_000_000  # a JPEG is decoded at a smaller scale, and may have 4 times as many

_KEPT_DETAILS = ("dpi", "icc_profile", "transparency")
_LONGEST_SIDE = 1800  # pixels: 270 dpi across a printed page


def _refusal(cause: str, fix: str) -> BaitapError:
    return BaitapError(Problem(cause, fix=fix))


def course_file(address: str, folder: Path, root: Path) -> Path:
    """The file at a path relative to `folder`, in the course at `root`."""
    name = unquote(address).replace("\\", "/").replace("\0", "")
    path = (folder / name[:250]).resolve()
    if urlsplit(address).scheme or not path.is_relative_to(root.resolve()):
        cause = tr("the file '{name}' is outside the course", name=name[:80])
        raise _refusal(cause, tr("Copy it beside this file and give its name."))
    if not path.is_file():
        others = [p.name for p in path.parent.glob("*") if p.suffix not in {".md", ".toml"}]
        fix = nearest(path.name, others) if others else tr("Copy it beside this file.")
        if name.startswith("www."):
            fix = tr("Start a web address with https://.")
        raise _refusal(tr("the file '{name}' is missing", name=name), fix)
    if path.stat().st_size > MAX_IMAGE_BYTES:
        cause = tr(
            "the file '{name}' is larger than the limit of {size} MB",
            name=name,
            size=MAX_IMAGE_BYTES // 10**6,
        )
        raise _refusal(cause, tr("Save it at a smaller size."))
    return path


def read_image(address: str, folder: Path, root: Path) -> Picture:
    """Raises BaitapError with one problem, which has no place yet."""
    path = course_file(address, folder, root)
    return _read(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=64)
def _read(path: Path, _modified: int) -> Picture:
    data = path.read_bytes()
    picture = (_vector if path.suffix.lower() == ".svg" else _raster)(data, path.name)
    if picture is None:
        cause = tr("'{name}' is not a readable PNG, JPEG, GIF or SVG image", name=path.name)
        raise _refusal(cause, tr("Save it again as PNG."))
    return picture


def _raster(data: bytes, name: str) -> Picture | None:
    """Upright, no larger than print needs, and without a camera's record of time and place."""
    from PIL import Image, ImageOps

    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(BytesIO(data), formats=["PNG", "JPEG", "GIF"]) as original,
        ):
            kind, pixels = original.format, original.width * original.height
            if pixels > (MAX_PIXELS if kind in {"PNG", "GIF"} else 4 * MAX_PIXELS):
                raise _too_many_pixels(name)
            if pixels > MAX_PIXELS:
                original.draft(None, (original.width // 2, original.height // 2))
            image = ImageOps.exif_transpose(original)
    except Image.DecompressionBombError:
        raise _too_many_pixels(name) from None
    except (OSError, SyntaxError, ValueError):
        return None
    if kind == "GIF":
        return Picture.of(data, "gif")
    if max(image.size) > _LONGEST_SIDE:
        image = image.convert("RGBA") if image.mode in {"1", "P"} else image
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        image.info.pop("dpi", None)
    kept = {detail: image.info[detail] for detail in _KEPT_DETAILS if detail in image.info}
    image.info.clear()
    image.save(output := BytesIO(), "PNG" if kind == "PNG" else "JPEG", quality=85, **kept)
    return Picture.of(output.getvalue(), "png" if kind == "PNG" else "jpg")


def _too_many_pixels(name: str) -> BaitapError:
    cause = tr(
        "'{name}' is past the limit of {count} million pixels ({jpeg} million for a JPEG)",
        name=name,
        count=MAX_PIXELS // 10**6,
        jpeg=4 * MAX_PIXELS // 10**6,
    )
    return _refusal(cause, tr("Save it at a smaller size."))


def _vector(data: bytes, name: str) -> Picture | None:
    if (root := svg_root(data)) is None:
        return None
    if not is_self_contained(root):
        cause = tr("'{name}' holds a script or refers to another file", name=name)
        raise _refusal(cause, tr("Save it as a plain, self-contained SVG, or as PNG."))
    if "viewBox" not in root.attrib and not {"width", "height"} <= root.attrib.keys():
        cause = tr("'{name}' does not say how large it is", name=name)
        raise _refusal(cause, tr("Give it a width and a height, or save it as PNG."))
    return Picture.of(data, "svg")
