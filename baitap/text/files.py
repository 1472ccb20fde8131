"""Read the files that people type, and say where they are wrong."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from baitap.errors import BaitapError, Problem, nearest
from baitap.limits import MAX_TEXT_BYTES

FORMAT_VERSION = 1

Model = TypeVar("Model", bound=BaseModel)

_SPACES = re.compile("[\u00a0\u2007\u202f]")
_INVISIBLE = re.compile("[\u200b\ufeff]|[ \t\u200b]+$", re.MULTILINE)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufdd0-\ufdef\ufffe\uffff\U000f0000-\U000fffff]")
_SAVE_AS_UTF8 = "Save the file as UTF-8 (in Notepad: File > Save As > Encoding)."


class FileModel(BaseModel):
    """Base of what a settings file holds: a key that is not a field is a fault."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True
    )


def read_text(path: Path) -> str:
    """The file in NFC, without no-break spaces, zero-width spaces or trailing spaces."""
    try:
        if path.stat().st_size > MAX_TEXT_BYTES:
            cause = f"the file is larger than the limit of {MAX_TEXT_BYTES // 10**6} MB"
            raise BaitapError(Problem(cause, path, fix="Shorten it; keep images in files."))
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise BaitapError(Problem("the text is not UTF-8", path, line, _SAVE_AS_UTF8)) from None
    except OSError as error:
        raise BaitapError(Problem(f"cannot read the file: {error.strerror}", path)) from None
    if control := _CONTROL.search(text):
        cause = f"the text holds the control character U+{ord(control[0]):04X}"
        line = text.count("\n", 0, control.start()) + 1
        raise BaitapError(Problem(cause, path, line, f"Remove it. {_SAVE_AS_UTF8}"))
    return _INVISIBLE.sub("", _SPACES.sub(" ", unicodedata.normalize("NFC", text)))


def read_toml(path: Path, model: type[Model]) -> Model:
    """A TOML file as a model. Decimals are read exactly."""
    text = read_text(path)
    try:
        data = tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        place = re.search(r" \(at line (\d+).*", str(error))
        cause = f"not valid TOML: {str(error).removesuffix(place[0]) if place else error}"
        number = int(place[1]) if place else text.rstrip().count("\n") + 1
        fix = _toml_advice(text.split("\n")[number - 1])
        raise BaitapError(Problem(cause, path, number, fix)) from None
    version = data.get("format_version")
    if isinstance(version, int) and version > FORMAT_VERSION:
        cause = f"format version {version} is newer than this baitap, which reads {FORMAT_VERSION}"
        raise BaitapError(
            Problem(cause, path, line_of(text, ["format_version"]), "Upgrade baitap.")
        )
    return validate(model, data, path, text)


def _toml_advice(line: str) -> str:
    if "\\" in line:
        return "Write / in a path, and \\\\ for any other backslash."
    if re.search(r"= *\d+[-/.]\d+[-/.]\d", line):
        return 'Write a date as 2027-06-15, or in quotes as "15/06/2027".'
    return 'Write each key once, as key = "text" in straight quotes, or key = 2.5 with a point.'


def validate(model: type[Model], data: Mapping[str, Any], path: Path, text: str) -> Model:
    """Settings as a model, or all that is wrong with them, each at its line of `text`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        faults = explain(error, model)
        problems = (Problem(cause, path, line_of(text, at), fix) for at, cause, fix in faults)
        raise BaitapError(*problems) from None


def explain(
    error: ValidationError, model: type[BaseModel]
) -> Iterator[tuple[Sequence[int | str], str, str]]:
    """The place, the cause and the fix of each of pydantic's findings."""
    for finding in error.errors():
        place = finding["loc"]
        name = next((key for key in reversed(place) if isinstance(key, str)), "")
        if finding["type"] == "extra_forbidden":
            yield place, f"unknown key '{name}'", nearest(name, _keys_of(model, nested=place[1:]))
        elif finding["type"] == "missing" and isinstance(place[-1], str):
            yield place[:-1], f"the key '{name}' is missing", "Add it."
        elif finding["type"] in {"enum", "literal_error"}:
            listed = re.findall(r"'([^']*)'|(\d+)", finding["ctx"]["expected"])
            given, allowed = str(finding["input"]), list(map("".join, listed))
            fix = "Write it without quotes." if given in allowed else nearest(given, allowed)
            yield place, f"'{name}' cannot be '{given}'", fix
        else:
            message = finding["msg"].removeprefix("Value error, ")
            yield place, f"'{name}': {message}" if name else message, ""


def line_of(text: str, place: Sequence[int | str]) -> int:
    """The line of a key, such as ("section", 1, "count"), or of its nearest parent."""
    lines, found = text.split("\n"), 0
    for key, index in zip(place, [*place[1:], None], strict=False):
        pattern = re.compile(rf"""(^|[\[{{.,])\s*["']?{re.escape(str(key))}["']?\s*[=:.\]]""")
        hits = [n for n in range(found, len(lines)) if pattern.search(lines[n])]
        if hits and isinstance(key, str):
            tables = [n for n in hits if lines[n].lstrip().startswith("[[")]
            found = tables[index] if isinstance(index, int) and index < len(tables) else hits[0]
    return found + 1


def _keys_of(model: type[BaseModel], nested: Sequence[object]) -> list[str]:
    if not nested:
        return [field.alias or name for name, field in model.model_fields.items()]
    tables = model.model_json_schema().get("$defs", {}).values()
    return [key for table in tables for key in table.get("properties", ())]
