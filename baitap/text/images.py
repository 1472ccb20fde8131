"""Images that a course refers to. They come only from inside its folder."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

from baitap.errors import nearest
from baitap.limits import MAX_IMAGE_BYTES
from baitap.text.pictures import Picture

_KEPT_DETAILS = ("dpi", "icc_profile", "transparency")
_LONGEST_SIDE = 1800  # pixels: 270 dpi across a printed page
_SVG = "{http://www.w3.org/2000/svg}"


class BadImage(Exception):
    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(cause, fix)
        self.cause, self.fix = cause, fix


def read_image(address: str, folder: Path, root: Path) -> Picture:
    """The image at a path relative to `folder`, in the course at `root`."""
    name = unquote(address).replace("\\", "/")
    path = (folder / name).resolve()
    if urlsplit(address).scheme or not path.is_relative_to(root.resolve()):
        fix = "Copy it beside this file and give its name."
        raise BadImage(f"the image '{name[:80]}' is outside the course", fix)
    if not path.is_file():
        others = [p.name for p in path.parent.glob("*") if p.suffix not in {".md", ".toml"}]
        fix = nearest(path.name, others) if others else "Copy it beside this file."
        raise BadImage(f"the image '{name}' is missing", fix)
    status = path.stat()
    if status.st_size > MAX_IMAGE_BYTES:
        cause = f"the image '{name}' is larger than the limit of {MAX_IMAGE_BYTES // 10**6} MB"
        raise BadImage(cause, "Save it at a smaller size.")
    return _read(path, status.st_mtime_ns)


@lru_cache(maxsize=64)
def _read(path: Path, _modified: int) -> Picture:
    data = path.read_bytes()
    picture = _vector(data, path) if path.suffix.lower() == ".svg" else _raster(data)
    if picture is None:
        cause = f"'{path.name}' is not a readable PNG, JPEG, GIF or SVG image"
        raise BadImage(cause, "Save it again as PNG.")
    return picture


def _raster(data: bytes) -> Picture | None:
    """Upright, no larger than print needs, and without a camera's record of time and place."""
    from PIL import Image, ImageOps

    try:
        with Image.open(BytesIO(data), formats=["PNG", "JPEG", "GIF"]) as original:
            kind, image = original.format, ImageOps.exif_transpose(original)
    except (OSError, Image.DecompressionBombError):
        return None
    if kind == "GIF":
        return Picture.of(data, "gif")
    if max(image.size) > _LONGEST_SIDE:
        image = image.convert("RGBA") if image.mode in {"1", "P"} else image
        image.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
        image.info.pop("dpi", None)
    kept = {name: image.info[name] for name in _KEPT_DETAILS if name in image.info}
    image.info.clear()
    image.save(output := BytesIO(), "PNG" if kind == "PNG" else "JPEG", quality=85, **kept)
    return Picture.of(output.getvalue(), "png" if kind == "PNG" else "jpg")


def _vector(data: bytes, path: Path) -> Picture | None:
    try:
        drawing = ElementTree.fromstring(data)
    except ElementTree.ParseError:
        return None
    for element in drawing.iter():
        links = [value for name, value in element.items() if name.endswith("href")]
        if (
            element.tag == f"{_SVG}script"
            or any(name.startswith("on") for name in element.attrib)
            or not all(link.startswith(("#", "data:image/")) for link in links)
        ):
            cause = f"'{path.name}' holds a script or refers to another file"
            raise BadImage(cause, "Save it as a plain, self-contained SVG, or as PNG.")
    return Picture.of(data, "svg") if drawing.tag == f"{_SVG}svg" else None
