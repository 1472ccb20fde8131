"""Word's .docx. The package gives its lines and tables, and `paper` finds the questions."""

from pathlib import Path

from baitap.importers.paper import read_paper
from baitap.importers.record import SourceBank
from baitap.importers.word.body import BodyReader
from baitap.importers.word.package import WordPackage


def read_word(path: Path) -> SourceBank:
    reader = BodyReader(WordPackage(path))
    bank = read_paper(reader.document(), path)
    bank.omissions += reader.hidden
    return bank
