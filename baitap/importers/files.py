"""Read a source's bytes, text or XML within limits, following no reference out of it."""

from pathlib import Path

from lxml import etree

from baitap.errors import BaitapError, Problem
from baitap.messages import tr

MAX_SOURCE_BYTES = 200_000_000
MAX_SOURCE_TEXT_BYTES = 10_000_000
MAX_XML_TAGS = 6_000_000
MAX_XML_DEPTH = 200

Element = etree._Element


def source_bytes(path: Path, limit: int = MAX_SOURCE_BYTES) -> bytes:
    require_size(path.stat().st_size, limit, path)
    return path.read_bytes()


def require_size(size: int, limit: int, path: Path) -> None:
    if size > limit:
        cause = tr("the file holds more than the limit of {limit} MB", limit=limit // 10**6)
        raise BaitapError(Problem(cause, path, fix=tr("Split it into smaller files.")))


def source_text(path: Path) -> str:
    try:
        text = source_bytes(path, MAX_SOURCE_TEXT_BYTES).decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        fix = tr("Save the file as UTF-8 (in Notepad: File > Save As > Encoding).")
        raise BaitapError(Problem(tr("the text is not UTF-8"), path, fix=fix))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_xml(data: bytes, path: Path) -> Element:
    if data.count(b"<") > MAX_XML_TAGS:
        cause = tr("the file has more than {limit} XML tags", limit=MAX_XML_TAGS)
        raise BaitapError(Problem(cause, path, fix=tr("Split it into smaller files.")))
    # A picture in base64 passes libxml2's own limits, so ours take their place.
    parser = etree.XMLParser(
        resolve_entities=False,
        no_network=True,
        huge_tree=True,
        remove_comments=True,
        remove_pis=True,
    )
    again = tr("Save or export it again from the program that made it.")
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        cause = tr("the file is not well-formed XML: {detail}", detail=error.msg)
        raise BaitapError(Problem(cause, path, fix=again)) from None
    declarations = root.getroottree().docinfo.internalDTD
    if (declarations is not None and declarations.entities()) or any(
        True for _ in root.iter(etree.Entity)
    ):
        cause = tr("the XML uses entities of its own, which baitap does not follow")
        raise BaitapError(Problem(cause, path, fix=again))
    if root.xpath("/".join("*" * MAX_XML_DEPTH)):
        cause = tr("the XML is nested more than {limit} deep", limit=MAX_XML_DEPTH)
        raise BaitapError(Problem(cause, path, fix=again))
    return root
