"""What is wrong with a text's Markdown and TeX."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from baitap.text.markdown import Piece
from baitap.text.skeleton import skeleton_of
from baitap.text.slots import HOLE
from baitap.text.tex import tex_fault

_STRAY_TEX = re.compile(
    r"\$.*(\\[a-zA-Z]{2}|[_^])|(\\[a-zA-Z]{2}|[_^]).*\$|\$\$|\\(frac|sqrt|begin)\{"
)


class Fault(NamedTuple):
    cause: str
    fix: str
    near: str


@lru_cache(maxsize=16384)
def faults_of(stretches: tuple[str, ...]) -> tuple[Fault, ...]:
    skeleton = skeleton_of(stretches)
    return tuple(_faults(skeleton.pieces, skeleton.misfit_rows))


_tex_fault = lru_cache(maxsize=4096)(tex_fault)


def _faults(pieces: Sequence[Piece], misfit_rows: Sequence[str]) -> Iterator[Fault]:
    for row in misfit_rows:
        fix = r"Give every row as many cells as the line of dashes has. A | in a cell is \|."
        yield Fault("this row does not fit the table's columns", fix, row)
    for image, after in pairwise(pieces):
        if image.kind == "image" and after.content.startswith(("{width", "{height")):
            fix = "Remove it. An image shows at 96 pixels to the inch, or as large as fits."
            yield Fault("an image takes no size", fix, after.content)
    for kind, content, _ in pieces:
        if kind in {"math", "display"}:
            if fault := _tex_fault(HOLE.sub("{1}", content), kind == "display"):
                yield Fault(f"bad TeX in ${HOLE.sub('…', content)}$: {fault[0]}", fault[1], content)
        elif kind == "words" and _STRAY_TEX.search(content):
            cause = f"bad TeX: a formula is not closed in '{HOLE.sub('…', content.strip())[:60]}'"
            yield Fault(cause, "Write $x$, with no space just inside either dollar sign.", content)
