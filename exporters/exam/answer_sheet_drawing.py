"""A page of shapes and words at fixed positions, in millimetres from the top left."""

from base64 import b64encode
from html import escape
from typing import Literal

from ..shared.printing import printed_width

CSS = """
@page { margin: 0 }
.leaf { position: relative; width: 210mm; height: 296mm; break-before: page }
.leaf img { position: absolute; width: 210mm; height: 297mm }
.leaf p { position: absolute; margin: 0; line-height: 1; white-space: pre }
"""

_POINT = 25.4 / 72


class SheetDrawing:
    def __init__(self) -> None:
        self._solid: list[str] = []
        self._outlined: list[str] = []
        self._words: list[str] = []

    def box(self, x: float, y: float, width: float, height: float, solid: bool = False) -> None:
        """`x` and `y` are its centre."""
        path = f"M{x - width / 2:.2f} {y - height / 2:.2f}h{width:.2f}v{height:.2f}h{-width:.2f}z"
        (self._solid if solid else self._outlined).append(path)

    def circle(self, x: float, y: float, diameter: float) -> None:
        radius = diameter / 2
        arc = f"a{radius} {radius} 0 1 0"
        path = f"M{x - radius:.2f} {y:.2f}{arc} {diameter} 0{arc} {-diameter} 0z"
        self._outlined.append(path)

    def rule(self, left: float, right: float, y: float) -> None:
        self._outlined.append(f"M{left:.2f} {y:.2f}H{right:.2f}")

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: float = 10,
        *,
        align: Literal["left", "centre", "right"] = "centre",
        room: float = 174,
        bold: bool = False,
        colour: str = "#000",
    ) -> None:
        """One line, whose middle is at `y`. It shrinks from `size` points to fit its `room`."""
        html = f"<b>{escape(text)}</b>" if bold else escape(text)
        ems = printed_width(html)
        em = min(size * _POINT, room / ems) if ems else 0
        left = x - em * ems * {"left": 0, "centre": 0.5, "right": 1}[align]
        style = f"left:{left:.2f}mm;top:{y - em * 0.43:.2f}mm;font-size:{em:.2f}mm;color:{colour}"
        self._words += [f'<p style="{style}">{html}</p>'] if text else []

    def html(self) -> str:
        svg = (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 210 297">'
            f'<path d="M0 0{"".join(self._solid)}"/>'
            f'<path d="M0 0{"".join(self._outlined)}" fill="none" stroke="#000" '
            'stroke-width="0.22"/></svg>'
        )
        image = f'<img src="data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"/>'
        return f'<div class="leaf">{image}{"".join(self._words)}</div>'
