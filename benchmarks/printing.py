"""What each of the five WeasyPrint patches saves: `python -m benchmarks.printing`.

The built-in final exam (four versions) and workbook are printed with all patches, and then with
each one left out. Every run has a fresh process; the least CPU time of the rounds counts.
"""

import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, redirect_stdout
from importlib import import_module
from multiprocessing import get_context
from tempfile import TemporaryDirectory
from unittest.mock import patch

from baitap.cli import baitap

Document = tuple[str, str]  # HTML and CSS

_PRINTING = "baitap.exporters.shared.printing"
_FORMULAS = "formula images"
_JOBS = {
    "exam": ["exam", "--versions=4", "--seed=benchmark"],
    "workbook": ["build", "--format=pdf", "--variants=3"],
}


def main(rounds: int) -> None:
    documents = {job: _documents(arguments) for job, arguments in _JOBS.items()}
    names = ["", *import_module(f"{_PRINTING}.patches").PATCHES, _FORMULAS]
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        for job, pages in documents.items():
            runs = [
                [pool.submit(_seconds, pages, n).result() for n in names] for _ in range(rounds)
            ]
            whole, *others = map(min, zip(*runs, strict=True))
            print(f"{job}: {whole:.2f} s")
            for name, seconds in zip(names[1:], others, strict=True):
                print(f"  without {name}: × {seconds / whole:.2f}")


def _documents(arguments: list[str]) -> list[Document]:
    engine = import_module(f"{_PRINTING}.engine")
    with (
        TemporaryDirectory() as folder,
        patch.object(engine, "_render", wraps=engine._render) as render,
        redirect_stdout(sys.stderr),
    ):
        options = ["--lang=vi", "--jobs=1", f"--out={folder}{os.sep}out"]
        baitap([*arguments, *options], standalone_mode=False)
    return [(call.args[0], call.args[1]) for call in render.call_args_list]


def _seconds(documents: list[Document], left_out: str) -> float:
    printing = import_module(_PRINTING)
    printing.require_pango()
    import_module(f"{_PRINTING}.patches").PATCHES.pop(left_out, None)
    with ExitStack() as stack:
        if left_out == "font subsetting":  # it serves systems that lack HarfBuzz-Subset
            stack.enter_context(patch("weasyprint.pdf.fonts.harfbuzz_subset", None))
        if left_out == _FORMULAS:
            stack.enter_context(patch(f"{_PRINTING}.drawing._image", _as_svg))
        start = time.process_time()
        for html, css in documents:
            printing.render_pdf(html, css)
        return time.process_time() - start


def _as_svg(url: str) -> object:
    """The same shapes, as an image that WeasyPrint draws itself."""
    from xml.etree import ElementTree

    from weasyprint.images import SVGImage

    formula, _ = import_module(f"{_PRINTING}.mathematics").formula_at(url)
    svg = import_module(f"{_PRINTING}.formula_pictures").as_svg(formula, 16)[0]
    return SVGImage(ElementTree.fromstring(svg), url, None, None)


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 3)
