"""Run pandoc, and add what HTML cannot say: tabs, fields and a footer."""

import os
import re
import subprocess
from collections.abc import Sequence
from html import escape
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile

from PIL import Image

from baitap.errors import BaitapError
from baitap.messages import tr
from baitap.pipeline.exporting import write_zip
from baitap.text.pandoc import pandoc_path
from baitap.text.pictures import Picture

from ..shared.printing import formula_picture
from .word_math import mended, one_line

# Noncharacters, which no course's text can hold.
TAB, PAGE_COUNT = "\ufde0", "\ufde1"

_TEMPLATE = Path(__file__).with_name("word")
_PARTS = {
    "word/document.xml": "document.xml",
    "word/_rels/document.xml.rels": "relationships.xml",
    "word/styles.xml": "styles.xml",
    "word/footer1.xml": "footer.xml",
}
_FONT_SIZE, _LINE_WIDTH = 12, 470  # points
_MM_PER_INCH, _SCREEN_DPI = 25.4, 96
_TEXT = '<w:t xml:space="preserve">'
_FIELD = '<w:fldSimple w:instr="NUMPAGES"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
_UNREAD = re.compile(r"Could not convert TeX math (.*?), rendering as TeX", re.DOTALL)
_FORMULA_PICTURE = re.compile(r'<w:r>(<w:drawing>(?:(?!</w:drawing>).)*?title="depth (\d+)")')


class Docx(NamedTuple):
    data: bytes
    unread: list[str]  # formulas that pandoc left as TeX


def picture_html(picture: Picture, widest: float, highest: float) -> str:
    """Without alt text, as in the PDF. The sizes are in mm."""
    raster = picture.raster()
    with Image.open(BytesIO(raster.data)) as image:
        width, height = image.size
        natural = _MM_PER_INCH / max(image.info.get("dpi", [0])[0], _SCREEN_DPI)
    scale = min(natural, widest / width, highest / height)
    return f'<img src="{raster.data_uri}" width="{width * scale:.1f}mm"/>'


def formula_html(tex: str, display: bool) -> str:
    """A picture of the formula. Its title says how many half points it goes below the line."""
    picture, width, _, depth = formula_picture(tex, display)
    size = min(_FONT_SIZE, _LINE_WIDTH / width)
    attributes = f'width="{width * size:.1f}pt" title="depth {max(0, round(2 * depth * size))}"'
    return f'<img src="{picture.data_uri}" alt="{escape(tex)}" {attributes}/>'


def to_docx(html: str, language: str, footer: Sequence[str]) -> Docx:
    """`footer` is the left text, the middle text, and the word for a page."""
    parts = {name: (_TEMPLATE / file).read_text("utf-8") for name, file in _PARTS.items()}
    parts["word/footer1.xml"] = parts["word/footer1.xml"].format(*map(escape, footer))
    with TemporaryDirectory() as folder:
        path = Path(folder, "paper.docx")
        write_zip(path, {name: text.encode() for name, text in parts.items()})
        docx = _pandoc(html, language, path)
        with ZipFile(BytesIO(docx.data)) as archive:
            files = {name: archive.read(name) for name in archive.namelist()}
        files["word/document.xml"] = mended(_finished(files["word/document.xml"].decode()).encode())
        write_zip(path, files)
        return docx._replace(data=path.read_bytes())


def _pandoc(html: str, language: str, reference: Path) -> Docx:
    flags = ["--sandbox", "--from=html", "--to=docx", "--output=-", f"--metadata=lang:{language}"]
    result = subprocess.run(
        [pandoc_path(), *flags, f"--reference-doc={reference}"],
        input=html.encode(),
        capture_output=True,
        env={**os.environ, "SOURCE_DATE_EPOCH": "946684800"},
        check=False,
    )
    messages = result.stderr.decode(errors="replace")
    if result.returncode:
        raise BaitapError(tr("pandoc could not write Word: {cause}", cause=messages.strip()))
    return Docx(result.stdout, [one_line(tex) for tex in _UNREAD.findall(messages)])


def _finished(xml: str) -> str:
    xml = _FORMULA_PICTURE.sub(r'<w:r><w:rPr><w:position w:val="-\2"/></w:rPr>\1', xml)
    xml = xml.replace(TAB, f"</w:t><w:tab/>{_TEXT}")
    return xml.replace(PAGE_COUNT, f"</w:t></w:r>{_FIELD}<w:r>{_TEXT}")
