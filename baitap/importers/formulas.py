"""A source's TeX, rewritten into what baitap typesets and a person can read."""

import re
from contextlib import suppress
from functools import lru_cache

from baitap.importers.braces import BrokenTex, Expansion, TexMacro, expand
from baitap.importers.symbols import TEX_OF_SYMBOL, text_tex
from baitap.importers.units import UNIT_MACROS

_RENAMED = {
    "vv": r"\overrightarrow", "mbox": r"\text", "hbox": r"\text", "textnormal": r"\text",
    "textup": r"\text", "bm": r"\boldsymbol", "mathbbm": r"\mathbb", "coloneqq": ":=",
    "wideparen": r"\overset{\frown}", "overarc": r"\overset{\frown}", "arc": r"\overset{\frown}",
    "degree": r"^{\circ}", "celsius": r"{}^{\circ}\mathrm{C}", "dd": r"\mathrm{d}", "cr": r"\\",
    "varparallel": r"\parallel", "centerdot": r"\cdot", "lbrack": "[", "rbrack": "]",
    **{name: rf"\mathbb{{{name}}}" for name in "RNZQ"},
    **dict.fromkeys(("hfill", "nonumber", "notag", "allowbreak", "ensuremath", "noindent"), ""),
}  # fmt: skip
FORMULA_MACROS: dict[str, Expansion] = {
    **UNIT_MACROS,
    **{name: TexMacro(tex) for name, tex in _RENAMED.items()},
    "heva": TexMacro(r"\left\{\begin{aligned}#1\end{aligned}\right.", 1),
    "hoac": TexMacro(r"\left[\begin{aligned}#1\end{aligned}\right.", 1),
    "eqalign": TexMacro(r"\begin{aligned}#1\end{aligned}", 1),
    "matrix": TexMacro(r"\begin{matrix}#1\end{matrix}", 1),
    "tag": TexMacro(r"\qquad\text{(#1)}", 1),
    "textcolor": TexMacro("{#2}", 2),  # a colour may mark the key
    "color": TexMacro("", 1),
    "label": TexMacro("", 1),
}

_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(begin|end)\{(?:align|alignat|split|flalign|eqnarray)\*?\}(?:\{\d\})?", r"\\\1{aligned}"),
        (r"\\(begin|end)\{(?:gather|multline)\*?\}", r"\\\1{gathered}"),
        (r"\\(?:begin|end)\{(?:equation|displaymath|math)\*?\}", ""),
        (r"&\s*(=|<|>|\\(?:le|ge|leq|geq|approx|Leftrightarrow|Rightarrow))\s*&(?=.*\\end\{aligned)", r"&\1 "),
        (r"\\\\\s*(?=\\end\{)", ""),
        # What MathType writes when it turns an equation into TeX:
        (r"(\\begin\{array\})\{\*\{\d+\}\{?([lcr])\}?\}", r"\1{\2\2\2\2\2\2}"),
        (r"\\!\\!", ""),
        (r"\\text\{ \}", r"\\ "),
        (r"\{\\rm\s*\{([^{}]*)\}\}|\{\\rm\s+([^{}]*)\}", r"\\mathrm{\1\2}"),
        (r"(?<![\w}^_\]])\{\{(\w|\\[a-zA-Z]+) ?\}((?:[_^]\{[^{}]*\}){1,2})\}(?![_^'])", r"\1\2"),
        (r"(?<=[^\s\\,;!])\{\}(?=\^\{\\circ)", ""),
        (r"(?:\\[,;! ]|~|\s)+$", ""),
    )
]
_WORDS_OR_SYMBOL = re.compile(
    r"(\\(?:text\w*|ce)\s*\{(?:[^{}]|\{[^{}]*\})*\}|\\[a-zA-Z]+)"
    r"|([a-zA-Z]*[À-ÖØ-öø-ưẠ-ỹ][a-zA-ZÀ-ÖØ-öø-ưẠ-ỹ]*(?: +(?=[^\W\d_]))?)|([^\x00-\x7f])"
)
_MATH_IN_TEXT = re.compile(r"\\text\{([^{}$]*)\$([^$]+)\$")


@lru_cache(maxsize=8192)
def tidy_tex(tex: str) -> str:
    with suppress(BrokenTex):  # the checks will say what is wrong with it
        tex = expand(tex, FORMULA_MACROS)
    tex = re.sub(r"\s+", " ", tex)
    while (lifted := _MATH_IN_TEXT.sub(r"\\text{\1}\2\\text{", tex)) != tex:
        tex = lifted
    for pattern, replacement in _REWRITES:
        tex = pattern.sub(replacement, tex)
    return _WORDS_OR_SYMBOL.sub(_portable, tex).removesuffix("\\").strip() if tex else ""


def _portable(match: re.Match[str]) -> str:
    if match[2]:
        return f"{{{text_tex(match[2])}}}"
    symbol = TEX_OF_SYMBOL.get(match[3] or "", match[0])
    return f"{symbol} " if match[3] and symbol[-1].isalpha() else symbol
