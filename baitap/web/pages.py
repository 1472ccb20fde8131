"""Fill the templates of the local pages. Each extends base.html."""

from functools import cache
from html import escape
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from baitap.answers.base import letter
from baitap.messages import tr, tr_count
from baitap.text.html import HtmlRenderer
from baitap.text.pictures import Picture
from baitap.text.tex import for_browsers
from baitap.web.server import Reply


class _LocalHtml(HtmlRenderer):
    def math(self, tex: str, display: bool) -> str:
        return for_browsers(tex, display)

    def picture(self, picture: Picture, alt: str) -> str:
        return f'<img src="{picture.data_uri}" alt="{escape(alt)}">'


def page(template: str, /, **values: object) -> Reply:
    """A template of this folder. It has `tr` and `tr_count`, and filters for a question's text."""
    return Reply(filled(template, **values))


def filled(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> Environment:
    loader, html = FileSystemLoader(Path(__file__).parent), _LocalHtml()
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.globals.update(tr=tr, tr_count=tr_count)
    environment.filters["block"] = lambda text: Markup(html.block(text))
    environment.filters["inline"] = lambda text: Markup(html.inline(text))
    environment.filters["letter"] = letter
    return environment
