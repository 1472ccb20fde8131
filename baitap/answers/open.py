"""An answer that a person marks."""

from dataclasses import dataclass
from typing import Literal

from baitap.text.rich_text import Text


@dataclass(frozen=True, slots=True)
class Step:
    """A step of a solution, or a point of a rubric."""

    text: Text
    weight: int = 1


@dataclass(frozen=True, slots=True)
class OpenAnswer:
    """Marked by a person. The part's steps are the model answer."""

    id: str
    rubric: tuple[Step, ...]
    type: Literal["open"] = "open"
