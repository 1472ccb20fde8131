"""Give the gaps of a passage the numbers that their questions have in this version.

Otherwise gap (7) could belong to question 1, and its answer be bubbled in row 7.
"""

import re
from dataclasses import replace

from baitap.items.model import Item, Part
from baitap.text.rich_text import Text, blank

_LABEL = re.compile(r"\((\d+)\)")
_TYPED_GAP = re.compile(r"(\([*_]*)(\d+)([*_]*\))")
_ONLY_A_GAP = re.compile(rf"[*_\s]*{_TYPED_GAP.pattern}[\W_]*")


def with_gaps_numbered(item: Item, first: int) -> Item:
    """Each part has one answer, and the first part is question `first`."""
    return _blanks_numbered(_typed_gaps_numbered(item, first), first)


def _typed_gaps_numbered(item: Item, first: int) -> Item:
    """Gaps that are plain text, as in an imported paper: only if each is beyond doubt."""
    asked = [_ONLY_A_GAP.fullmatch(part.prompt.source) for part in item.parts]
    numbers = {gap[2]: number for number, gap in enumerate(asked, first) if gap}
    in_passage = [gap[2] for gap in _TYPED_GAP.finditer(item.givens.source)]
    if len(numbers) < len(asked) or any(in_passage.count(old) != 1 for old in numbers):
        return item

    def renumbered(text: Text) -> Text:
        source = _TYPED_GAP.sub(lambda g: f"{g[1]}{numbers.get(g[2], g[2])}{g[3]}", text.source)
        return replace(text, source=source)

    parts = (replace(part, prompt=renumbered(part.prompt)) for part in item.parts)
    return replace(item, givens=renumbered(item.givens), parts=tuple(parts))


def _blanks_numbered(item: Item, first: int) -> Item:
    """Blanks that are written [[name]]. Each is then asked again under its own number."""
    changes, parts = {}, list[Part]()
    for number, part in enumerate(item.parts, first):
        [answer] = part.answers
        if answer.is_inline and (old := _LABEL.match(answer.label.source)):
            changes[blank(answer.id, old[1])] = blank(answer.id, number)
            label = replace(answer.label, source=f"({number}){answer.label.source[old.end() :]}")
            answer = replace(answer, label=label, is_inline=False)
        parts.append(replace(part, answers=(answer,)))

    def renumbered(text: Text) -> Text:
        source = text.source
        for before, after in changes.items():
            source = source.replace(before, after)
        return replace(text, source=source)

    parts = [replace(part, prompt=renumbered(part.prompt)) for part in parts]
    return replace(item, givens=renumbered(item.givens), parts=tuple(parts))
