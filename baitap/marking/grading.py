"""From scans and tables of responses to grades, slips and an analysis."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from baitap.errors import BaitapError, Problem, nearest
from baitap.exam.model import Exam
from baitap.exam.record import Record
from baitap.marking.analysis import analyse
from baitap.marking.cautions import cautions
from baitap.marking.corrected import CorrectedExam, correct
from baitap.marking.corrections import Correction
from baitap.marking.folder import MarkingFolder, MarkingSettings, is_table
from baitap.marking.gradebook import Gradebook, GradeChange
from baitap.marking.intake import Intake
from baitap.marking.papers import Papers, papers_of
from baitap.marking.publishing import prepare_written_sheet, publish
from baitap.marking.response_tables import HandedIn, expected_header, page_place
from baitap.marking.roster import Roster
from baitap.marking.scores import results_of
from baitap.marking.settled_versions import read_settled, settled_file
from baitap.marking.sheets.store import ScanStore
from baitap.marking.submissions import Collation, from_page
from baitap.marking.version_doubts import VersionChoices, VersionDoubts
from baitap.marking.written import WrittenMarks
from baitap.messages import tr
from baitap.pipeline.workers import Track, untracked


@dataclass(frozen=True)
class GradeResult:
    folder: Path
    book: Gradebook
    problems: Sequence[Problem]  # each leaves a student, a page or a row without a grade
    warnings: Sequence[Problem | str]
    changes: Sequence[GradeChange]  # since the last run
    written_sheets: Sequence[Path]
    needs_review: bool
    doubted_versions: Sequence[str]  # the students' ids


def grade(
    exam: Path,
    files: Sequence[Path] = (),
    *,
    class_list: Path | None = None,
    id_column: str | None = None,
    corrections: Sequence[Correction] = (),
    papers: Mapping[str, str] | None = None,
    keep_versions: bool = False,
    settings: MarkingSettings | None = None,
    forms: Sequence[Path] = (),
    jobs: int | None = None,
    track: Track = untracked,
) -> GradeResult:
    """Add these scans, tables and corrections to the earlier ones, and mark them all.

    `papers` tells, by id, which version a student sat. `keep_versions` lets the other students'
    versions stand, unless their responses fit another.

    The class list, and the fields of `settings` that were set, hold for later runs too.
    """
    record = Record.read(exam)
    folder = MarkingFolder(record.path)
    with folder.locked():
        language = _choose_settings(folder, record.exam, settings or MarkingSettings())
        versions = list(record.versions())
        printed = papers_of(record.exam, versions, language)
        corrected = CorrectedExam(record.exam, versions, language)
        corrections_file = correct(corrected, folder.corrections, corrections)
        intake = Intake(folder, record.exam, printed)
        warnings = intake.add([path for path in files if is_table(path)], class_list, id_column)
        folder.save_state()
        scans = [path for path in files if not is_table(path)]
        warnings += _add_scans(ScanStore(folder.path), scans, record.exam, forms, jobs)
        if corrections_file:
            folder.write(folder.corrections, corrections_file)
        choices = VersionChoices(papers or {}, keep_versions)
        return _mark(record.exam, printed, corrected, folder, choices, warnings, jobs, track)


def _choose_settings(folder: MarkingFolder, exam: Exam, given: MarkingSettings) -> str:
    """Returns the language."""
    changed = {name: getattr(given, name) for name in given.model_fields_set}
    folder.last.settings = folder.last.settings.model_copy(update=changed)
    language = folder.last.settings.language or next(iter(exam.wordings))
    if language not in exam.wordings:
        cause = tr("The exam was not printed in the language '{code}'.", code=language)
        raise BaitapError.of_usage(Problem(cause, fix=nearest("", exam.wordings)))
    return language


def _add_scans(
    store: ScanStore, files: Sequence[Path], exam: Exam, forms: Sequence[Path], jobs: int | None
) -> list[Problem]:
    """Returns the pages that are the very same image as another."""
    if not files:
        return []
    if exam.sheet is None:
        cause = tr("This exam has no answer sheet, so there is nothing to scan.")
        raise BaitapError(Problem(cause, files[0]))
    first = {page.id: page for page in store.readings()}
    repeats = []
    for page in store.add(files, exam.sheet, jobs, forms):
        other = first.setdefault(page.id, page)
        is_same_file = (Path(other.file).name, other.page) == (Path(page.file).name, page.page)
        if not is_same_file and not page.refused:
            cause = tr(
                "{place} is the same image as {other}, and counts once.",
                place=page_place(page),
                other=page_place(other),
            )
            repeats.append(Problem(cause))
    return repeats


def _mark(
    exam: Exam,
    printed: Papers,
    corrected: CorrectedExam,
    folder: MarkingFolder,
    choices: VersionChoices,
    warnings: Sequence[Problem],
    jobs: int | None,
    track: Track,
) -> GradeResult:
    intake, pages = Intake(folder, exam, printed), ScanStore(folder.path).pages()
    listed, tables = intake.class_list(), intake.rows()
    if not (pages or tables.responses or (tables.marks and not exam.sheet)):
        raise BaitapError(_nothing_to_mark(printed))
    roster, settings = intake.roster(listed), folder.last.settings
    scanned = [from_page(page, exam, printed) for page in pages if not page.refused]
    handed = [*scanned, *tables.responses]
    collation, misfits = _collate(handed, roster, exam, printed, folder, choices)
    written = WrittenMarks(tables.marks, collation.submissions, printed)
    papers = papers_of(exam, corrected.versions(), corrected.language, corrected.voided)
    results = results_of(collation.submissions, roster, papers, written)
    book = Gradebook(
        exam,
        exam.languages[corrected.language],
        settings,
        listed,
        papers,
        results,
        analyse(results, papers[exam.codes[0]], settings.threshold),
        corrected.applied,
        results_of(collation.submissions, roster, printed, written)
        if corrected.applied
        else results,
    )
    changes = book.changes_from(folder.last.scores)
    prepare_written_sheet(book, folder, written)
    refused = [Problem(f"{page_place(page)}: {page.refused}") for page in pages if page.refused]
    return GradeResult(
        folder.path,
        book,
        [*refused, *collation.unassigned, *(hold for result in results for hold in result.holds)],
        [
            *(listed.warnings if listed else ()),
            *warnings,
            *collation.repeats,
            *written.strays,
            *misfits,
            *cautions(collation.submissions, printed),
            *_hand_marked(book),
            *publish(book, corrected, folder, jobs, track),
        ],
        changes,
        folder.written_sheets(),
        needs_review=bool(collation.concerns) or any(page.doubts for page in pages),
        doubted_versions=[s.student.id for s in collation.submissions if s.is_version_doubted],
    )


def _collate(
    handed: Sequence[HandedIn],
    roster: Roster,
    exam: Exam,
    papers: Papers,
    folder: MarkingFolder,
    choices: VersionChoices,
) -> tuple[Collation, list[Problem]]:
    """Keeps the lecturer's choices, and holds the versions still in doubt. Returns warnings too."""
    decisions, settled = ScanStore(folder.path).decisions(), read_settled(folder.versions)
    reviewed = {page for page, decision in decisions.items() if "code" in decision.fields}
    collation = Collation(handed, roster, papers, settled)
    doubts = VersionDoubts(collation.submissions, exam, papers, reviewed)
    if chosen := doubts.settled_by(choices):
        folder.write(folder.versions, settled_file(settled | chosen))
        return _collate(handed, roster, exam, papers, folder, VersionChoices())
    return collation, doubts.hold()


def _nothing_to_mark(papers: Papers) -> Problem:
    fix = tr("Name scans, or a table that starts with {header}.", header=expected_header(papers))
    return Problem(tr("There is nothing to mark yet."), fix=fix)


def _hand_marked(book: Gradebook) -> Iterator[Problem]:
    """A new key cannot change a mark that a person typed."""
    changed = {s for one in book.corrections if not one.correction.void for s in one.sources}
    typed = Counter(
        source
        for result in book.results
        for source, mark in result.marks.items()
        if mark.points is not None
        and not (mark.responses or mark.question.is_void)
        and any(entry.source in changed for entry in mark.question.entries)
    )
    for source in typed:
        cause = tr(
            "The key of {question} was corrected, but marks typed by hand stay.", question=source
        )
        yield Problem(cause, fix=tr("Check them against keys/key.pdf."))
