"""Read PDFs back with PDFium, which shares no code with the writer."""

import numpy as np
import pypdfium2

from baitap.exporters.shared import printing

TEXT_RIGHT_EDGE = (210 - 18) * 72 / 25.4


def print_body(html, css=""):
    return printing.render_pdf(printing.page("Đề 101", "vi", html), css)


def page_texts(data):
    return [page.get_textpage().get_text_bounded() for page in pypdfium2.PdfDocument(data)]


def words(data):
    return " ".join(" ".join(page_texts(data)).split())


def darkness(data, scale=1, page=0):
    image = pypdfium2.PdfDocument(data)[page].render(scale=scale).to_pil().convert("L")
    return 1 - np.asarray(image) / 255


def ink_box(data, page=0):
    """Left, top, right and bottom of all ink, in points from the top left corner."""
    rows, columns = np.nonzero(darkness(data, 2, page) > 0.2)
    return columns.min() / 2, rows.min() / 2, columns.max() / 2, rows.max() / 2
