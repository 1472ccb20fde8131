"""Text to XML-clean HTML. A target supplies its rules for math, pictures and escaping."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from html import escape

from baitap.text.markdown import Attributes, Piece
from baitap.text.pictures import Picture
from baitap.text.rich_text import Text
from baitap.text.tex import for_mathjax

_PARAGRAPH_START, _PARAGRAPH_END = Piece("open", "p"), Piece("close", "p")


class HtmlRenderer(ABC):
    def block(self, text: Text, blanks: Mapping[str, str] | None = None) -> str:
        """`blanks` holds the target's own HTML for a blank, by name, in place of "(1) ……"."""
        return self._render(text.pieces(), text.pictures, blanks)

    def inline(self, text: Text, blanks: Mapping[str, str] | None = None) -> str:
        """As `block`, but a lone paragraph loses its <p>."""
        pieces = text.pieces()
        if pieces[:1] == [_PARAGRAPH_START] and pieces.index(_PARAGRAPH_END) == len(pieces) - 1:
            pieces = pieces[1:-1]
        return self._render(pieces, text.pictures, blanks)

    @abstractmethod
    def math(self, tex: str, display: bool) -> str:
        """A formula. One on display stands inside a paragraph, list item or cell too."""

    @abstractmethod
    def picture(self, picture: Picture, alt: str) -> str: ...

    def words(self, words: str) -> str:
        return escape(words, quote=False)

    def code(self, code: str) -> str:
        return f"<code>{self.words(code)}</code>"

    def code_block(self, code: str, language: str) -> str:
        return f"<pre><code>{self.words(code)}</code></pre>"

    def open(self, tag: str, attributes: Attributes) -> str:
        written = "".join(f' {name}="{escape(value)}"' for name, value in attributes)
        return f"<{tag}{written}/>" if tag in {"br", "hr"} else f"<{tag}{written}>"

    def close(self, tag: str) -> str:
        return f"</{tag}>"

    def _render(
        self,
        pieces: Sequence[Piece],
        pictures: Sequence[Picture],
        blanks: Mapping[str, str] | None = None,
    ) -> str:
        html, remaining = [], iter(pictures)
        for kind, content, attributes in pieces:
            if kind == "words":
                html.append(self.words(content))
            elif kind == "math" or kind == "display":
                html.append(self.math(content, kind == "display"))
            elif kind == "open":
                html.append(self.open(content, attributes))
            elif kind == "close":
                html.append(self.close(content))
            elif kind == "code":
                html.append(self.code(content))
            elif kind == "code_block":
                html.append(self.code_block(content, attributes[0][1]))
            elif kind == "blank":
                html.append((blanks or {}).get(attributes[0][1]) or self.words(content))
            else:
                html.append(self.picture(next(remaining), content))
            if blanks and kind != "blank":
                # No control can stand inside a formula or code: it follows them.
                html += (blanks.get(name, "") for key, name in attributes if key == "blank")
        return "".join(html)


class MathJaxRenderer(HtmlRenderer):
    """For targets that typeset \\( \\) and \\[ \\] themselves."""

    def math(self, tex: str, display: bool) -> str:
        safe = escape(for_mathjax(tex), quote=False)
        return rf"\[{safe}\]" if display else rf"\({safe}\)"
