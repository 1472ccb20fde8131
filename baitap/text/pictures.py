"""Images, as bytes that travel with the text that shows them."""

from base64 import b64encode
from dataclasses import dataclass, field
from functools import lru_cache
from hashlib import blake2b

from baitap.figures.drawing import Drawing

MEDIA_TYPES = {"svg": "image/svg+xml", "png": "image/png", "jpg": "image/jpeg", "gif": "image/gif"}


@dataclass(frozen=True, slots=True)
class Picture:
    name: str  # flat, ASCII and made from the content, so it tells nothing and never clashes
    data: bytes
    drawing: Drawing | None = field(default=None, compare=False, repr=False)  # of a figure

    @classmethod
    def of(cls, data: bytes, extension: str, drawing: Drawing | None = None) -> "Picture":
        return cls(f"baitap-{blake2b(data, digest_size=8).hexdigest()}.{extension}", data, drawing)

    @property
    def media_type(self) -> str:
        return MEDIA_TYPES[self.name.rpartition(".")[2]]

    @property
    def data_uri(self) -> str:
        return f"data:{self.media_type};base64,{b64encode(self.data).decode()}"

    def raster(self) -> "Picture":
        """The picture for a target that cannot show SVG."""
        if self.drawing:
            return _painted(self)
        return _as_png(self) if self.name.endswith(".svg") else self


@lru_cache(maxsize=256)
def _painted(figure: Picture) -> Picture:
    from baitap.figures.painting import paint

    assert figure.drawing is not None
    return Picture.of(paint(figure.drawing), "png")


@lru_cache(maxsize=256)
def _as_png(picture: Picture) -> Picture:
    from baitap.figures.raster import to_png

    return Picture.of(to_png(picture.data), "png")
