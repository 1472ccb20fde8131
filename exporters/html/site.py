"""One language's folder: the page with its catalogue, scripts, styles, fonts and data."""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from pathlib import Path

from jinja2 import Environment, StrictUndefined, Template

from baitap.pipeline.exporting import Target
from baitap.text.language import Language

from .answer_records import Record
from .fonts import font_files
from .linking import linked
from .questions import QuizFragment

_HERE = Path(__file__).parent
_SECTIONS = ("quiz", "formula", "mock", "term", "kind", "difficulty", "activity", "numbers")


def write(fragments: Sequence[QuizFragment], target: Target, folder: Path) -> Sequence[str]:
    catalogue = _catalogue(fragments, target)
    characters = set(str(catalogue)).union(*(fragment.characters for fragment in fragments))
    assets = font_files(characters) | {"quiz.css": _styles(), "quiz.js": linked("app.js").encode()}
    page = _page(catalogue, target, assets)
    for files in ({"index.html": page.encode()}, assets, *(f.files for f in fragments)):
        for name, data in files.items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(data)
    return ()


def _catalogue(fragments: Sequence[QuizFragment], target: Target) -> Record:
    questions = [fragment.listing for fragment in fragments]
    chapters = dict.fromkeys(question["chapter"] for question in questions)
    return {
        "id": target.course.id,
        "title": target.title,
        "chapters": [{"number": n, "title": target.chapter_title(n)} for n in chapters],
        "questions": questions,
        "words": {section: target.language.catalogue[section] for section in _SECTIONS},
    }


def _styles() -> bytes:
    return b"\n".join(path.read_bytes() for path in sorted(_HERE.glob("styles/*.css")))


def _page(catalogue: Record, target: Target, assets: Mapping[str, bytes]) -> str:
    others = [target.course.languages[c] for c in target.languages if c != target.language.code]
    return template("index.html").render(
        catalogue=catalogue,
        target=target,
        say=target.language.say,
        others={language.code: own_name(language) for language in others},
        # The query keeps a cache from serving the file of an earlier build.
        urls={n: f"{n}?{blake2b(data, digest_size=4).hexdigest()}" for n, data in assets.items()},
    )


def template(name: str) -> Template:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment.from_string((_HERE / name).read_text(encoding="utf-8"))


def own_name(language: Language) -> str:
    unnamed = "language.name" in language.untranslated
    return language.code.upper() if unnamed else language.say("language.name")
