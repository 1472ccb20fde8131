"""Run pandoc, and add what HTML cannot say: tabs, fields, page breaks and a footer."""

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

import pypandoc
from PIL import Image

from baitap.errors import BaitapError
from baitap.pipeline.exporting import write_zip
from baitap.text.pictures import Picture

# Noncharacters, which no course's text can hold.
TAB, PAGE_COUNT, MAY_BREAK = "\ufde0", "\ufde1", "\ufde2"

_TEMPLATE = Path(__file__).with_name("word")
_PARTS = {
    "word/document.xml": "document.xml",
    "word/_rels/document.xml.rels": "relationships.xml",
    "word/styles.xml": "styles.xml",
    "word/footer1.xml": "footer.xml",
}
_WIDEST = 150  # mm
_MM_PER_INCH, _SCREEN_DPI = 25.4, 96
_TEXT = '<w:t xml:space="preserve">'
_FIELD = '<w:fldSimple w:instr="NUMPAGES"><w:r><w:t>1</w:t></w:r></w:fldSimple>'
_UNREAD = re.compile(r"Could not convert TeX math (.*), rendering as TeX")
_PARAGRAPH = re.compile(r"<w:p>.*?</w:p>", re.DOTALL)
_STYLE = re.compile(r"<w:pStyle [^>]*>")


class Docx(NamedTuple):
    data: bytes
    unread: list[str]  # formulas that pandoc left as TeX


def picture_html(picture: Picture, highest: float) -> str:
    """Without alt text, as in the PDF. `highest` is in mm."""
    raster = picture.raster()
    with Image.open(BytesIO(raster.data)) as image:
        width, height = image.size
        natural = _MM_PER_INCH / max(image.info.get("dpi", [0])[0], _SCREEN_DPI)
    scale = min(natural, _WIDEST / width, highest / height)
    return f'<img src="{raster.data_uri}" width="{width * scale:.1f}mm"/>'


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
        files["word/document.xml"] = _finished(files["word/document.xml"].decode()).encode()
        write_zip(path, files)
        return docx._replace(data=path.read_bytes())


def _pandoc(html: str, language: str, reference: Path) -> Docx:
    flags = ["--sandbox", "--from=html", "--to=docx", "--output=-", f"--metadata=lang:{language}"]
    result = subprocess.run(
        [pypandoc.get_pandoc_path(), *flags, f"--reference-doc={reference}"],
        input=html.encode(),
        capture_output=True,
        env={**os.environ, "SOURCE_DATE_EPOCH": "946684800"},
        check=False,
    )
    if result.returncode:
        raise BaitapError(f"pandoc could not write Word: {result.stderr.decode().strip()}")
    return Docx(result.stdout, _UNREAD.findall(result.stderr.decode()))


def _finished(xml: str) -> str:
    xml = _PARAGRAPH.sub(_released, xml).replace(TAB, f"</w:t><w:tab/>{_TEXT}")
    return xml.replace(PAGE_COUNT, f"</w:t></w:r>{_FIELD}<w:r>{_TEXT}")


def _released(paragraph: re.Match[str]) -> str:
    """The styles keep each paragraph with the next, unless it is marked."""
    if MAY_BREAK not in paragraph[0]:
        return paragraph[0]
    return _STYLE.sub(r'\g<0><w:keepNext w:val="0"/>', paragraph[0].replace(MAY_BREAK, ""), 1)
