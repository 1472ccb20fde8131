"""What an import leaves in imports/: the questions as their source has them, and the rest."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

REPORTS = "imports"


class ShownRun(BaseModel):
    """Words in one look; or a formula, a picture's path from the course, or a loss."""

    kind: Literal["words", "tex", "picture", "loss"] = "words"
    text: str
    styles: list[str] = []
    colour: str = ""


class ShownBlock(BaseModel):
    runs: list[ShownRun] = []
    rows: list[list[list["ShownBlock"]]] = []
    code: str = ""


class ReportedQuestion(BaseModel):
    place: str
    id: str  # of its file, or of the question that it repeats
    is_duplicate: bool = False
    digest: str = ""  # of the file as it was written
    notes: list[str] = []
    source: list[ShownBlock] = []


class ReportedOmission(BaseModel):
    place: str
    text: str
    reason: str


class ImportReport(BaseModel):
    format_version: Literal[1]
    source: str
    questions: list[ReportedQuestion] = []
    left_out: list[ReportedOmission] = []


def read_reports(root: Path) -> dict[str, ImportReport]:
    """By name. No question depends on a report, so a damaged one is passed over."""
    reports = {}
    for path in sorted((root / REPORTS).glob("*.json")):
        with suppress(OSError, ValidationError):
            reports[path.stem] = ImportReport.model_validate_json(path.read_bytes())
    return reports
