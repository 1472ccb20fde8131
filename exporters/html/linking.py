"""The quiz's modules as one classic script, since browsers refuse modules from file://.

Each module keeps a scope of its own. It may use two forms, and no cycle:

    import { first, second } from "./relative/path.js";
    export function first() {}   // or const, class, async function
"""

import posixpath
import re
from functools import cache
from pathlib import Path

_FOLDER = Path(__file__).with_name("scripts")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_JSDOC = re.compile(r"^ */\*\*(?:(?!\*/).)*\*/\n", re.MULTILINE | re.DOTALL)


@cache
def linked(entry: str) -> str:
    """An expression that runs a module after all that it imports, and gives its exports."""
    scopes: dict[str, str] = {}
    _add_module(entry, scopes)
    body = "".join(f'modules["{name}"] = {scope};\n\n' for name, scope in scopes.items())
    start = '"use strict";\nconst modules = {};\n\n'
    return f'(() => {{\n{start}{body}return modules["{entry}"];\n}})()'


def _add_module(name: str, scopes: dict[str, str]) -> None:
    def binding(statement: re.Match[str]) -> str:
        imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), statement[2]))
        if imported not in scopes:
            _add_module(imported, scopes)
        return f'const {statement[1]} = modules["{imported}"];'

    source = _JSDOC.sub("", (_FOLDER / name).read_text(encoding="utf-8"))
    exports = ", ".join(exported for _, exported in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1", _IMPORT.sub(binding, source))
    scopes[name] = f"(() => {{\n{body}return {{ {exports} }};\n}})()"
