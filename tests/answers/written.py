"""Questions from text, checked as a build checks them."""

import tomllib
from pathlib import Path

from baitap.checks import render_checked
from baitap.course.question import Metadata, Question, Translation
from baitap.text.language import load_language
from baitap.variants.drawing import Variant
from baitap.variants.generator import Solution

CASES = tomllib.loads(Path(__file__).with_name("cases.toml").read_text("utf-8"))["case"]
LANGUAGES = {code: load_language(code) for code in ("vi", "en")}


def item_of(text, code="en", seed="", **front):
    """The text starts at line 1."""
    translations = {code: Translation("Title", text, 0, code)}
    question = Question("q", 1, Path("q.md"), Path(), Metadata(**front), translations, None)
    variant = Variant("q", None, Solution(), seed=str(seed))
    return render_checked(question, variant, [LANGUAGES[code]])[code]


def answer_of(text, code="en", seed="", **front):
    [answer] = item_of(text, code, seed, **front).answers
    return answer
