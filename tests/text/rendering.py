"""Texts as HTML, and as the characters that a reader sees."""

import re
from html import unescape
from pathlib import Path

from baitap.text.composer import Composer
from baitap.text.html import MathJaxRenderer
from baitap.text.language import load_language
from baitap.text.rich_text import Text, slot
from baitap.text.values import printed

VI, EN = load_language("vi").notation, load_language("en").notation


class Renderer(MathJaxRenderer):
    def picture(self, picture, alt):
        return f'<img src="{picture.name}" alt="{alt}"/>'


def html(source, *values):
    """Each @ of the source stands for the next value."""
    for value in values:
        source = source.replace("@", slot(printed(value, VI)), 1)
    return Renderer().inline(Text(source)).replace("\u00a0", " ")


def visible(source):
    return unescape(re.sub("<[^>]*>", "", html(source)))


def faults(source, macros=None, folder=Path(__file__).parent):
    return Composer(folder, folder, VI, macros or {}).text(source)[1]
