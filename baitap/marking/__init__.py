"""Sheets, class lists, grades and statistics."""
