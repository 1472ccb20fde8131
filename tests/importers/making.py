"""Make Word files and MathType equations for the tests."""

import re
import struct
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

from baitap.importers.content import words_of
from baitap.importers.keys.values import key_of

_NAMESPACES = {
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "pic": "http://schemas.openxmlformats.org/drawingml/2006/picture",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
    "v": "urn:schemas-microsoft-com:vml",
    "o": "urn:schemas-microsoft-com:office:office",
}
XMLNS = " ".join(f'xmlns:{prefix}="{address}"' for prefix, address in _NAMESPACES.items())
_LOOKS = {
    "b": "<w:b/>",
    "i": "<w:i/>",
    "u": '<w:u w:val="single"/>',
    "red": '<w:color w:val="FF0000"/>',
    "blue": '<w:color w:val="0000FF"/>',
    "mark": '<w:highlight w:val="yellow"/>',
    "sub": '<w:vertAlign w:val="subscript"/>',
    "sup": '<w:vertAlign w:val="superscript"/>',
    "hidden": "<w:vanish/>",
    "strike": "<w:strike/>",
    "symbol": '<w:rFonts w:ascii="Symbol"/>',
    "style": '<w:rStyle w:val="Key"/>',
}
_STYLES = '<w:style w:styleId="Key"><w:rPr><w:color w:val="C00000"/></w:rPr></w:style>'
# List 1 counts "Câu N.", with its options on the second level.
_NUMBERING = """
<w:abstractNum w:abstractNumId="0">
<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/>
<w:lvlText w:val="Câu %1."/></w:lvl>
<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="upperLetter"/>
<w:lvlText w:val="%2."/></w:lvl>
</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"""


def paragraph(text, level=None):
    """«b,red:words» has a look, and ‹xml› is put in as it is."""
    listed = f'<w:pPr><w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr></w:pPr>'
    runs = []
    for looks, styled, xml, plain in re.findall(r"«([\w,]+):(.*?)»|‹(.*?)›|([^«‹]+)", text, re.S):
        words = escape(styled or plain).replace("\t", "</w:t><w:tab/><w:t>")
        words = words.replace("\n", "</w:t><w:br/><w:t>")
        properties = "".join(_LOOKS[look] for look in looks.split(",") if look)
        runs.append(xml or f"<w:r><w:rPr>{properties}</w:rPr><w:t>{words}</w:t></w:r>")
    return f"<w:p>{'' if level is None else listed}{''.join(runs)}</w:p>"


def table(*rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def word_file(path, *blocks, media=None):
    """A block is XML, or the text of a paragraph. `media` has files by their links' ids."""
    body = "".join(block if block.startswith("<w:") else paragraph(block) for block in blocks)
    links = "".join(f'<Relationship Id="{name}" Target="media/{name}"/>' for name in media or ())
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        document = f"<w:document {XMLNS}><w:body>{body}</w:body></w:document>"
        archive.writestr("word/document.xml", document)
        archive.writestr("word/styles.xml", f"<w:styles {XMLNS}>{_STYLES}</w:styles>")
        archive.writestr("word/numbering.xml", f"<w:numbering {XMLNS}>{_NUMBERING}</w:numbering>")
        archive.writestr("word/_rels/document.xml.rels", f"<Relationships>{links}</Relationships>")
        for name, data in (media or {}).items():
            archive.writestr(f"word/media/{name}", data)
    return path


def png(colour="red", size=(40, 20)):
    Image.new("RGB", size, colour).save(output := BytesIO(), "PNG")
    return output.getvalue()


def picture(link, placing="inline", crop=""):
    return (
        f'‹<w:r><w:drawing><wp:{placing}><wp:extent cx="1440000" cy="720000"/><pic:pic>'
        f'<a:blip r:embed="{link}"/>{crop}</pic:pic></wp:{placing}></w:drawing></w:r>›'
    )


def shape(outline, points_down=0, inside=""):
    return (
        '‹<w:r><w:drawing><wp:anchor><wp:positionV relativeFrom="paragraph">'
        f"<wp:posOffset>{points_down * 12700}</wp:posOffset></wp:positionV>"
        f'<wp:extent cx="177800" cy="177800"/><wps:wsp><a:prstGeom prst="{outline}"/>{inside}'
        "</wps:wsp></wp:anchor></w:drawing></w:r>›"
    )


def embedded_equation(link):
    return (
        f'‹<w:r><w:object><v:shape><v:imagedata r:id="{link}"/></v:shape>'
        '<o:OLEObject ProgID="Equation.DSMT4"/></w:object></w:r>›'
    )


def characters(text, typeface=3):
    return b"".join(struct.pack("<BBBH", 2, 0, 128 + typeface, ord(letter)) for letter in text)


def slot(*records):
    return b"\x01\x00" + b"".join(records) + b"\x00" if records else b"\x01\x01"


def template(selector, variation, *slots):
    return bytes([3, 0, selector, variation, 0]) + b"".join(slots) + b"\x00"


def pile(*slots):
    return b"\x04\x00\x01\x01" + b"".join(slots) + b"\x00"


def mtef(*records):
    return b"\x05\x01\x00\x07\x00DSMT7\x00\x00" + slot(*records) + b"\x00"


def preview(equation):
    """The comment in a WMF picture that carries its equation."""
    lengths = struct.pack("<HII", 1, len(equation), len(equation))
    return b"\xd7\xcd\xc6\x9aAppsMFCC" + lengths + b"Design Science, Inc.\x00" + equation


def keys(bank):
    """Each part's key, with ? where it is in doubt."""
    parts = [part for question in bank.questions for part in question.parts]
    return ["?" if part.key_doubt else key_of(part.responses[0]) for part in parts]


def options(question):
    return [words_of(option.content) for option in question.parts[0].responses[0].alternatives]


def statement(question):
    return words_of(question.parts[0].prompt)
