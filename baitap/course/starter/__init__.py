"""The files that `baitap init` and `baitap new` write."""

import json
import re
import secrets
from collections.abc import Mapping, Sequence
from pathlib import Path

from baitap.course import BUILT_IN
from baitap.course.question_file import ascii_words
from baitap.errors import BaitapError
from baitap.text.language import shipped_text

Files = dict[Path, bytes]

_HERE = Path(__file__).parent
_GITIGNORE = "# Exams and the LMS seed are secret.\nexams/\nbuild/\n__pycache__/\n"


def small_course(name: str, languages: Sequence[str]) -> Files:
    settings = _template("course.toml").format(
        id=_new_id(name),
        title=json.dumps(name, ensure_ascii=False),
        languages=json.dumps(languages),
    )
    chapter = Path("bank", "01-basics")
    files = {
        Path("bank", "course.toml"): settings.encode(),
        Path("bank", "blueprints", "final.toml"): _template("final.toml").encode(),
        **question("first-question", chapter, languages, parametric=False),
        **question("mean-speed", chapter, languages, parametric=True),
    }
    for code in languages:
        if not shipped_text(code):
            files[Path("bank", "locales", f"{code}.toml")] = shipped_text("en").encode()
    return files


def built_in_course(name: str) -> Files:
    """A copy under a new id, so that its Anki cards do not overwrite the original's."""
    files = {
        path.relative_to(BUILT_IN): path.read_bytes()
        for folder in ("bank", "generators")
        for path in (BUILT_IN / folder).rglob("*")
        if path.is_file() and path.name != "__init__.py" and path.suffix != ".pyc"
    }
    settings, line = Path("bank", "course.toml"), f'id = "{_new_id(name)}"'
    files[settings] = re.sub(rb'(?m)^id = ".*"', line.encode(), files[settings], count=1)
    return files


def question(question_id: str, chapter: Path, languages: Sequence[str], parametric: bool) -> Files:
    """A language that has no starter text gets the English one, to be translated."""
    kind = "parametric" if parametric else "static"
    metadata, files = "difficulty: basic\n", {}
    if parametric:
        module = ascii_words(question_id).replace("-", "_")
        module = module if module[:1].isalpha() else f"question_{module}"
        class_name = module.title().replace("_", "") + "Question"
        metadata += f"generator: {module}.{class_name}\n"
        source = _template("generator.py").replace("MeanSpeed", class_name)
        files[Path("generators", f"{module}.py")] = source.encode()
    sections = (
        f"# {code}: " + _template(f"{kind}.{code if shipped_text(code) else 'en'}.md")
        for code in languages
    )
    text = f"---\n{metadata}---\n" + "\n".join(sections)
    return {chapter / f"{question_id}.md": text.encode(), **files}


def create(root: Path, files: Mapping[Path, bytes]) -> None:
    """Write all of the files, or none if any exists."""
    for name in files:
        if (root / name).exists():
            raise BaitapError(f"{root / name} exists already. Nothing was written.")
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)


def keep_secrets_out_of_git(root: Path) -> None:
    """Adds to a .gitignore that is already there."""
    path = root / ".gitignore"
    separator = "\n" if path.exists() else ""
    with path.open("a", encoding="utf-8") as file:
        file.write(separator + _GITIGNORE)


def _template(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _new_id(name: str) -> str:
    return f"{ascii_words(name)[:40] or 'course'}-{secrets.token_hex(3)}"
