"""Turn a variant and one language of its question's file into an Item."""

from baitap.rendering.assembly import render, sample

__all__ = ["render", "sample"]
