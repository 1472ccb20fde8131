"""Signs that a grade which follows the rules may still be wrong."""

from collections.abc import Iterator, Mapping, Sequence
from math import comb

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.errors import Problem
from baitap.exam.model import Exam
from baitap.marking.papers import PaperQuestion, Papers
from baitap.marking.submissions import Submission
from baitap.messages import tr

_CHANCE_OF_OTHER_VERSION = 0.002  # that guessing fits some other version's key so well
_GUESS = 0.25


def cautions(submissions: Sequence[Submission], exam: Exam, papers: Papers) -> Iterator[Problem]:
    keys = {code: _key_letters(paper) for code, paper in papers.items()}
    printed = {seat.id: seat.code for seat in exam.seats}
    for submission in submissions:
        if (code := submission.code) is None or submission.holds:
            continue
        ident, responses = submission.student.id, submission.responses
        if printed.get(ident, code) != code:
            cause = tr(
                "{id} is marked on version {code}, but version {printed} was printed for them.",
                id=ident,
                code=code,
                printed=printed[ident],
            )
            yield Problem(cause)
        if responses and not any(given.text for given in responses.values()):
            yield Problem(tr("{id} answered nothing on the sheet.", id=ident))
        yield from _malformed_numbers(submission, papers[code])
        yield from _fit_of_other_version(submission, code, keys)
    yield from _foreign_keys(submissions, keys)


def _key_letters(paper: Sequence[PaperQuestion]) -> dict[str, str]:
    answers = {q.label: q.entries[0].answer for q in paper if q.on_sheet}
    return {
        label: "".join(letter(n).upper() for n, o in enumerate(answer.options) if o.correct)
        for label, answer in answers.items()
        if isinstance(answer, ChoiceAnswer)
    }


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


def _fit_of_other_version(
    submission: Submission, code: str, keys: Mapping[str, Mapping[str, str]]
) -> Iterator[Problem]:
    """A student who bubbles the wrong version gets the mark of a guesser."""
    given = {label: response.text for label, response in submission.responses.items()}
    right = {other: len(given.items() & key.items()) for other, key in keys.items()}
    best, count = max(right, key=right.__getitem__), len(keys[code])
    as_many = range(right[best], count + 1)
    chance = sum(comb(count, n) * _GUESS**n * (1 - _GUESS) ** (count - n) for n in as_many)
    if 2 * right[code] <= right[best] and chance * (len(keys) - 1) < _CHANCE_OF_OTHER_VERSION:
        cause = tr(
            "{id} has {own} choices right on version {code}, but would have {best} on {other}.",
            id=submission.student.id,
            own=right[code],
            code=code,
            best=right[best],
            other=best,
        )
        if best != code and right[best]:
            yield Problem(cause, fix=tr("Look at the version on the student's paper."))


def _foreign_keys(
    submissions: Sequence[Submission], keys: Mapping[str, Mapping[str, str]]
) -> Iterator[Problem]:
    """ZipGrade's export repeats the key that it was given."""
    paths = {
        piece.path
        for submission in submissions
        for piece in submission.pieces
        if submission.code
        and 2 * len(piece.their_keys.items() - keys[submission.code].items()) > len(piece.cells)
    }
    for path in sorted(paths):
        cause = tr("Most of the keys in this export are not this exam's.")
        fix = tr("Check that it is of this exam, and that A, B, … are the versions in key.pdf.")
        yield Problem(cause, path, fix=fix)
