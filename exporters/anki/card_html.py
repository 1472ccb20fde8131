"""Text to the HTML of a card."""

from html import escape

from baitap.text.attachments import on_paper
from baitap.text.html import MathJaxRenderer
from baitap.text.pictures import Picture


class CardRenderer(MathJaxRenderer):
    """Remembers the pictures that it has written, and the files that it could not show."""

    holds_files = False

    def __init__(self, elsewhere: str) -> None:
        self.pictures: set[Picture] = set()
        self.lacks_file = False
        self._elsewhere = elsewhere

    def words(self, words: str) -> str:
        return as_text(words)

    def math(self, tex: str, display: bool) -> str:
        formula = super().math(tex, display)
        return formula[:2] + formula[2:].replace("[", "&#91;")

    def picture(self, picture: Picture, alt: str) -> str:
        self.pictures.add(picture)
        return f'<img src="{picture.name}" alt="{escape(alt).replace("[", "&#91;")}">'

    def attachment(self, file: Picture) -> tuple[str, str]:
        if on_paper(file):
            return "", ""
        self.lacks_file = True
        return "", f' <span class="note">({as_text(self._elsewhere)})</span>'


def as_text(words: str) -> str:
    r"""Anki acts on [sound:…] and [$] in any field, and MathJax on \( and \[."""
    return escape(words, quote=False).replace("[", "&#91;").replace("\\", "<span>&#92;</span>")
