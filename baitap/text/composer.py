"""Turn a question's source into checked Text, with the files and figures that it names."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from baitap.errors import BaitapError, Problem, nearest
from baitap.figures.layout import lay_out
from baitap.figures.svg import to_svg
from baitap.messages import tr
from baitap.text.images import BadImage, read_image
from baitap.text.numbers import Notation
from baitap.text.pictures import Picture
from baitap.text.rich_text import Text, literal


class TextFault(NamedTuple):
    cause: str
    fix: str
    line: int  # of the text's source, from 0


@dataclass(slots=True)
class Composer:
    """Serves one variant in one language. `folder` holds the question, and `root` its course."""

    folder: Path
    root: Path
    notation: Notation
    macros: Mapping[str, str] = field(default_factory=dict)
    figures: Mapping[str, Any] = field(default_factory=dict)
    _made: dict[str, Picture] = field(default_factory=dict)

    @property
    def functions(self) -> dict[str, Callable[..., str]]:
        """What a template can call."""
        return {"figure": self._figure}

    def text(self, source: str) -> tuple[Text, list[TextFault]]:
        images, found = Text(source).inspect()
        faults = [TextFault(cause, fix, 0) for cause, fix, _ in found]
        pictures = []
        for address in images:
            try:
                pictures.append(
                    self._made.get(address) or read_image(address, self.folder, self.root)
                )
            except BadImage as error:
                faults.append(TextFault(error.cause, error.fix, 0))
        return Text(source, tuple(pictures)), faults

    def _figure(self, name: str, /, alt: str, **labels: str) -> str:
        if name not in self.figures:
            cause = tr("the generator has no figure '{name}'", name=name)
            raise BaitapError(Problem(cause, fix=nearest(name, self.figures)))
        try:
            drawing = lay_out(self.figures[name], labels, lambda v: self.notation.number(v).text)
        except KeyError as error:
            cause = tr(
                "the figure '{name}' needs the label {key}='…'", name=name, key=error.args[0]
            )
            raise BaitapError(cause) from None
        picture = Picture.of(to_svg(drawing).encode(), "svg", drawing)
        self._made[picture.name] = picture
        return f"![{literal(' '.join(alt.split()))}]({picture.name})"
