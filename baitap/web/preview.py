"""The preview page of one variant."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from watchfiles import DefaultFilter, watch

from baitap.checks import Sampling, examine, render_checked
from baitap.course import Purpose, load_course
from baitap.errors import BaitapError, Problem
from baitap.items.model import Item
from baitap.limits import MAX_VARIANTS
from baitap.pipeline.lookup import Lookup, look_up
from baitap.text.language import Language
from baitap.variants.loading import forget_generators
from baitap.web.pages import page
from baitap.web.server import Reply, Routes


@dataclass
class _View:
    question_id: str | None
    number: int | None
    ids: tuple[str, ...] = ()
    numbers: range = range(0)  # of the variants that can be stepped through
    columns: list[tuple[Item, Language]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def _page(root: Path, question_id: str | None, number: str, revision: int) -> Reply:
    view = _View(question_id, min(int(number[:9]), MAX_VARIANTS) if number.isdecimal() else None)
    try:
        _fill(view, root)
    except BaitapError as error:
        view.problems += error.problems
    problems = dict.fromkeys(replace(problem, command="") for problem in view.problems)
    return page("preview.html", view=view, problems=problems, revision=revision)


def _fill(view: _View, root: Path) -> None:
    view.question_id = view.question_id or next(iter(load_course(root, only=[]).ids), "")
    course = load_course(root, only=[view.question_id])
    view.ids = course.ids
    question, info = course.question(view.question_id), course.info
    view.problems += course.problems
    if question.is_parametric:
        view.numbers = range(0 if question.canonical else 1, MAX_VARIANTS + 1)
    if view.number not in view.numbers:
        view.number = view.numbers.start
    seeds = dict.fromkeys(Purpose, info.seed)
    sampling = Sampling(info, seeds, 1, tuple(info.languages), {}, one_purpose=True)
    findings = examine(sampling, question).findings
    view.problems += findings.problems + findings.warnings
    for language in info.languages.values():
        _, variant, item = look_up(course, Lookup(question.id, number=view.number), language)
        view.columns.append((item, language))
    render_checked(question, variant, info.languages.values())


@contextmanager
def preview_routes(root: Path) -> Iterator[Routes]:
    revision, closing = 0, threading.Event()

    def follow() -> None:
        nonlocal revision
        output = DefaultFilter(ignore_paths=[root / "build", root / "exams"])
        for _ in watch(root, watch_filter=output, step=25, stop_event=closing):
            forget_generators()
            revision += 1

    watcher = threading.Thread(target=follow)
    watcher.start()
    try:
        yield {
            "GET /": lambda v: _page(root, v.query.get("id"), v.query.get("variant", ""), revision),
            "GET /revision": lambda _: Reply(str(revision), "text/plain"),
        }
    finally:
        closing.set()
        watcher.join()
