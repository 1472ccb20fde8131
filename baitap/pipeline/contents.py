"""Which questions each folder of a build is to hold, given what it held before.

A deck, a quiz or a bank is one file of many questions. So a build of some questions makes the
others of that file again, with the variants that they had.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from baitap.course import Course, Purpose, load_course
from baitap.errors import BaitapError, Problem
from baitap.messages import tr
from baitap.pipeline.checking import DEFAULT_VARIANTS
from baitap.pipeline.converting import exporter
from baitap.pipeline.formats import BUILD_FORMATS
from baitap.pipeline.hashes import QuestionHashes
from baitap.pipeline.manifest import HeldQuestion, Holdings, Manifest, is_for_students
from baitap.pipeline.naming import some


@dataclass(frozen=True)
class Contents:
    chosen: Collection[str] | None  # None for the whole course
    variants: int | None  # of the chosen ones; by default, as many as they had
    kept: Mapping[str, Holdings | None]  # by folder; None where no manifest noted them
    unnoted_ids: Collection[str]  # what students had there; if that is unknown, all are kept

    def ids_to_read(self) -> set[str] | None:
        if self.chosen is None or None in self.kept.values():
            return None
        return {*self.chosen, *(name for h in self.kept.values() if h for name in h.questions)}

    @property
    def keeps_others(self) -> bool:
        return self.chosen is not None and self.ids_to_read() != set(self.chosen)

    def is_chosen(self, question_id: str) -> bool:
        return self.chosen is None or question_id in self.chosen

    def count(self, question_id: str, folder: str) -> int:
        """How many variants of the question the folder gets, if its `use` allows any."""
        holdings = self.kept.get(folder)
        held = holdings.questions.get(question_id) if holdings else None
        if self.is_chosen(question_id) or self._may_hold_unnoted(question_id, folder):
            return self.variants or (held.variants if held else DEFAULT_VARIANTS)
        return held.variants if held else 0

    def _may_hold_unnoted(self, question_id: str, folder: str) -> bool:
        if folder not in self.kept or self.kept[folder] is not None:
            return False
        is_known = self.unnoted_ids and is_for_students(folder)
        return question_id in self.unnoted_ids if is_known else True

    def require_same_seeds(self, marks: Mapping[str, str], out: Path) -> None:
        """Another seed would change the variants of the questions that were not asked for."""
        for folder, held in self.kept.items():
            keeps_others = held and not all(map(self.is_chosen, held.questions))
            if held and keeps_others and held.seed_mark != marks[folder]:
                cause = tr("its other questions were built with another seed or course id")
                fix = tr("Give that --seed, or build the whole course, or give another --out.")
                raise BaitapError(Problem(cause, out / folder, fix=fix))

    def surprises(self, holdings: Mapping[str, Holdings]) -> Iterator[Problem]:
        """What this build does to questions that it was not asked for."""
        dropped: set[str] = set()
        changed: set[str] = set()
        for folder in self.kept.keys() & holdings.keys():
            now, before = holdings[folder].questions, self.kept[folder]
            for name, held in before.questions.items() if before else ():
                if name not in now:
                    dropped.add(name)
                elif held.hashes != now[name].hashes and not self.is_chosen(name):
                    changed.add(name)
        if dropped:
            ids = some(sorted(dropped))
            yield Problem(tr("taken out, as the course no longer gives them out: {ids}", ids=ids))
        if changed:
            ids = some(sorted(changed))
            yield Problem(tr("edited since the last build, and now published so: {ids}", ids=ids))


def outdated(root: Path, earlier: Manifest, rebuilt: Collection[str], out: Path) -> list[Problem]:
    """Warnings about the folders that this build left alone, where the course has moved on."""
    left = {
        folder: holdings
        for folder, holdings in earlier.holdings.items()
        if folder not in rebuilt and folder.partition("/")[0] in BUILD_FORMATS
    }
    if not left:
        return []
    course = load_course(root, {name for holdings in left.values() for name in holdings.questions})
    now = {name: QuestionHashes.of(question) for name, question in course.questions.items()}
    withdrawn: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    edited: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for folder, holdings in left.items():
        purpose = exporter(folder.partition("/")[0]).purpose
        gone = tuple(name for name in holdings.questions if _is_withdrawn(course, name, purpose))
        withdrawn[gone].append(folder)
        edited[tuple(sorted({*_edited(holdings.questions, now)} - {*gone}))].append(folder)
    fix = tr("Build those folders again.")
    causes = [
        tr("{folders}: not rebuilt, and still giving out {ids}", folders=some(f), ids=some(ids))
        for ids, f in withdrawn.items()
        if ids
    ]
    causes += [
        tr("{folders}: not rebuilt, so with an older text of {ids}", folders=some(f), ids=some(ids))
        for ids, f in edited.items()
        if ids
    ]
    return [Problem(cause, out, fix=fix) for cause in causes]


def _is_withdrawn(course: Course, question_id: str, purpose: Purpose) -> bool:
    if question := course.questions.get(question_id):
        return purpose not in question.metadata.use
    return question_id in course.shelved or question_id not in course.files


def _edited(held: Mapping[str, HeldQuestion], now: Mapping[str, QuestionHashes]) -> Iterator[str]:
    return (name for name, question in held.items() if question.hashes != now.get(name))
