"""Exact arithmetic for generators. Copies of the built-in course import these names."""

from baitap.text.numbers import Precision, Real, exact

__all__ = ["Precision", "Real", "exact"]
