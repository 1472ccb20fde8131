"""Take out of the options whatever in their look could tell the key."""

import re
from collections.abc import Sequence
from typing import Any

from baitap.importers.content import Block, Content, TextLine, lines_of
from baitap.importers.record import Alternative

_PARTLY = {True, False}


def without_marks(alternatives: Sequence[Alternative]) -> list[Content]:
    contents = _with_like_endings([alternative.content for alternative in alternatives])
    for style in ("bold", "italic", "underline"):
        kept = _meaningful(alternatives, style)
        contents = [
            content if is_kept else [_unstyled(block, style) for block in content]
            for content, is_kept in zip(contents, kept, strict=True)
        ]
    return contents


def _meaningful(alternatives: Sequence[Alternative], style: str) -> list[bool]:
    """A style means something of its own, as under the letters that are pronounced, if it is
    on a part of several options, and not only of right ones."""
    partly = [_settings(alternative.content, style) == _PARTLY for alternative in alternatives]
    on_wrong = any(own and not a.is_right for own, a in zip(partly, alternatives, strict=True))
    return partly if on_wrong and sum(partly) > 1 else [False] * len(partly)


def _settings(content: Content, style: str) -> set[bool]:
    runs = (run for line in lines_of(content) for run in line.runs())
    return {getattr(look, style) for words, look in runs if re.search(r"\w", words)}


def _unstyled(block: Block, style: str) -> Block:
    unset: dict[str, Any] = {style: False}
    return (
        block.restyled(lambda look: look._replace(**unset))
        if isinstance(block, TextLine)
        else block
    )


def _with_like_endings(contents: list[Content]) -> list[Content]:
    """If only some end in a full stop, none does."""
    bare = list(map(_without_full_stop, contents))
    return contents if None not in bare else [b or c for b, c in zip(bare, contents, strict=True)]


def _without_full_stop(content: Content) -> Content | None:
    if content and isinstance(last := content[-1], TextLine):
        stop = re.search(r"(?<=[^.\s])\s*\.\s*$", last.text)
        return [*content[:-1], last[: stop.start()]] if stop else None
    return None
