"""XML as strings: building trees would take most of an export's time."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_PACKAGING = "http://www.imsglobal.org/xsd/imscp_v1p1"


def tag(name: str, /, *children: str, **attributes: object) -> str:
    """The children are XML already; the attributes' values are text."""
    start = _start(name, **attributes) if attributes else name
    return f"<{start}>{''.join(children)}</{name}>" if children else f"<{start}/>"


@lru_cache(maxsize=1024, typed=True)
def _start(name: str, /, **attributes: object) -> str:
    return name + "".join(f' {key}="{escape(str(value))}"' for key, value in attributes.items())


def leaf(name: str, words: object, /, **attributes: object) -> str:
    return tag(name, escape(str(words), quote=False), **attributes)


def document(root: str) -> bytes:
    return f"{_DECLARATION}{root}\n".encode()


def resource(
    name: str, kind: str, path: str, images: Iterable[str] = (), needs: Iterable[str] = ()
) -> str:
    files = (tag("file", href=file) for file in (path, *images))
    dependencies = (tag("dependency", identifierref=needed) for needed in needs)
    return tag("resource", *files, *dependencies, identifier=name, type=kind, href=path)


def manifest(name: str, schema: tuple[str, str], resources: Iterable[str]) -> bytes:
    metadata = tag("metadata", leaf("schema", schema[0]), leaf("schemaversion", schema[1]))
    listed = tag("resources", "\n".join(resources))
    root = tag("manifest", metadata, "<organizations/>", listed, xmlns=_PACKAGING, identifier=name)
    return document(root)
