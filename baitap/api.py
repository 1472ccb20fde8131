"""Build, check, print and mark, without the command line.

Each function does what the command of its name does, and returns a result instead of printing.
A fault in a file or in the request raises BaitapError.
"""

from baitap.course_check import check
from baitap.errors import BaitapError, Problem
from baitap.exam.run import ExamResult
from baitap.exam.run import make_exam as exam
from baitap.exam.run import reprint_exam as reprint
from baitap.importers.importing import import_files
from baitap.importers.results import ImportResult
from baitap.marking.corrections import Correction
from baitap.marking.folder import MarkingSettings
from baitap.marking.grading import GradeResult, grade
from baitap.marking.sheets.reading import PageReading
from baitap.marking.sheets.scanning import scan
from baitap.pipeline.build import BuildResult, build
from baitap.pipeline.checking import CheckResult

__all__ = [
    "BaitapError",
    "BuildResult",
    "CheckResult",
    "Correction",
    "ExamResult",
    "GradeResult",
    "ImportResult",
    "MarkingSettings",
    "PageReading",
    "Problem",
    "build",
    "check",
    "exam",
    "grade",
    "import_files",
    "reprint",
    "scan",
]
