"""Markdown, TeX, numbers and languages."""
