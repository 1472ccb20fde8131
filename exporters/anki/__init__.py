"""An Anki deck: a card for each part of each question, with fresh numbers at each review."""

from baitap.course import Purpose
from baitap.messages import tr
from baitap.pipeline.exporting import Exporter

from .cards import convert
from .package import write

EXPORTER = Exporter(
    Purpose.PRACTICE, tr("In Anki, choose File > Import and then the .apkg file."), convert, write
)
