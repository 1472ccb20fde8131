"""A course's own TeX macros, which are expanded before any format sees them."""

import re
from collections.abc import Mapping

from baitap.messages import tr
from baitap.text.commands import Rewrite, rewritten
from baitap.text.respelling import respelled
from baitap.text.tex import MAX_TEX_DEPTH, MAX_TEX_LENGTH, tex_fault


def expanded(tex: str, macros: Mapping[str, str]) -> str | None:
    """The formula without macros, or None if they never come to an end."""
    rewrites = {
        name.removeprefix("\\"): Rewrite.of(" ".join(body.split())) for name, body in macros.items()
    }
    for _ in range(MAX_TEX_DEPTH):
        if len(tex) > MAX_TEX_LENGTH or (further := rewritten(tex, rewrites)) == tex:
            return tex
        tex = further
    return None


def macro_fault(name: str, body: str, macros: Mapping[str, str] | None = None) -> str | None:
    """What is wrong with a macro. Given all the course's `macros`, it is also typeset."""
    if not re.fullmatch(r"\\?[a-zA-Z]+", name):
        return tr("the macro's name '{name}' must be letters from a to z alone", name=name)
    if re.search(r"[\x00-\x08\x0b\x0c]|[\t\r][a-z]", body):
        return tr("the macro '{name}' has lost a backslash: put it in single quotes", name=name)
    if macros is None or re.search(r"\\(?:left|right|begin|end)\b", body):
        return None  # it may be one half of a pair
    sample = expanded(re.sub(r"#[1-9]", "1", body), macros)
    if sample is None or len(sample) > MAX_TEX_LENGTH:
        return tr("the macro '{name}' expands without end", name=name)
    if fault := tex_fault(respelled(sample), display=False):
        return tr("bad TeX in the macro '{name}': {reason}", name=name, reason=fault[0])
    return None
