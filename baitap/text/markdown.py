"""Markdown to a flat run of pieces, through markdown-it-py."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath.index import math_block_dollar, math_inline_dollar

Kind = Literal["open", "close", "words", "math", "display", "code", "code_block", "image", "blank"]
Attributes = tuple[tuple[str, str], ...]


class Piece(NamedTuple):
    """`content` is a tag's name, the words, the TeX, the code, or an image's alt text."""

    kind: Kind
    content: str
    attributes: Attributes = ()


_BRACKET_MATH = re.compile(r"\\\((.+?)\\\)|\\\[(.+?)\\\]", re.DOTALL)
_BARE_PERCENT = re.compile(r"(\\.)|%")
_SPACED_IMAGE = re.compile(r"!\[([^\]]*)\]\(([^<>\[\]\n]+?\.[a-zA-Z]{3,4})\)")
# Words, or else a number with commas that is not a list such as 1,2,3.
_NUMBER_WITH_COMMAS = re.compile(
    r"(\\text\w*\{[^{}]*\})|(?<![\w,.])(?:\d+,\d+|\d{1,3}(?:,\d{3})+(?:\.\d+)?)(?!,?\d|\.\d)"
)
_dollar_block = math_block_dollar(allow_labels=False)


def parse(markdown: str) -> list[Piece]:
    return list(_pieces(_PARSER.parse(markdown)))


def _math_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Only formulas of several lines: the plugin would read past the end of "$$x$$."."""
    line = state.src[state.bMarks[start] : state.eMarks[start]]
    return line.count("$$") == 1 and _dollar_block(state, start, end, silent)


def _bracket_math(state: StateInline, silent: bool) -> bool:
    if not (match := _BRACKET_MATH.match(state.src, state.pos)):
        return False
    if not silent:
        token = state.push("math_inline" if match[1] else "math_inline_double", "math", 0)
        token.content = match[1] or match[2]
    state.pos = match.end()
    return True


def _spaced_image(state: StateInline, silent: bool) -> bool:
    """Markdown would print ![](Screenshot 1.png) as it stands."""
    if not (match := _SPACED_IMAGE.match(state.src, state.pos)):
        return False
    if not silent:
        token = state.push("image", "img", 0)
        token.attrs["src"], token.children = match[2], []
        state.md.inline.parse(match[1], state.md, state.env, token.children)
    state.pos = match.end()
    return True


def _make_parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    # Each of these would change or swallow text that was meant as it stands.
    parser.disable(["code", "heading", "lheading", "reference"])
    dollars = math_inline_dollar(allow_space=False, allow_digits=False, allow_double=True)
    parser.inline.ruler.before("escape", "math_inline", dollars)
    parser.inline.ruler.before("escape", "math_brackets", _bracket_math)
    parser.inline.ruler.after("image", "spaced_image", _spaced_image)
    parser.block.ruler.before("fence", "math_block", _math_block)
    return parser


def _pieces(tokens: Iterable[Token]) -> Iterator[Piece]:
    for token in tokens:
        match token.type:
            case "inline":
                yield from _pieces(token.children or ())
            case "text" | "softbreak":
                yield Piece("words", " " if token.type == "softbreak" else token.content)
            case "math_inline":
                yield Piece("math", _tidy(token.content))
            case "math_inline_double":
                yield Piece("display", _tidy(token.content))
            case "math_block":
                display = Piece("display", _tidy(token.content))
                yield from (Piece("open", "p"), display, Piece("close", "p"))
            case "code_inline":
                yield Piece("code", token.content)
            case "fence":
                yield Piece("code_block", token.content, (("language", token.info.strip()),))
            case "image":
                alt = "".join(
                    child.content or " " * (child.type == "softbreak")
                    for child in token.children or ()
                )
                yield Piece("image", alt, (("src", str(token.attrs["src"])),))
            case _ if not token.hidden:
                yield Piece("close" if token.nesting < 0 else "open", token.tag, _attributes(token))


def _tidy(tex: str) -> str:
    """One line, where % starts no comment and the comma of 0,5 gets no space after it."""
    line = _BARE_PERCENT.sub(lambda match: match[1] or r"\%", " ".join(tex.split()))
    return _NUMBER_WITH_COMMAS.sub(lambda match: match[1] or match[0].replace(",", "{,}"), line)


def _attributes(token: Token) -> Attributes:
    return tuple(
        ("align", str(value).removeprefix("text-align:")) if name == "style" else (name, str(value))
        for name, value in token.attrs.items()
    )


_PARSER = _make_parser()
