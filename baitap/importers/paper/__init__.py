"""The grammar of a typed paper, for Word and for plain text: "Câu 1.", "A.", "Đáp án:"."""

from baitap.importers.content import Content, lines_of
from baitap.importers.paper.asked import gather
from baitap.importers.paper.assembly import assemble
from baitap.importers.paper.splitting import split
from baitap.importers.paper.tables import unfolded
from baitap.importers.record import SourceBank
from baitap.importers.typed_tex import with_equations
from baitap.messages import tr


def read_paper(content: Content) -> SourceBank:
    blocks = with_equations(content)
    paper = split(list(unfolded(blocks)))
    questions = assemble(gather(paper), paper)
    accounted = {line.origin for question in questions for line in lines_of(question.source)}
    accounted.update(*(omission.places for omission in paper.omissions))
    others = [line for line in lines_of(blocks) if line.origin not in accounted]
    paper.leave_out(others, tr("a cell beside or above the questions"))
    return SourceBank(questions, paper.omissions)
