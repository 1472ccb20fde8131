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
    questions, characters = [], set()
    for fragment in fragments:
        _write_files(folder, fragment.files)
        questions.append(fragment.listing)
        characters |= fragment.characters
    catalogue = _catalogue(questions, target)
    assets = font_files(characters.union(str(catalogue)))
    assets |= {"quiz.css": _styles(), "quiz.js": linked("app.js").encode()}
    _write_files(folder, {"index.html": _page(catalogue, target, assets).encode(), **assets})
    return ()


def _write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(data)


def _catalogue(questions: list[Record], target: Target) -> Record:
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
