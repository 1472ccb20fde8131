"""Figures: language-free data (`model`), laid out (`layout`) and written as `svg` or `painting`."""

from baitap.figures.model import Axis, Bars, Box, Figure, Line, Mark, Name, Note, Text

__all__ = ["Axis", "Bars", "Box", "Figure", "Line", "Mark", "Name", "Note", "Text"]
