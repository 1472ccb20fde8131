"""Signs that a student sat another version than the sheet says, and the lecturer's word on them.

A paper that is marked on the wrong key gets the mark of a guesser, so each sign holds the grade.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from baitap.errors import BaitapError, Problem, nearest
from baitap.exam.model import Exam
from baitap.marking.key_fit import better_fit, sheet_keys
from baitap.marking.papers import Papers
from baitap.marking.roster import NameIndex
from baitap.marking.settled_versions import SettledVersion
from baitap.marking.submissions import Submission
from baitap.messages import tr


@dataclass(frozen=True, slots=True)
class VersionChoices:
    papers: Mapping[str, str] = field(default_factory=dict)  # the version that was sat, by id
    keep: bool = False  # the sheets' versions stand, but where the responses fit another


class VersionDoubts:
    def __init__(
        self,
        submissions: Sequence[Submission],
        exam: Exam,
        papers: Papers,
        reviewed: Collection[str],
    ) -> None:
        """`reviewed` has the pages whose version was set in the review."""
        self._submissions, self._reviewed = submissions, reviewed
        self._keys = {code: sheet_keys(paper) for code, paper in papers.items()}
        self._printed = {seat.id: seat.code for seat in exam.seats}
        self._foreign = {
            piece.path
            for submission in submissions
            for piece in submission.pieces
            if submission.code
            and 2 * self._other_keys(piece.their_keys, submission.code) > len(piece.cells)
        }

    def settled_by(self, choices: VersionChoices) -> dict[str, SettledVersion]:
        kept = {
            s.student.id: SettledVersion(read=s.read_code, version=s.code)
            for s in (self._submissions if choices.keep else ())
            if s.code and any(self._mismatches(s, s.code)) and not self._misfit(s, s.code)
        }
        return kept | dict(self._named(*pair) for pair in choices.papers.items())

    def hold(self) -> list[Problem]:
        """Takes the version from each student in doubt, so that nothing is marked on it.

        Returns warnings, where the responses speak against what the lecturer has settled.
        """
        warnings = []
        for submission in self._submissions:
            if (code := submission.code) is None:
                continue
            misfit = self._misfit(submission, code)
            if submission.is_version_settled:
                warnings += misfit
            elif signs := [*misfit, *self._mismatches(submission, code)]:
                submission.holds += signs
                submission.code, submission.is_version_doubted = None, True
        return warnings

    def _named(self, given_id: str, given_code: str) -> tuple[str, SettledVersion]:
        read = {s.student.id: s.read_code for s in self._submissions}
        if (ident := NameIndex(read).find(given_id)) is None:
            cause = tr("No sheet or row has the id {id}.", id=given_id)
            raise BaitapError.of_usage(Problem(cause, fix=nearest(given_id, read)))
        if (code := NameIndex(self._keys).find(given_code)) is None:
            cause = tr("{id}: the exam has no version '{code}'.", id=ident, code=given_code)
            raise BaitapError.of_usage(Problem(cause, fix=nearest("", self._keys)))
        return ident, SettledVersion(read=read[ident], version=code)

    def _misfit(self, submission: Submission, code: str) -> list[Problem]:
        if not (fit := better_fit(submission.responses, code, self._keys)):
            return []
        cause = tr(
            "{id} has {own} answers right on version {code}, but would have {best} on {other}.",
            id=submission.student.id,
            own=fit.right_on_own,
            code=code,
            best=fit.right,
            other=fit.code,
        )
        return [Problem(cause)]

    def _mismatches(self, submission: Submission, code: str) -> Iterator[Problem]:
        ident, pieces = submission.student.id, submission.pieces
        is_reviewed = any(piece.page and piece.page.id in self._reviewed for piece in pieces)
        if self._printed.get(ident, code) != code and not is_reviewed:
            cause = tr(
                "{id} gave version {code}, but version {printed} was printed for them.",
                id=ident,
                code=code,
                printed=self._printed[ident],
            )
            yield Problem(cause)
        for piece in pieces:
            if piece.path in self._foreign:
                cause = tr("{id}: this export has keys that are not this exam's.", id=ident)
                fix = tr("If it is of another exam, delete this file.")
                yield Problem(cause, piece.path, piece.line, fix)

    def _other_keys(self, theirs: Mapping[str, str], code: str) -> int:
        """ZipGrade's export repeats the keys that it was given."""
        ours = {label: key.response for label, key in self._keys[code].items()}
        return len(theirs.items() - ours.items())
