"""Word's own equations as TeX. Pandoc converts all of a document's in one run."""

import json
import subprocess
from collections.abc import Sequence
from io import BytesIO
from zipfile import ZipFile

from lxml import etree

from baitap.importers.files import Element
from baitap.importers.word.package import W
from baitap.text.pandoc import pandoc_path

M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"

_PATIENCE_SECONDS = 300
_LINKS = (
    '<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">'
    '<Relationship Id="r" Target="word/document.xml" Type="http://schemas.openxmlformats.org'
    '/officeDocument/2006/relationships/officeDocument"/></Relationships>'
)


def word_equations(body: Element) -> dict[Element, str]:
    """The TeX of each equation that can be read."""
    equations = list(body.iter(M + "oMath"))
    if not equations:
        return {}
    command = [pandoc_path(), "--sandbox", "--from=docx", "--to=json"]
    try:
        done = subprocess.run(
            command,
            input=_document_of(equations),
            capture_output=True,
            check=True,
            timeout=_PATIENCE_SECONDS,
        )
    except subprocess.SubprocessError:
        return {}
    found = {}
    for paragraph in json.loads(done.stdout)["blocks"]:
        match paragraph.get("c"):
            case [{"t": "Str", "c": number}, {"t": "Math", "c": [_, tex]}]:
                found[equations[int(number)]] = tex
    return found


def _document_of(equations: Sequence[Element]) -> bytes:
    """A .docx with a paragraph for each equation, after its number."""
    paragraphs = "".join(
        f"<w:p><w:r><w:t>{number}</w:t></w:r>"
        f"{etree.tostring(equation, encoding='unicode', with_tail=False)}</w:p>"
        for number, equation in enumerate(equations)
    )
    namespaces = f'xmlns:w="{W[1:-1]}" xmlns:m="{M[1:-1]}"'
    with ZipFile(output := BytesIO(), "w") as archive:
        archive.writestr("_rels/.rels", _LINKS)
        document = f"<w:document {namespaces}><w:body>{paragraphs}</w:body></w:document>"
        archive.writestr("word/document.xml", document)
    return output.getvalue()
