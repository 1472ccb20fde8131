"""Figures: language-free data (`model`), drawn as SVG (`svg`) or as PNG (`raster`)."""

from baitap.figures.model import Axis, Bars, Box, Figure, Line, Mark, Name, Note, Text

__all__ = ["Axis", "Bars", "Box", "Figure", "Line", "Mark", "Name", "Note", "Text"]
