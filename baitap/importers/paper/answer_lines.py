"""Lines that state a key or start a solution: "Đáp án: B", "Vậy chọn B", "Lời giải"."""

import re

from baitap.importers.content import INSET, TextLine
from baitap.importers.keys.values import letters_in

ORNAMENT = rf"[^\w{INSET}$]{{0,8}}"
NUMERAL = r"[-−–]?\d[\d.,/]{0,20}"

_ANSWER = re.compile(
    rf"{ORNAMENT}(?:"
    r"(?:đáp án|dap an|đáp số|đ[/.]?a|đs|kq|(?:(?:the )?correct |right )?answer|ans|key"
    r"|(?:câu )?trả lời|phương án đúng)"
    r"(?: đúng| chính xác)?(?: là| is)?\s*[:=]"
    rf"|(?:đáp án|đáp số)(?: là)?(?=\s+{NUMERAL}\.?\s*$)"
    r"|đáp án đúng là|đáp án(?: đúng)?(?=\s+(?-i:[A-H])\W*$))\s*"
    r"(?:(?:câu|phương án|ý) (?=(?-i:[A-H])\W*$))?",
    re.I,
)
_REASONS = re.compile(
    r"([A-H])(?:\s*[.):–-]\s+|\s+(?=vì|do|because|\())(?!\W*(?:hoặc|hay|or|và|and)\b)"
)
_SECOND_THOUGHT = re.compile(
    r"\b(?i:sửa|đổi|chỉnh|đúng ra|hoặc|chấp nhận|should be|changed|also)\b[^.]{0,20}\b[A-H]\W*$"
    r"|\b[A-H] (?:cũng|mới) "
)
_THEREFORE = r"(?:vì vậy|vậy|do đó|suy ra|(?<!không )nên)"
_CONCLUSION = re.compile(
    rf"(?:^{ORNAMENT}|(?<=[.!]) +|\s*(?:=>|⇒|→|->)\s*|,? ?\b(?={_THEREFORE}))"
    rf"(?:{_THEREFORE},? )?(?:ta )?"
    r"(?:chọn(?: đáp án| phương án| ý| câu)?|đáp án(?: đúng| cần chọn)?(?: là)?"
    r"|the (?:correct )?answer is)\s*:?\s*(?-i:([A-H]))\s*[.!]?$",
    re.I,
)
_SOLUTION = re.compile(
    rf"{ORNAMENT}(?:"
    r"(?:lời giải|hướng dẫn(?: giải| chấm| trả lời)?|bài giải|giải(?: thích)?|hdg?|đáp án"
    r"|đáp số(?= ?:\s*$)"
    r"|gợi ý(?: trả lời| đáp án| làm bài)?|solutions?|explanation|feedback)"
    r"(?: chi tiết| tham khảo)?\s*(?:[:.]\s*|[^\w\ufffc]*$)"
    r"|(?=(?:phương pháp|cách giải)(?: giải)?\s*:))",
    re.I,
)
_LONGEST_CONCLUSION = 60


def answer_in(line: TextLine) -> tuple[str, TextLine] | None:
    """The key that a line such as 'Đáp án: B. Vì…' states, and the words after it.

    The key is empty where the line only has dots for the student to write on.
    """
    if not (match := _ANSWER.match(line.text)) or not (rest := line[match.end() :]):
        return None
    if line.text.lstrip()[0] in "([" and rest.text.rstrip()[-1] in ")]":
        rest = rest.stripped()[:-1]
    is_one_letter = not (letters_in(rest.text) or _SECOND_THOUGHT.search(rest.text))
    if is_one_letter and (reasoned := _REASONS.match(rest.text)):
        return reasoned[1], rest[reasoned.end() :]
    return rest.spelled.strip() if re.search(rf"[^\W_]|{INSET}", rest.text) else "", TextLine()


def conclusion_in(line: TextLine) -> tuple[str, TextLine] | None:
    """The letter that a line ends by choosing, and the line without that."""
    text = line.text.rstrip()
    match = _CONCLUSION.search(text, max(len(text) - _LONGEST_CONCLUSION, 0))
    return (match[1], line[: match.start()]) if match else None


def solution_in(line: TextLine) -> TextLine | None:
    """What follows 'Lời giải' on its line, if the line starts a solution."""
    match = _SOLUTION.match(line.text)
    return line[match.end() :] if match and not answer_in(line) else None


def has_second_thought(answer: str) -> bool:
    """As 'C (sửa thành B)' has."""
    return bool(_SECOND_THOUGHT.search(answer))


def states_key(line: TextLine) -> bool:
    return bool(answer_in(line) or conclusion_in(line))


def ends_question(line: TextLine) -> bool:
    return states_key(line) or solution_in(line) is not None
