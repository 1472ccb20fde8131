"""A static quiz site that works from a folder or any web host."""

from baitap.course import Purpose
from baitap.messages import tr
from baitap.pipeline.exporting import Exporter

from .front_page import front_page
from .questions import convert
from .site import write

_ADVICE = tr("Open index.html in a browser, or put the html folder on any web host.")

EXPORTER = Exporter(Purpose.PRACTICE, _ADVICE, convert, write, front_page)
