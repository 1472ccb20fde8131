"""Write a question into the staged course, and let the checks decide whether it is a draft."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from baitap.checks import Sampling, examine
from baitap.course import CourseInfo, Purpose
from baitap.course.question_file import read_question
from baitap.errors import BaitapError, Problem
from baitap.importers.duplicates import Candidate, Holding
from baitap.importers.fingerprints import with_fingerprint
from baitap.importers.placing import Placing
from baitap.importers.writing import QuestionText, write_question
from baitap.messages import tr
from baitap.pipeline.checking import DEFAULT_VARIANTS
from baitap.pipeline.staging import Staging

_MOST_FAULTS_NAMED = 3


@dataclass
class Clerk:
    course: CourseInfo
    staging: Staging
    placing: Placing
    holdings: Mapping[str, Holding]
    has_keys: bool  # they were supplied, to complete the drafts of an earlier import

    def file(self, candidate: Candidate, position: int, total: int) -> None:
        """Stage the candidate's files, unless it is a duplicate."""
        held, question = candidate.held_in(self.holdings), candidate.question
        if candidate.twin:
            question.notes = []
            return
        if held and self.has_keys and held.is_as_imported and candidate.has_key:
            path = held.path.relative_to(self.course.root)
            self._stage(candidate, path, with_pictures=False)
        elif not held or (held.is_draft and not self.has_keys and self._is_ready(candidate)):
            new_id = self.placing.new_id(candidate.filing.tag, position, total)
            folder = self.placing.folder(candidate.filing.tag, question.categories)
            self._stage(candidate, folder / f"{new_id}.md", with_pictures=True)
            if held:
                question.notes.append(
                    tr("it replaces the draft {id}, which you can delete", id=held.id)
                )
        else:
            candidate.id, question.notes = held.id, self._remarks(candidate, held)
            candidate.repeats_draft = held.is_draft

    def _remarks(self, candidate: Candidate, held: Holding) -> list[str]:
        if candidate.has_key and held.is_draft and self.has_keys:
            return [tr("you have edited the draft {id}, so write its key there", id=held.id)]
        if candidate.has_key and not held.is_draft and held.key not in {None, candidate.print.key}:
            return [tr("{id} asks the same, but has ANOTHER KEY; it was left as it is", id=held.id)]
        return []

    def _is_ready(self, candidate: Candidate) -> bool:
        return not self._checked(candidate, "trial").doubts

    def _stage(self, candidate: Candidate, path: Path, *, with_pictures: bool) -> None:
        candidate.id, candidate.path = path.stem, path
        candidate.written = text = self._checked(candidate, path.stem)
        (folder := self.staging.path / path.parent).mkdir(parents=True, exist_ok=True)
        source = with_fingerprint(candidate.place, candidate.source_print)
        (folder / path.name).write_bytes(text.file(source))
        for name, data in text.pictures.items() if with_pictures else ():
            (folder / name).write_bytes(data)

    def _checked(self, candidate: Candidate, question_id: str) -> QuestionText:
        text = write_question(candidate.question, question_id, candidate.filing)
        if text.doubts:
            return text
        folder = self.staging.scratch
        for name, data in {
            f"{question_id}.md": text.file(candidate.place),
            **text.pictures,
        }.items():
            (folder / name).write_bytes(data)
        problems = self._problems(folder / f"{question_id}.md")[:_MOST_FAULTS_NAMED]
        text.doubts += (p.cause.removeprefix(f"{question_id}: ").rstrip(".") for p in problems)
        return text

    def _problems(self, path: Path) -> list[Problem]:
        course = self.course
        try:
            question = read_question(path, path.parent, 0, course.languages, course.macros)
        except BaitapError as error:
            return list(error.problems)
        seeds, languages = dict.fromkeys(Purpose, course.seed), tuple(course.languages)
        sampling = Sampling(course, seeds, DEFAULT_VARIANTS, languages, {}, one_purpose=True)
        return examine(sampling, question).findings.problems
