"""Whether a line starts a question. "Câu 3." always does; "3." or no label at all, only may."""

from baitap.importers.content import TextLine
from baitap.importers.paper import answer_lines, labels
from baitap.importers.paper.outlook import Outlook
from baitap.importers.paper.stretches import Stretch


def starts_afresh(outlook: Outlook, *, in_passage: bool, is_resuming: bool) -> bool:
    """With no question under way. `is_resuming` says that some came before a heading."""
    if start := outlook.start_here:
        is_usual = outlook.convention == "bare"
        if start.word or (is_usual and not in_passage):
            return True
        if outlook.options_follow and (is_usual or is_resuming):
            return True
    if outlook.convention != "none" or not outlook.is_before_options:
        return False
    return outlook.options_follow_directly or (is_resuming and not in_passage)


def starts_after(current: Stretch, start: labels.QuestionStart, outlook: Outlook) -> bool:
    """A numbered line may as well be an item of the statement, or a step of the solution."""
    if start.word:
        return True
    previous = None if start.number is None else start.number - 1
    is_next = previous is not None and previous == current.number
    letter = labels.first_letter_in(start.rest) or outlook.next_letter
    if current.has_solution_heading or not current.is_complete:
        is_sure = current.is_complete and outlook.options_follow
        goes_on_inside = previous == current.inner_number
        is_start = outlook.convention == "bare" and (is_sure or (is_next and not goes_on_inside))
    elif outlook.convention == "bare":
        is_start = is_next or letter in {"", current.first_letter} or current.is_in_solution
    else:
        is_start = bool(letter) and letter == current.first_letter
    if not is_start:
        current.inner_number = start.number
    return is_start


def starts_unlabelled(current: Stretch, line: TextLine, outlook: Outlook) -> bool:
    """A line after one question's options, and before another's."""
    if not outlook.is_before_options or outlook.next_letter != current.first_letter:
        return False
    if answer_lines.ends_question(line) or outlook.key_comes_first:
        return False
    if current.is_in_solution and outlook.convention != "none":
        return False
    return not current.has_solution_heading or outlook.options_follow_directly
