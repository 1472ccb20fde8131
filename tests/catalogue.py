"""Extract the messages, merge them into baitap.po and compile it: `python -m tests.catalogue`."""

import ast
from dataclasses import dataclass
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path

import click
import jinja2
from babel.messages import Catalog, mofile, pofile
from babel.messages.extract import extract_from_file
from jinja2 import nodes

ROOT = Path(__file__).parents[1]
PO = ROOT / "baitap/locales/vi/LC_MESSAGES/baitap.po"
MO = PO.with_suffix(".mo")
CLICK = "click"

_FORMS = {"tr": 1, "tr_count": 2}
_CLICK_MODULES = ("core", "decorators", "exceptions", "formatting", "parser", "types")
_HEADER = "# baitap's messages in Vietnamese. After any change, run `nox -s translate`."


class _UndatedCatalog(Catalog):
    """Without dates and tool versions, so that the files change only with their messages."""

    @property
    def mime_headers(self):
        kept = ("Language", "Plural-Forms", "Content-Type")
        return [header for header in Catalog.mime_headers.fget(self) if header[0] in kept]


@dataclass(frozen=True)
class Use:
    forms: tuple  # the message, and its plural; None for one that is not a literal
    file: str
    line: int = 0

    @property
    def id(self):
        return self.forms if len(self.forms) > 1 else self.forms[0]


def source_files(pattern):
    folders = ("baitap", "exporters", "generators")
    return sorted((p for f in folders for p in (ROOT / f).rglob(pattern)), key=Path.as_posix)


def find_uses():
    for path in source_files("*.py"):
        yield from in_python(path.read_text("utf-8"), path.relative_to(ROOT).as_posix())
    for path in source_files("web/*.html"):
        yield from in_template(path.read_text("utf-8"), path.relative_to(ROOT).as_posix())
    yield from _in_click()


def in_python(source, file):
    for node in ast.walk(ast.parse(source)) if "baitap.messages" in source else ():
        if isinstance(node, ast.Call) and (count := _FORMS.get(getattr(node.func, "id", ""))):
            forms = (a.value if isinstance(a, ast.Constant) else None for a in node.args[:count])
            yield Use(tuple(forms), file, node.lineno)


def in_template(source, file):
    for call in jinja2.Environment().parse(source).find_all(nodes.Call):
        if count := _FORMS.get(getattr(call.node, "name", "")):
            forms = (a.value if isinstance(a, nodes.Const) else None for a in call.args[:count])
            yield Use(tuple(forms), file, call.lineno)


def _in_click():
    yield Use(("required",), CLICK)  # click passes this one in a variable
    for name in _CLICK_MODULES:
        path = Path(click.__file__).with_name(f"{name}.py")
        for _, message, *_ in extract_from_file("python", path):
            yield Use(message if isinstance(message, tuple) else (message,), CLICK)


def read_catalogue():
    return pofile.read_po(BytesIO(PO.read_bytes()), locale="vi", abort_invalid=True)


def merged(uses, old):
    """The messages in use, each with its files and the translation that it has in `old`."""
    catalogue = _UndatedCatalog("vi", header_comment=_HEADER, fuzzy=False)
    catalogue.creation_date = catalogue.revision_date = datetime.fromtimestamp(0, UTC)
    for use in sorted(uses, key=lambda use: (use.file, use.line)):
        if None not in use.forms:
            known = old.get(use.id)
            text = translation(known) if known and not known.fuzzy else ""
            string = (text,) if len(use.forms) > 1 else text
            catalogue.add(use.id, string, locations=[(use.file, None)]).flags.clear()
    return catalogue


def translation(message):
    """Vietnamese has one form for every count."""
    return message.string if isinstance(message.string, str) else message.string[0]


def as_po(catalogue):
    file = BytesIO()
    pofile.write_po(file, catalogue, width=0, include_lineno=False)
    return file.getvalue()


def as_mo(catalogue):
    file = BytesIO()
    mofile.write_mo(file, catalogue)
    return file.getvalue()


def main():
    catalogue = merged(find_uses(), read_catalogue())
    PO.write_bytes(as_po(catalogue))
    MO.write_bytes(as_mo(catalogue))
    missing = [message for message in catalogue if message.id and not translation(message)]
    print(f'{len(catalogue)} messages, of which {len(missing)} have an empty msgstr "" in {PO}')


if __name__ == "__main__":
    main()
