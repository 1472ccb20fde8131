"""A text or an instruction that several questions share."""

import re
from dataclasses import dataclass, field

from baitap.importers.content import Block, TextLine

_QUESTIONS = r"(?:các )?(?:câu(?: hỏi)?(?: số)?|questions?|blanks?)"
_RANGE = re.compile(
    rf"(?:(?:từ|from) (?:{_QUESTIONS} )?|(?<=câu )|(?<=hỏi )|(?<=questions ))"
    rf"(\d+)(?:\s*(?:,|và|and|&|đến|tới|to|[-–])\s*(?:{_QUESTIONS} )?(\d+))+",
    re.I,
)
_COUNT = re.compile(r"\b(\d|hai|ba|bốn|năm|two|three|four|five) (?:câu|questions)\b", re.I)
_COUNTS = {"hai": 2, "ba": 3, "bốn": 4, "năm": 5, "two": 2, "three": 3, "four": 4, "five": 5}
_NUMBERING = r"\W*(?:(?:[IVX]{1,4}|\d{1,2}|[A-H]|(?:part|exercise|task) \w{1,3})\s?[.):]\s*)?"
_SHARED_TEXT = re.compile(
    rf"{_NUMBERING}(?P<words>(?:(?:hãy )?đọc|dựa vào|sử dụng|dùng|cho|xét|xem|quan sát"
    r"|thông tin|dữ (?:kiện|liệu)"
    r"|read|use|refer|look at|study)\b.{0,200}?"
    r"(?:(?:trả lời|cho|làm|giải|thực hiện)(?: các| những| \w{1,3})? (?:câu|yêu cầu)"
    r"|questions|blanks|mark the letter)"
    r"|questions \d+\s*(?:[-–]|to|and)\s*\d+|read the (?:following )?(?:passage|text))",
    re.I,
)
_INSTRUCTION = re.compile(
    rf"{_NUMBERING}(?P<words>(?:mark|circle|blacken) the (?:letter|word|best|correct)"
    r"|(?:choose|pick out|find|identify|select) (?:the|a|one) "
    r"|fill in|rewrite|complete (?:the|each)"
    r"|(?:give|supply|put|use) the (?:correct|right|verbs?|words?))",
    re.I,
)


@dataclass(eq=False)
class SharedText:
    instruction: TextLine
    source: list[Block]
    content: list[Block] = field(default_factory=list)  # empty if there is only the instruction
    numbers: range | None = None  # of its questions, if it says which
    count: int | None = None
    taken: int = 0

    @property
    def is_bounded(self) -> bool:
        return self.numbers is not None or self.count is not None

    def take(self, number: int | None) -> bool:
        """Whether the next question, which has this number, belongs to it."""
        if self.numbers and number is not None and not self.taken and number not in self.numbers:
            self.count, self.numbers = len(self.numbers), None  # the paper was renumbered
        self.taken += 1
        if self.numbers and number is not None:
            return number in self.numbers
        return self.taken <= (self.count or len(self.numbers or ()) or self.taken)


def shared_text(line: TextLine) -> SharedText | None:
    """What a line such as 'Đọc đoạn sau và trả lời các câu từ 5 đến 7' begins."""
    if not (match := _SHARED_TEXT.match(line.text) or _INSTRUCTION.match(line.text)):
        return None
    words = line[match.start("words") :].restyled(lambda look: look._replace(bold=False))
    shared = SharedText(words, [line])
    if span := _RANGE.search(words.text):
        shared.numbers = range(int(span[1]), int(span[2]) + 1) or None
        # An exam numbers the questions afresh.
        shared.instruction = words[: span.start()].stripped() + words[span.end() :]
    elif count := _COUNT.search(words.text):
        shared.count = _COUNTS.get(count[1].lower()) or int(count[1])
    return shared
