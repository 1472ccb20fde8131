"""Which form, and which page of it, an image shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from baitap.errors import BaitapError
from baitap.exam.sheet import Sheet, Stamp
from baitap.exam.sheet_layout import MARKS
from baitap.marking.sheets.aligning import AlignedPage, align
from baitap.marking.sheets.blobs import Blobs, find_blobs
from baitap.marking.sheets.imaging import Array, darkness, halved, shrunk, straightened
from baitap.marking.sheets.locating import Marks, Pose, first_poses, grow
from baitap.marking.sheets.template import PageTemplate
from baitap.messages import tr

# The image's longer side and the darkness of a mark: for most pages, faded print, a small or
# blurred page, and marks on a dirty ground.
_SEARCHES = ((1200, 85), (1200, 40), (1800, 65), (1200, 140), (700, 60))
_POSES_TRIED = 14
_POSES_ALIGNED = 3  # in one search
_FEWEST_MARKS = 0.6  # shares of a form's marks
_NEARLY_ALL_MARKS = 0.8
_FEWEST_ANSWERS = 0.7  # the share of the answers' bubbles whose blocks must be found
_MOST_WRONG_BARS = 5  # of 48: another exam's stamp comes so close about once in a million
_STAMP_SCALE = 12  # pixels from one bar to the next
_STAMP_HEIGHT = 3  # of the strip that is searched, in steps between bars


@dataclass(frozen=True)
class RecognisedPage:
    template: PageTemplate
    page: AlignedPage

    @property
    def share_found(self) -> float:
        return float(self.page.found[~self.template.is_identity].mean())


class Recogniser:
    def __init__(self, forms: Sequence[Sheet]) -> None:
        self._templates: dict[Marks, list[PageTemplate]] = {}
        for form in forms:
            for leaf, page in enumerate(form.pages, 1):
                self._templates.setdefault(page.marks, []).append(PageTemplate(form, leaf))
        self._knows_exam = MARKS in self._templates
        self._templates.setdefault(MARKS, [])

    def recognise(self, grey: Array) -> RecognisedPage:
        """Raises a BaitapError that says why, if the page is none of the forms."""
        best, complete = None, set()
        for side, least_darkness in _SEARCHES:
            small = shrunk(grey, side)
            for marks, pose in self._poses(find_blobs(small, least_darkness)):
                if len(pose.marks) >= _NEARLY_ALL_MARKS * len(marks):
                    complete.add(marks)
                for found in self._candidates(grey, marks, pose.scaled(len(grey) / len(small))):
                    if found.share_found > 0.97:
                        return found
                    best = max(best or found, found, key=lambda one: one.share_found)
            if best and best.share_found >= _FEWEST_ANSWERS:
                return best
        raise BaitapError(self._why_not(grey, best, complete))

    def _poses(self, blobs: Blobs) -> Iterator[tuple[Marks, Pose]]:
        """A pose that finds nearly all its marks comes at once; the others wait for the best."""
        firsts = [
            (rank, -first.merit, marks, first)
            for marks in self._templates
            for rank, first in enumerate(first_poses(marks, blobs, _POSES_TRIED))
        ]
        seen, waiting = set(), []
        for *_, marks, first in sorted(firsts, key=lambda entry: entry[:2]):
            pose = grow(marks, blobs, first)
            share, key = len(pose.marks) / len(marks), (marks, pose.found.tobytes())
            if key in seen or share < _FEWEST_MARKS:
                continue
            seen.add(key)
            if share > 0.9:
                yield marks, pose
            else:
                waiting.append((share, marks, pose))
        waiting.sort(key=lambda entry: -entry[0])
        yield from ((marks, pose) for _, marks, pose in waiting[:_POSES_ALIGNED])

    def _candidates(self, grey: Array, marks: Marks, pose: Pose) -> Iterator[RecognisedPage]:
        for template in self._templates[marks]:
            stamps = template.page.stamps
            if not stamps or any(_shows(grey, pose, stamp) for stamp in stamps):
                yield RecognisedPage(template, align(grey, pose, template))

    def _why_not(self, grey: Array, best: RecognisedPage | None, complete: set[Marks]) -> str:
        if best and (best.template.page.stamps or best.template.page.marks in complete):
            return tr(
                "The marks in the margins are those of the form {form}, but too many bubbles are "
                "not in their places. It is another form, or it is damaged or blurred.",
                form=best.template.sheet.name,
            )
        if MARKS in complete and self._knows_exam:
            return tr("This is the answer sheet of another exam, or its bars are unreadable.")
        if MARKS in complete:
            return tr("This answer sheet was printed by baitap. Name its exam with --exam.")
        small = halved(shrunk(grey, 1200))
        if cv2.countNonZero((darkness(small, 20) > 50).view(np.uint8)) < small.size / 500:
            return tr("The page is blank.")
        return tr("No known form was found. Is the whole page in the picture, and sharp?")


def _shows(grey: Array, pose: Pose, stamp: Stamp) -> bool:
    """Whether the stamp's bars are there. On bent paper, each may lie a little to the side."""
    pitch = _STAMP_SCALE
    corner = complex(*stamp.at) - complex(1, _STAMP_HEIGHT / 2) * stamp.pitch
    step = stamp.pitch / pitch
    to_page = np.array([[step, 0, corner.real], [0, step, corner.imag], [0, 0, 1]])
    size = ((len(stamp.bits) + 1) * pitch, _STAMP_HEIGHT * pitch)
    dark = darkness(straightened(grey, pose.homography @ to_page, size), 2 * pitch)
    profile = cv2.blur(dark, (3, pitch * 2 // 3)).max(0)
    places = (np.arange(len(stamp.bits)) + 1) * pitch + np.arange(-pitch // 3, pitch // 3 + 1)[
        :, None
    ]
    bars = profile[places] > max(0.5 * np.quantile(profile, 0.9), 20)
    wrong = bars != np.array([bit == "1" for bit in stamp.bits])
    by_quarter = wrong.reshape(len(places), 4, -1).sum(2)
    return bool(by_quarter.min(0).sum() <= _MOST_WRONG_BARS)
