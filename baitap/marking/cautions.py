"""Signs that a grade which follows the rules may still be wrong."""

from collections.abc import Iterator, Sequence

from baitap.answers.choice import ChoiceAnswer
from baitap.errors import Problem
from baitap.marking.papers import PaperQuestion, Papers
from baitap.marking.submissions import Submission
from baitap.messages import tr


def cautions(submissions: Sequence[Submission], papers: Papers) -> Iterator[Problem]:
    for submission in submissions:
        if (code := submission.code) is None or submission.holds:
            continue
        ident, responses = submission.student.id, submission.responses
        if responses and not any(given.text for given in responses.values()):
            yield Problem(tr("{id} answered nothing on the sheet.", id=ident))
        yield from _malformed_numbers(submission, papers[code])


def _malformed_numbers(submission: Submission, paper: Sequence[PaperQuestion]) -> Iterator[Problem]:
    for question in paper:
        given = submission.responses.get(question.label)
        is_choice = isinstance(question.entries[0].answer, ChoiceAnswer)
        if given and given.text and given.value is None and not is_choice:
            cause = tr(
                "{id}, question {label}: the bubbles '{text}' are no number, and count as wrong.",
                id=submission.student.id,
                label=question.label,
                text=given.text,
            )
            yield Problem(cause)
