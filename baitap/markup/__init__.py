"""Markdown with math, parsed once and rendered for each target."""

from baitap.markup.html import HtmlRenderer, MathJaxRenderer
from baitap.markup.pictures import Picture
from baitap.markup.text import Text, literal, slot

__all__ = ["HtmlRenderer", "MathJaxRenderer", "Picture", "Text", "literal", "slot"]
