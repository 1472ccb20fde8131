"""What a person needs to check a page: its straightened picture, and where its bubbles are."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple


class SeenBubble(NamedTuple):
    field: str
    line: int
    symbol: str
    x: int  # in the picture's pixels
    y: int
    radius: int
    marked: bool
    unsure: bool


class PageEvidence(NamedTuple):
    width: int
    height: int
    bubbles: Sequence[SeenBubble]

    def save(self, path: Path) -> None:
        path.write_text(json.dumps(self, separators=(",", ":")), "utf-8")

    @classmethod
    def load(cls, path: Path) -> "PageEvidence":
        width, height, bubbles = json.loads(path.read_text("utf-8"))
        return cls(width, height, [SeenBubble(*bubble) for bubble in bubbles])

    def of(self, field: str) -> list[SeenBubble]:
        return [bubble for bubble in self.bubbles if bubble.field == field]


class PageFiles:
    """Where each page's evidence is kept."""

    def __init__(self, scans: Path) -> None:
        self.scans = scans

    def image(self, page_id: str) -> Path:
        return self.scans / f"{page_id}.jpg"

    def evidence_file(self, page_id: str) -> Path:
        return self.scans / f"{page_id}.bubbles"

    def evidence(self, page_id: str) -> PageEvidence:
        return PageEvidence.load(self.evidence_file(page_id))


def symbols_by_line(bubbles: Sequence[SeenBubble], chosen: Sequence[SeenBubble]) -> list[str]:
    """For each line of a field's bubbles, the symbols of those that are chosen."""
    lines = [""] * (1 + max((bubble.line for bubble in bubbles), default=0))
    for bubble in bubbles:
        lines[bubble.line] += bubble.symbol if bubble in chosen else ""
    return lines
