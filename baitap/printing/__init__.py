"""Printing: the PDF machinery shared by the workbook and by exam papers."""

from baitap.printing.engine import Pdf, render_pdf, require_pango
from baitap.printing.mathematics import COLUMN, printed_width, typeset

__all__ = ["COLUMN", "Pdf", "printed_width", "render_pdf", "require_pango", "typeset"]
