"""A course, before anything is drawn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from baitap.course.question import Question
from baitap.errors import BaitapError, Problem, nearest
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

    def pick_languages(self, codes: Iterable[str]) -> tuple[str, ...]:
        """The given codes, checked; without any, all of the course's."""
        for code in (picked := tuple(dict.fromkeys(codes))):
            if code not in self.languages:
                advice = nearest(code, self.languages)
                raise BaitapError.of_usage(f"the course has no language '{code}'. {advice}")
        return picked or tuple(self.languages)


@dataclass(frozen=True, slots=True)
class Course:
    info: CourseInfo
    ids: tuple[str, ...]  # of every question file
    questions: Mapping[str, Question]  # those that could be read, in teaching order
    problems: tuple[Problem, ...]  # of the others

    def question(self, question_id: str) -> Question:
        if question_id in self.questions:
            return self.questions[question_id]
        if question_id in self.ids:
            self.require_whole()
        advice = nearest(question_id, self.ids) if self.ids else "Add one with `baitap new ID`."
        raise BaitapError.of_usage(f"no question '{question_id}'. {advice}")

    def require_whole(self) -> None:
        if self.problems:
            raise BaitapError(*self.problems)
