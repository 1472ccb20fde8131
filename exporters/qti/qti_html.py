"""Each dialect's rules for formulas, pictures and tags."""

import re
from html import escape

from baitap.text.markdown import Attributes
from baitap.text.pictures import Picture
from baitap.text.rich_text import Text
from baitap.text.tex import for_mathjax

from ..shared.lms.lms_html import LmsRenderer

IMAGES = "images/"

_PNG_WIDTH = slice(16, 20)
_PIXELS_PER_PX = 2
_LONE_DISPLAY = re.compile(r'<p><br/><span class="math">\\displaystyle ([^<]*)</span><br/></p>')
_QTI21_ATTRIBUTES = {"href", "align"}


class CanvasRenderer(LmsRenderer):
    def picture(self, picture: Picture, alt: str) -> str:
        shown = picture.raster()
        self.pictures[shown.name] = shown
        size = ""
        if shown is not picture:
            size = f' width="{int.from_bytes(shown.data[_PNG_WIDTH]) // _PIXELS_PER_PX}"'
        source = f"$IMS-CC-FILEBASE$/{IMAGES}{shown.name}"
        return f'<img src="{source}" alt="{escape(alt)}"{size} style="max-width:100%"/>'


class Qti21Renderer(LmsRenderer):
    """The XHTML that the schema allows, with formulas as OpenOlat wants them."""

    def block(self, text: Text) -> str:
        html = _LONE_DISPLAY.sub(r'<div class="math">\1</div>', super().block(text))
        return _with_table_bodies(html)

    def inline(self, text: Text) -> str:
        return _with_table_bodies(super().inline(text))

    def math(self, tex: str, display: bool) -> str:
        safe = escape(for_mathjax(tex), quote=False)
        if display:
            return rf'<br/><span class="math">\displaystyle {safe}</span><br/>'
        return f'<span class="math">{safe}</span>'

    def picture(self, picture: Picture, alt: str) -> str:
        self.pictures[picture.name] = picture
        return f'<img src="{IMAGES}{picture.name}" alt="{escape(alt)}"/>'

    def open(self, tag: str, attributes: Attributes) -> str:
        allowed = tuple(pair for pair in attributes if pair[0] in _QTI21_ATTRIBUTES)
        if allowed != attributes:
            self.notes.add("QTI 2.1 numbers every list from 1, and a link has no title")
        return self.start_tag(tag, allowed)


def _with_table_bodies(html: str) -> str:
    return html.replace("</thead></table>", "</thead><tbody><tr><td/></tr></tbody></table>")
