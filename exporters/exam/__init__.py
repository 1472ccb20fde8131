"""An exam's papers, keys, solutions and matrix, printed from its record."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from baitap.exam.model import Exam
from baitap.exam.stored import restore_version
from baitap.pipeline.build import Track
from baitap.pipeline.workers import Workers

from ..shared.printing import require_pango
from .answer_sheet import answer_sheet
from .edition import Edition
from .graders import write_grader_files
from .key_sheet import key_sheets
from .keys import VersionKey, version_key
from .matrix import matrix
from .merging import merge
from .paper import paper
from .solutions import solutions
from .spreadsheet import write_keys


@dataclass(frozen=True)
class _Job:
    exam: Exam
    folder: Path
    word: bool
    spacings: Mapping[str, str]  # to try first, by language

    def students(self, language: str) -> Path:
        return self.folder / "students" / language

    def teacher(self, language: str) -> Path:
        return self.folder / "teacher" / language

    def paper(self, language: str, code: str) -> Path:
        return self.students(language) / f"paper-{code}.pdf"


def write(
    exam: Exam,
    versions: Iterable[str],
    folder: Path,
    languages: Sequence[str],
    word: bool,
    jobs: int | None,
    track: Track,
) -> list[str]:
    """`versions` are lines of the record. Returns notes for the summary."""
    require_pango()
    lines = iter(versions)
    first = next(lines)
    job = _Job(exam, folder, word, _likely_spacings(exam, first, languages))
    keys: dict[str, list[VersionKey]] = {language: [] for language in languages}
    for language in languages:
        job.students(language).mkdir(parents=True)
        job.teacher(language).mkdir(parents=True)
    unread: list[str] = []
    with Workers(job, jobs) as workers:
        tasks = ((language, line) for line in chain([first], lines) for language in languages)
        results = workers.map(_write_version, tasks)
        for language, key, formulas in track(results, "Printing", len(exam.codes) * len(languages)):
            keys[language].append(key)
            unread = unread or formulas
        notes = [note for some in workers.map(_write_common, keys.items()) for note in some]
    if unread:
        notes.append(f"The Word copies show some formulas as TeX, to be retyped: {unread[0]}")
    return list(dict.fromkeys(notes))


def _likely_spacings(exam: Exam, first: str, languages: Sequence[str]) -> dict[str, str]:
    """Versions are of about one length, so the first spares the others a second layout."""
    if len(exam.codes) == 1:
        return {}
    version = restore_version(first, exam)
    return {code: paper(Edition(exam, code), version).spacing for code in languages}


def _write_version(job: _Job, task: tuple[str, str]) -> tuple[str, VersionKey, list[str]]:
    """Returns the language, the key, and the formulas that Word could not be given."""
    language, line = task
    edition, version = Edition(job.exam, language), restore_version(line, job.exam)
    key, teacher = version_key(edition, version), job.teacher(language)
    (teacher / f"solutions-{version.code}.pdf").write_bytes(solutions(edition, version, key))
    printed = paper(edition, version, job.spacings.get(language))
    job.paper(language, version.code).write_bytes(printed.pdf.data)
    if not job.word:
        return language, key, []
    from .word import word_copy

    docx = word_copy(edition, version)
    (teacher / f"paper-{version.code}.docx").write_bytes(docx.data)
    return language, key, docx.unread


def _write_common(job: _Job, task: tuple[str, list[VersionKey]]) -> list[str]:
    language, keys = task
    edition = Edition(job.exam, language)
    students, teacher = job.students(language), job.teacher(language)
    merge(key_sheets(edition, keys), teacher / "key.pdf", edition.say("exam_teacher.key"))
    (teacher / "matrix.pdf").write_bytes(matrix(edition))
    write_keys(edition, keys, teacher / "keys.xlsx")
    papers = (job.paper(language, code).read_bytes() for code in job.exam.codes)
    merge(papers, students / "all-versions.pdf", edition.wording.title, double_sided=True)
    if not job.exam.choice_numbers:
        return []
    (students / "answer-sheet.pdf").write_bytes(answer_sheet(edition))
    return write_grader_files(edition, keys, teacher)
