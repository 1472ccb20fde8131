"""What lies ahead of each block. Many a line can be understood only by what follows it."""

from collections.abc import Callable, Sequence
from typing import Literal

from baitap.importers.content import Block, Grid, Line
from baitap.importers.keys.lists import lists_in_table, pairs_in
from baitap.importers.paper import labels
from baitap.importers.paper.tables import cell_texts
from baitap.importers.wording import section_in

Convention = Literal["named", "bare", "none"]  # "Câu 1.", "1." or no label


class Outlook:
    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = [*blocks, Line()]
        self.lines = [block if isinstance(block, Line) else Line() for block in self.blocks]
        self.starts = [labels.question_start(line) for line in self.lines]
        self.letters = [labels.leading_letter(line) for line in self.lines]
        self._next_named = self._next(lambda n: bool((start := self.starts[n]) and start.word))
        self._next_start = self._next(lambda n: self.starts[n] is not None)
        self._next_option = self._next(lambda n: bool(self.letters[n]))
        self._next_key = self._next(lambda n: self._ends_a_question(self.lines[n]))
        self._pairs = self._count_pairs()
        self.convention = self._convention()

    def next_letter(self, position: int) -> str:
        """The label of the next option, unless a named question starts first."""
        option = self._next_option[position]
        return self.letters[option] if option < self._next_named[position] else ""

    def options_follow(self, position: int, *, directly: bool = False) -> bool:
        """Whether a first option comes before any other numbered line, or is on this one."""
        if labels.first_letter_in(self.lines[position]):
            return True
        option = self._next_option[position]
        is_near = option == position + 1 if directly else option < self._next_start[position]
        return is_near and self.letters[option] in {"A", "a"}

    def bare_start_before_options(self, position: int) -> bool:
        is_ahead = self._next_start[position] < self._next_option[position]
        return is_ahead and self.convention != "none"

    def key_before_options(self, position: int) -> bool:
        return self._next_key[position] < self._next_option[position]

    def start_follows(self, position: int) -> bool:
        return self.start_after(position) is not None

    def start_after(self, position: int) -> labels.QuestionStart | None:
        """The question that the very next line starts."""
        start = self.starts[position + 1]
        return start if start and (start.word or self.convention == "bare") else None

    def has_start_after(self, position: int) -> bool:
        return self._next_start[position] < len(self.lines) - 1

    def has_more(self, position: int) -> bool:
        """Whether the next line goes on with this one, as a solution does."""
        line = self.lines[position + 1]
        is_own = self.starts[position + 1] or self._pairs[position + 1] or section_in(line.text)
        return bool(line) and not (is_own or labels.END.fullmatch(line.text) or labels.is_title(line))

    def keys_follow(self, position: int) -> bool:
        block = self.blocks[position + 1]
        if isinstance(block, Grid):
            return bool(lists_in_table(cell_texts(block), is_expected=False))
        return self._pairs[position + 1] > 1 or bool(section_in(self.lines[position + 1].text))

    def pairs_around(self, position: int) -> int:
        """How many keys the unbroken run of lines of keys around this one holds."""
        return self._pairs[position]

    def origin_before(self, position: int) -> int:
        return self.lines[position - 1].origin

    @staticmethod
    def _ends_a_question(line: Line) -> bool:
        return bool(labels.answer_in(line)) or labels.solution_in(line) is not None

    def _next(self, holds: Callable[[int], bool]) -> list[int]:
        """For each position, the next one where it holds; else the empty line at the end."""
        following = [len(self.lines) - 1] * len(self.lines)
        for position in reversed(range(len(self.lines) - 1)):
            following[position] = position + 1 if holds(position + 1) else following[position + 1]
        return following

    def _count_pairs(self) -> list[int]:
        counts = [len(pairs_in(line.text)) for line in self.lines]
        totals, first = list(counts), 0
        for position, count in enumerate(counts):
            if not count:
                totals[first:position] = [sum(counts[first:position])] * (position - first)
                first = position + 1
        return totals

    def _convention(self) -> Convention:
        runs = sum(letter in {"A", "a"} for letter in self.letters)
        named = sum(bool(start and start.word) for start in self.starts)
        bare = sum(
            bool(start and not start.word and (not runs or self.options_follow(position)))
            for position, start in enumerate(self.starts)
        )
        if named and 3 * named >= runs:
            return "named"
        return "bare" if bare and 2 * bare >= runs else "none"
