"""Whether a draw makes a fair list of options, statements or pairs."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from baitap.answers.tags import split_tags
from baitap.course.tree import Excerpt
from baitap.messages import tr
from baitap.text.numbers import Notation
from baitap.text.values import printed
from baitap.variants.onefile.comparing import same
from baitap.variants.onefile.definitions import Source
from baitap.variants.onefile.evaluation import Locals
from baitap.variants.onefile.faults import FormulaFault
from baitap.variants.onefile.filling import Filler
from baitap.variants.onefile.inline import WrittenEntry
from baitap.variants.onefile.template import MARK, STATEMENT_MARK, TagReader
from baitap.variants.onefile.values import Value, is_symbolic

NEUTRAL = Notation(".", "", ";")

_IGNORED = str.maketrans({"$": None, " ": None, ",": ".", "−": "-"})


class _Seen(NamedTuple):
    """An option's text without its formulas, which may be equal and yet look different."""

    words: str
    formulas: tuple[Value, ...]


class ComputedOptions:
    def __init__(self, tags: TagReader, entries: Sequence[WrittenEntry]) -> None:
        self._tags, self._entries = tags, entries
        split = [split_tags(Excerpt(entry.body, (entry.line.number,))) for entry in entries]
        self._bodies = [body.text for body, _ in split]
        self._may_have_several = (
            any(own.multiple for _, own in split)
            or sum(entry.mark.lower() == "x" for entry in entries) > 1
        )
        self.line = entries[0].line.number

    def unfairness(self, filler: Filler) -> FormulaFault | None:
        """Why to draw again. Raises if a choice of one option has several right."""
        marks, seen = [], list[_Seen]()
        for entry, body in zip(self._entries, self._bodies, strict=True):
            for local in filler.rounds(entry.line.frames, {}):
                marks.append(self._seen(entry.mark, filler, local).words.lower())
                if self._is_comparable(body):
                    sides = body.split("->") if marks[-1] in {"match", "ghép"} else [body]
                    seen += [self._seen(sides[0], filler, local)] if sides[0] else []
        if set(marks) <= {"x", ""} and (fault := self._bad_ticks(marks.count("x"), len(marks))):
            return fault
        for index, one in enumerate(seen):
            if any(one.words == o.words and same(one.formulas, o.formulas) for o in seen[:index]):
                return FormulaFault(tr("two options come out equal"), tr("Change one."))
        return None

    def _bad_ticks(self, right: int, options: int) -> FormulaFault | None:
        if right > 1 and not self._may_have_several:
            fix = tr("End one option with {{choose all}}, or mend the conditions.")
            raise FormulaFault(tr("several options are right"), fix)
        if right in {0, options}:
            return FormulaFault(tr("no option is right, or all are"), tr("Mend the conditions."))
        return None

    def _is_comparable(self, body: str) -> bool:
        """Its first line must tell what it shows."""
        heads = (self._tags.insertions[int(n)].head for n in MARK.findall(body))
        is_plain = all(isinstance(head, Source) for head in heads)
        return is_plain and not STATEMENT_MARK.search(body) and not body.startswith(("```", "~~~"))

    def _seen(self, text: str, filler: Filler, local: Locals) -> _Seen:
        formulas: list[Value] = []

        def pieces() -> Iterator[str]:
            for position, piece in enumerate(MARK.split(text)):
                if not position % 2:
                    yield piece
                    continue
                value = filler.filled(self._tags.insertions[int(piece)], NEUTRAL, local)
                formulas.extend([value] if is_symbolic(value) else [])
                yield "…" if is_symbolic(value) else printed(value, NEUTRAL).text

        words = "".join(pieces()).translate(_IGNORED)
        return _Seen(words, tuple(formulas))
