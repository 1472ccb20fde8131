"""The checks that let a lecturer trust variants unread."""

from baitap.checks.examination import Examined, Findings, Sampling, examine, render_checked
from baitap.checks.guessing import guessable_bank

__all__ = ["Examined", "Findings", "Sampling", "examine", "guessable_bank", "render_checked"]
