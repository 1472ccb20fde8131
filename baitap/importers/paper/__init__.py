"""The grammar of a typed paper, for Word and for plain text: "Câu 1.", "A.", "Đáp án:"."""

from baitap.importers.content import Content
from baitap.importers.paper.asked import gather
from baitap.importers.paper.assembly import assemble
from baitap.importers.paper.splitting import split
from baitap.importers.paper.tables import unfolded
from baitap.importers.record import SourceBank
from baitap.importers.typed_tex import with_equations


def read_paper(content: Content) -> SourceBank:
    paper = split(list(unfolded([with_equations(block) for block in content])))
    questions = assemble(gather(paper), paper)
    return SourceBank(questions, sorted(paper.omissions, key=lambda left: left.place))
