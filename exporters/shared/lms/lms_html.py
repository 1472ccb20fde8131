"""HTML for a page on which the LMS runs MathJax."""

import re

from baitap.errors import BaitapError
from baitap.text.html import MathJaxRenderer
from baitap.text.markdown import Attributes
from baitap.text.pictures import Picture
from baitap.text.rich_text import Text

_STARTS_MATH = re.compile(r"\\|\$(?=\$)")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_CELL = "border:1px solid #adb5bd;padding:.25em .6em"
_STYLES = {
    "table": "border-collapse:collapse;margin-bottom:.75em",
    "th": _CELL,
    "td": _CELL,
    "blockquote": "border-left:3px solid #adb5bd;padding-left:.75em",
}


class LmsRenderer(MathJaxRenderer):
    """Serves the variants of one question, which share most of their texts."""

    def __init__(self) -> None:
        self.pictures: dict[str, Picture] = {}  # all that were shown, by name
        self.notes: set[str] = set()  # what the target could not express
        self._rendered: dict[tuple[str, tuple[Picture, ...], bool], str] = {}

    def block(self, text: Text) -> str:
        return self._once(text, is_block=True)

    def inline(self, text: Text) -> str:
        return self._once(text, is_block=False)

    def words(self, words: str) -> str:
        # MathJax looks for its delimiters within one run of text, so a tag breaks them up.
        return _STARTS_MATH.sub(_in_span, self.escape(words))

    def escape(self, words: str) -> str:
        return super().words(words)

    def open(self, tag: str, attributes: Attributes) -> str:
        """An LMS's own tables are cramped and have no borders."""
        if style := _STYLES.get(tag):
            alignment = "".join(f";text-align:{side}" for _, side in attributes)
            attributes = (("style", style + alignment),)
        return self.start_tag(tag, attributes)

    def start_tag(self, tag: str, attributes: Attributes) -> str:
        return super().open(tag, attributes)

    def _once(self, text: Text, *, is_block: bool) -> str:
        key = (text.source, text.pictures, is_block)
        if (html := self._rendered.get(key)) is None:
            if control := _NOT_IN_XML.search(text.source):
                near = text.source[max(control.start() - 20, 0) : control.end() + 20]
                fix = "In a generator, write TeX as a raw string: r'\\frac'."
                raise BaitapError(f"XML cannot hold the control character in {near!r}. {fix}")
            html = self._rendered[key] = super().block(text) if is_block else super().inline(text)
        return html


def _in_span(match: re.Match[str]) -> str:
    return f"<span>{match[0]}</span>"
