"""A course, before anything is drawn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from baitap.course.listing import QuestionFile
from baitap.course.question import Question
from baitap.errors import BaitapError, Problem, nearest
from baitap.messages import tr
from baitap.text.language import Language


@dataclass(frozen=True, slots=True)
class CourseInfo:
    """A course without its questions. Texts are by language code."""

    root: Path
    id: str
    seed: str
    languages: Mapping[str, Language]
    title: Mapping[str, str]
    credit: Mapping[str, str]
    chapters: Mapping[int, Mapping[str, str]]
    extends_built_in: bool = False  # an inherited question has the built-in course's root
    levels: tuple[str, ...] = ()  # from the lowest; without any, a question may name any level
    macros: Mapping[str, str] = field(default_factory=dict)  # TeX, by name
    plain_decimals: bool = False  # in the LMS

    def pick_languages(self, codes: Iterable[str]) -> tuple[str, ...]:
        """The given codes, checked; without any, all of the course's."""
        for code in (picked := tuple(dict.fromkeys(codes))):
            if code not in self.languages:
                cause = tr("the course has no language '{code}'", code=code)
                raise BaitapError.of_usage(Problem(cause, fix=nearest(code, self.languages)))
        return picked or tuple(self.languages)


@dataclass(frozen=True, slots=True)
class Course:
    info: CourseInfo
    files: Mapping[str, QuestionFile]  # of every question, by id
    questions: Mapping[str, Question]  # those in use that could be read, in teaching order
    shelved: Mapping[str, Question]  # drafts and retired questions
    problems: tuple[Problem, ...]
    warnings: tuple[Problem, ...]

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(self.files)

    def question(self, question_id: str) -> Question:
        """A question that is in use."""
        question = self.any_question(question_id)
        if not question.is_in_use:
            raise BaitapError.of_usage(why_shelved(question))
        return question

    def any_question(self, question_id: str) -> Question:
        if question := self.questions.get(question_id) or self.shelved.get(question_id):
            return question
        if question_id in self.files:
            self.require_whole()
        fix = nearest(question_id, self.ids) if self.files else tr("Add one with `baitap new ID`.")
        raise BaitapError.of_usage(Problem(tr("no question '{id}'", id=question_id), fix=fix))

    def require_whole(self) -> None:
        if self.problems:
            raise BaitapError(*self.problems)


def why_shelved(question: Question) -> Problem:
    if question.metadata.retired:
        cause = tr("'{id}' is retired, so no build or exam has it", id=question.id)
        return Problem(cause, question.path, fix=tr("To use it again, remove its line `retired:`."))
    cause = tr("'{id}' is a draft: {reason}", id=question.id, reason=question.metadata.draft)
    return Problem(cause, question.path, fix=tr("Mend it, then remove its line `draft:`."))
