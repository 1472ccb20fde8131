"""Cut a paper into its questions, its key lists and what lies between them."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from baitap.importers.content import Block, Grid, Line, lines_of, words_of
from baitap.importers.keys.lists import KeyList, lists_in_table, pairs_in
from baitap.importers.keys.values import letters_in
from baitap.importers.paper import labels
from baitap.importers.paper.labels import QuestionStart
from baitap.importers.paper.outlook import Outlook
from baitap.importers.paper.passages import SharedText, shared_text
from baitap.importers.paper.tables import cell_texts
from baitap.importers.record import Omission
from baitap.importers.wording import PaperSection, section_in
from baitap.messages import tr

_FEWEST_PAIRS = 4  # of a key list that no heading announces


@dataclass(eq=False)
class Stretch:
    """The blocks from one question's start to the next one's."""

    start: QuestionStart | None
    section: PaperSection
    topic: str
    closing: str  # "keys" or "solutions", if it stands under such a heading after the paper
    source: list[Block] = field(default_factory=list)
    body: list[Block] = field(default_factory=list)
    solution: list[Block] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    shared: SharedText | None = None
    keeps_order: bool = False
    first_letter: str = ""  # "A" or "a", once its options have begun
    is_in_solution: bool = False
    has_solution_heading: bool = False
    inner_number: int | None = None  # of the last numbered line inside it

    @property
    def number(self) -> int | None:
        return self.start.number if self.start else None

    @property
    def is_complete(self) -> bool:
        return bool(self.first_letter) or self.is_in_solution


@dataclass
class SplitPaper:
    stretches: list[Stretch] = field(default_factory=list)
    key_lists: list[KeyList] = field(default_factory=list)  # positions count stretches
    omissions: list[Omission] = field(default_factory=list)
    codes: set[str] = field(default_factory=set)  # of the versions that its headings name

    def leave_out(self, blocks: Sequence[Block], reason: str) -> None:
        for block in blocks:
            if origins := [line.origin for line in lines_of([block]) if line]:
                places = range(min(origins), max(origins) + 1)
                self.omissions.append(Omission(places, words_of([block]), reason))


def split(blocks: Sequence[Block]) -> SplitPaper:
    splitter = _Splitter(blocks)
    for position, block in enumerate(blocks):
        splitter.take(position, block)
    splitter.end_shared_text()
    return splitter.paper


class _Splitter:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.outlook, self.paper = Outlook(blocks), SplitPaper()
        self.position = 0
        self.current: Stretch | None = None
        self.shared: SharedText | None = None
        self.section, self.topic, self.closing = PaperSection(), "", ""
        self.key_section: int | None = None  # named by a heading since the last question
        self.expects_keys = self.keeps_order = False

    def take(self, position: int, block: Block) -> None:
        self.position = position
        if self._key_list(block):
            return
        if isinstance(block, Line):
            if self._heading(block) or self._shared_text(block):
                return
            if (start := self.outlook.starts[position]) and self._is_start(start):
                self._begin(start, block)
                return
            if self._is_unlabelled_start():
                self._begin(None, block)
                return
        if self.current:
            self.current.source.append(block)
            self._continue(self.current, block)
        elif self.shared and not self.shared.taken:
            self.shared.content.append(block)
            self.shared.source.append(block)
        else:
            self._leave_out(block, tr("outside any question"))

    def end_shared_text(self) -> None:
        if self.shared and not self.shared.taken:
            self.paper.leave_out(self.shared.source, tr("no question follows it"))
        self.shared = None

    def _leave_out(self, block: Block, reason: str) -> None:
        self.paper.leave_out([block], reason)
        if not self.closing:
            self.paper.codes.update(c for ln in lines_of([block]) for c in labels.PAPER_CODE.findall(ln.text))

    @property
    def _is_inside_stem(self) -> bool:
        """The question's options are still to come."""
        awaited = self.outlook.next_letter(self.position).upper() == "A"
        return bool(self.current and not self.current.is_complete and awaited)

    def _key_list(self, block: Block) -> bool:
        if self._is_inside_stem:
            return False
        is_expected = self.expects_keys or bool(self.closing and not self.current)
        lists = []
        if isinstance(block, Grid):
            lists = lists_in_table(cell_texts(block), is_expected=is_expected)
        elif isinstance(block, Line):
            entries = pairs_in(block.spelled, with_short_answers=self.expects_keys and self.closing == "keys")
            entries = [] if self.outlook.has_more(self.position) and len(entries) == 1 else entries
            is_long = self.outlook.pairs_around(self.position) >= _FEWEST_PAIRS
            in_solution = self.current and self.current.has_solution_heading and len(entries) < 8
            lists = [KeyList(entries)] if entries and (is_expected or (is_long and not in_solution)) else []
        for found in lists:
            found.position, found.section = len(self.paper.stretches), self.key_section
        if lists:
            self.paper.key_lists += lists
            self.current = None
            self.paper.leave_out([block], tr("read as a list of keys"))
        return bool(lists)

    def _heading(self, line: Line) -> bool:
        if self._is_inside_stem:
            return False
        text, is_title = line.text.strip(), labels.is_title(line)
        leads_on = self.outlook.start_follows(self.position)
        section = section_in(text)
        if labels.END.fullmatch(text):
            self.closing = self.closing or ("end" if self.paper.stretches else "")
        elif (closing := labels.closing_title(line)) and self._closes_paper(line):
            self.closing = closing if self.paper.stretches else ""
            self.expects_keys = closing == "keys"
            self.key_section = section.number if section else self.key_section
        elif section and (section.kind or text[:4].isupper() or leads_on or not self.current):
            if labels.leading_letter(line) and self.current and not (is_title or leads_on):
                return False
            self.section, self.key_section = section, section.number
            self.end_shared_text()
            self.shared = shared_text(line)
        elif (topic := labels.TOPIC.fullmatch(text)) and (is_title or leads_on):
            self.topic, self.section = topic[1].strip() or text, PaperSection()
            self.closing = "" if self.closing == "end" else self.closing
            self.end_shared_text()
        elif group := labels.SHUFFLING_GROUP.fullmatch(text):
            self.keeps_order = group[1] in "01"
            self.end_shared_text()
        elif labels.PAPER_TITLE.match(text) and (is_title or leads_on or not self.current):
            self.end_shared_text()
        elif not (self.current and self.current.first_letter and self._is_subtitle(line)):
            return False
        self.current = None
        if not (section and self.shared):
            self._leave_out(line, tr("a heading"))
        return True

    def _is_subtitle(self, line: Line) -> bool:
        """A line in bold or capitals between a question's options and the next question."""
        start = self.outlook.starts[self.position]
        return (
            labels.is_title(line)
            and self.outlook.start_follows(self.position)
            and not (self.current and self.current.is_in_solution)
            and not (labels.leading_letter(line) or labels.answer_in(line) or shared_text(line))
            and not (labels.conclusion_in(line) or labels.solution_in(line) is not None)
            and not (start and start.word and not start.word.startswith("bài"))
            and line.origin != self.outlook.origin_before(self.position)
        )

    def _closes_paper(self, line: Line) -> bool:
        """Whether 'Đáp án' or 'Lời giải' heads those of the paper, and not of one question."""
        if labels.answer_in(line) or labels.conclusion_in(line):
            return False
        if not self.current:
            return True
        following = self.outlook.start_after(self.position)
        restarts = following and (following.number or 0) <= (self.current.number or 0)
        is_plain = labels.solution_in(line) is not None
        return bool(restarts) or self.outlook.keys_follow(self.position) or (not is_plain and line.text.isupper())

    def _shared_text(self, line: Line) -> bool:
        if not (shared := shared_text(line)) or self.outlook.next_letter(self.position) == "A":
            return False
        start, current = self.outlook.starts[self.position], self.current
        if (start and start.word and start.word != "exercise") or not self.outlook.has_start_after(self.position):
            return False
        stands_out = labels.is_title(line[:100]) or line.is_autonumbered or line.looks[-1].italic
        if current and not shared.is_bounded and not (stands_out and current.is_complete):
            if current.is_in_solution or not current.first_letter:
                return False
        if self.shared and not self.shared.taken and not self.current:
            return False  # it is a part of the text
        self.shared, self.current = shared, None
        return True

    def _is_start(self, start: QuestionStart) -> bool:
        current, outlook = self.current, self.outlook
        if start.word:
            return True
        letter = labels.first_letter_in(start.rest) or outlook.next_letter(self.position)
        if current is None:
            in_passage = self.shared and not self.shared.taken and not outlook.options_follow(self.position)
            return (outlook.convention == "bare" and not in_passage) or (bool(self.paper.stretches) and outlook.options_follow(self.position) and not self.closing)
        is_next = start.number is not None and start.number - 1 == current.number
        goes_on_inside = start.number is not None and start.number - 1 == current.inner_number
        if current.has_solution_heading or not current.is_complete:
            is_sure = current.is_complete and outlook.options_follow(self.position)
            is_start = outlook.convention == "bare" and (is_sure or (is_next and not goes_on_inside))
        elif outlook.convention == "bare":
            is_start = is_next or letter in {"", current.first_letter} or current.is_in_solution
        else:
            is_start = letter == current.first_letter
        if not is_start:
            current.inner_number = start.number
        return is_start

    def _is_unlabelled_start(self) -> bool:
        """A line with no label, after one question's options and before another's."""
        current, outlook = self.current, self.outlook
        line = outlook.lines[self.position]
        letter = outlook.next_letter(self.position)
        if letter not in {"A", "a"} or outlook.letters[self.position] or outlook.bare_start_before_options(self.position):
            return False
        if current is None:
            is_last = outlook.options_follow(self.position, directly=True)
            return outlook.convention == "none" and (is_last or (bool(self.paper.stretches) and not self.shared))
        if labels.answer_in(line) or labels.conclusion_in(line) or labels.solution_in(line) is not None:
            return False
        if letter != current.first_letter or (current.is_in_solution and outlook.convention != "none"):
            return False
        if outlook.key_before_options(self.position):
            return False
        return not current.has_solution_heading or outlook.options_follow(self.position, directly=True)

    def _begin(self, start: QuestionStart | None, line: Line) -> None:
        stretch = Stretch(start, self.section, self.topic, self.closing, [line])
        if start is None and self.current and (self.outlook.convention != "none" or len(self.current.solution) > 1):
            doubt = tr("it is unclear where one question ends and the next begins")
            stretch.doubts.append(doubt)
            self.current.doubts.append(doubt)
        stretch.keeps_order = self.keeps_order
        if self.shared and self.shared.take(stretch.number):
            stretch.shared = self.shared
        else:
            self.shared = None
        self.current, self.expects_keys = stretch, False
        self.key_section = self.key_section if self.closing else None
        self.paper.stretches.append(stretch)
        if rest := start.rest if start else line:
            self._continue(stretch, rest, is_first=not self.closing)

    def _continue(self, stretch: Stretch, block: Block, *, is_first: bool = False) -> None:
        rest: Block | None = block
        if isinstance(block, Line) and not is_first:
            rest = self._after_labels(stretch, block)
        if rest and stretch.is_in_solution:
            stretch.solution.append(rest)
        elif rest:
            stretch.body.append(rest)
            if isinstance(rest, Line) and stretch.first_letter != "A":
                stretch.first_letter = labels.first_letter_in(rest) or stretch.first_letter

    def _after_labels(self, stretch: Stretch, line: Line) -> Line:
        """Note a key or the start of the solution, and give the rest of the line."""
        is_in_stem = self._is_inside_stem and self.outlook.next_letter(self.position) == "A"
        if (rest := labels.solution_in(line)) is not None and not labels.answer_in(line):
            if is_in_stem:
                stretch.doubts.append(tr("a solution seems to stand before the options"))
                return line
            stretch.is_in_solution = stretch.has_solution_heading = True
            line = rest
        if answer := labels.answer_in(line):
            if is_in_stem and not letters_in(answer[0]):
                return line
            stretch.answers.append(answer[0])
            stretch.is_in_solution |= not is_in_stem
            return answer[1]
        conclusion = labels.conclusion_in(line)
        if conclusion and (stretch.is_complete or self.closing) and not (labels.leading_letter(line) and not stretch.is_in_solution):
            stretch.answers.append(conclusion[0])
            stretch.is_in_solution = True
            return conclusion[1]
        return line
