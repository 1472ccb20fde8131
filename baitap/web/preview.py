"""The preview page of one variant."""

from dataclasses import dataclass, field, replace
from functools import cache
from html import escape
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from baitap.answers.base import letter
from baitap.checks import Sampling, examine, render_checked
from baitap.course import Purpose, load_course
from baitap.errors import BaitapError, Problem
from baitap.items.model import Item
from baitap.limits import MAX_VARIANTS
from baitap.pipeline.lookup import Request, look_up
from baitap.text.html import HtmlRenderer
from baitap.text.language import Language
from baitap.text.pictures import Picture
from baitap.text.tex import to_mathml


class _Renderer(HtmlRenderer):
    def math(self, tex: str, display: bool) -> str:
        return to_mathml(tex, display)

    def picture(self, picture: Picture, alt: str) -> str:
        return f'<img src="{picture.data_uri}" alt="{escape(alt)}">'


@dataclass
class _View:
    question_id: str | None
    number: int | None
    ids: tuple[str, ...] = ()
    numbers: range = range(0)  # of the variants that can be stepped through
    columns: list[tuple[Item, Language]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)


def page(root: Path, question_id: str | None, number: str, revision: int) -> str:
    view = _View(question_id, min(int(number[:9]), MAX_VARIANTS) if number.isdecimal() else None)
    try:
        _fill(view, root)
    except BaitapError as error:
        view.problems += error.problems
    problems = dict.fromkeys(replace(problem, command="") for problem in view.problems)
    return _template().render(view=view, problems=problems, revision=revision)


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
        _, variant, item = look_up(course, Request(question.id, number=view.number), language)
        view.columns.append((item, language))
    render_checked(question, variant, info.languages.values())


@cache
def _template() -> Template:
    loader, html = FileSystemLoader(Path(__file__).parent), _Renderer()
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.filters["block"] = lambda text: Markup(html.block(text))
    environment.filters["inline"] = lambda text: Markup(html.inline(text))
    environment.filters["letter"] = letter
    return environment.get_template("preview.html")
