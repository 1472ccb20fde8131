"""Images that a course refers to. They come only from inside its folder."""

from functools import lru_cache
from io import BytesIO
from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

from baitap.errors import nearest
from baitap.limits import MAX_IMAGE_BYTES
from baitap.markup import Picture

_EXTENSIONS = {"PNG": "png", "JPEG": "jpg", "MPO": "jpg", "GIF": "gif"}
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
    extension = _svg_extension(data, path) if path.suffix.lower() == ".svg" else _extension(data)
    if extension is None:
        cause = f"'{path.name}' is not a readable PNG, JPEG, GIF or SVG image"
        raise BadImage(cause, "Save it again as PNG.")
    return Picture.of(data, extension)


def _extension(data: bytes) -> str | None:
    from PIL import Image

    try:
        with Image.open(BytesIO(data)) as image:
            image.load()
            return _EXTENSIONS.get(image.format or "")
    except (OSError, Image.DecompressionBombError):
        return None


def _svg_extension(data: bytes, path: Path) -> str | None:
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
    return "svg" if drawing.tag == f"{_SVG}svg" else None
