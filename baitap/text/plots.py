"""A matplotlib figure as a picture. matplotlib is imported only if a generator has used it."""

import sys
from contextlib import ExitStack
from io import BytesIO
from typing import Any

from baitap.text.pictures import Picture

_ZOOM = 2  # pixels to a px, as for baitap's own figures
_WIDEST = 460  # px: matplotlib's default of 6.4 inches would fill a paper's line


def is_plot(figure: object) -> bool:
    return hasattr(figure, "savefig")


def plot_picture(figure: Any, words: dict[str, str], decimal_sign: str) -> tuple[Picture, int]:
    """A PNG, the same on every run, and its width in px.

    A text of the figure that is a key of `words` is drawn as those words.
    """
    from matplotlib.text import Text
    from matplotlib.ticker import FuncFormatter, ScalarFormatter

    def localised(axis: Any) -> Any:
        plain = axis.get_major_formatter()
        plain.set_useOffset(False)
        plain.set_scientific(False)
        plain.set_locs(axis.get_majorticklocs())
        return FuncFormatter(lambda x, n: plain(x, n).replace(".", decimal_sign))

    with ExitStack() as undo:  # the figure serves the next language too
        for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
            if isinstance(formatter := axis.get_major_formatter(), ScalarFormatter):
                undo.callback(axis.set_major_formatter, formatter)
                axis.set_major_formatter(localised(axis))
            elif names := set(formatter.format_ticks(axis.get_majorticklocs())) & set(words):
                undo.callback(axis.set_major_formatter, formatter)
                axis.set_major_formatter(_translated(formatter, {n: words[n] for n in names}))
        for text in figure.findobj(Text):
            if (key := text.get_text()) in words:
                undo.callback(text.set_text, key)
                text.set_text(words[key])
        return _saved(figure)


def _translated(formatter: Any, words: dict[str, str]) -> Any:
    from matplotlib.ticker import FuncFormatter

    return FuncFormatter(lambda x, n: words.get(formatter(x, n), formatter(x, n)))


def _saved(figure: Any) -> tuple[Picture, int]:
    dpi, output = 96 * _ZOOM, BytesIO()
    options = {"bbox_inches": "tight", "facecolor": "white", "metadata": {"Software": None}}
    figure.savefig(output, format="png", dpi=dpi, **options)
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)  # or pyplot would keep every variant's figure
    pixels = int.from_bytes(output.getvalue()[16:20])
    return Picture.of(output.getvalue(), "png"), min(pixels // _ZOOM, _WIDEST)
