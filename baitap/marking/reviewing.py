"""What the review page needs to know of an exam and its class."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from baitap.errors import BaitapError
from baitap.exam.record import Record
from baitap.marking.folder import MarkingFolder
from baitap.marking.intake import Intake
from baitap.marking.papers import papers_of
from baitap.marking.settled_versions import read_settled
from baitap.marking.sheets.reading import Doubt, PageReading
from baitap.marking.sheets.review import Review
from baitap.marking.sheets.store import ScanStore
from baitap.marking.submissions import Collation, from_page
from baitap.messages import tr


def review_of(exam_folder: Path) -> Review:
    """Unknown ids, unknown versions and shared ids join the doubts about bubbles."""
    record = Record.read(exam_folder)
    exam, folder = record.exam, MarkingFolder(record.path)
    store = ScanStore(folder.path)
    if exam.sheet is None or not store.readings():
        raise BaitapError(tr("There are no scans to review."))
    papers = papers_of(exam, record.versions(), next(iter(exam.wordings)))
    with folder.locked():
        intake = Intake(folder, exam, papers)
        roster, typed = intake.roster(intake.class_list()), intake.rows().responses
        settled = read_settled(folder.versions)

    def concerns(pages: Sequence[PageReading]) -> Mapping[str, Sequence[Doubt]]:
        scanned = [from_page(page, exam, papers) for page in pages if not page.refused]
        return dict(Collation([*scanned, *typed], roster, papers, settled).concerns)

    names = {ident: student.name for ident, student in roster.students.items()}
    return Review(store, exam.sheet, students=names, codes=exam.codes, concerns=concerns)
