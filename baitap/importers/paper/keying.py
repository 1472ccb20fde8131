"""Give each question of a paper its kind and, where the file leaves no doubt, its key."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from baitap.importers.content import Look, TextLine, lines_of, words_of
from baitap.importers.keys.matching import match_keys
from baitap.importers.keys.values import letters_in, set_key, short_answer, verdicts_in
from baitap.importers.paper import evidence, labels
from baitap.importers.paper.answer_lines import has_second_thought
from baitap.importers.paper.asked import TypedQuestion
from baitap.importers.paper.marks import Options, find_marking, remove_signs, singled_out
from baitap.importers.paper.stretches import SplitPaper
from baitap.importers.record import (
    Alternative,
    FreeResponse,
    ImportedPart,
    Omission,
    OptionList,
    Response,
    StatementList,
    TypedKeys,
)
from baitap.importers.typed_tex import with_equations
from baitap.importers.wording import SectionKind, kind_named
from baitap.messages import tr

_WRONG_ARE_MARKED = re.compile(
    r"(?<!đúng )(?<!đúng/)(?<!đúng - )\bsai (?:được |thì )?(?:tô|bôi|gạch|in|đánh dấu|màu)\b", re.I
)
_LONGEST_KEY = 5  # words
_SHARE_IN_DISPUTE = 0.3  # of the keys with two sources: beyond it, neither is trusted alone


class _Census(NamedTuple):
    """How many of the file's questions have options A., B., and how many a), b)."""

    capitals: int
    small: int
    total: int


def keyed_parts(questions: Sequence[TypedQuestion], paper: SplitPaper) -> list[ImportedPart]:
    for asked in questions:
        _move_explanations(asked)
    unsure = _hand_out_lists(questions, paper)
    small = sum(asked.has_small_letters for asked in questions)
    capitals = sum(bool(asked.layout.options) for asked in questions) - small
    kinds = [_kind(asked, _Census(capitals, small, len(questions))) for asked in questions]
    marking = find_marking(
        *(_option_sets(questions, kinds, kind) for kind in ("choice", "cluster"))
    )
    parts = [
        _part(asked, kind, n)
        for n, (asked, kind) in enumerate(zip(questions, kinds, strict=True), 1)
    ]
    keyed = [
        (asked, part, list(evidence.witnesses(asked, part.responses[0], marking)))
        for asked, part in zip(questions, parts, strict=True)
        if not isinstance(part.responses[0], FreeResponse)
    ]
    disputes = [evidence.disagree(p.responses[0], found) for _, p, found in keyed if len(found) > 1]
    is_disputed = sum(disputes) > max(2, _SHARE_IN_DISPUTE * len(disputes))
    marks_wrong = any(_WRONG_ARE_MARKED.search(omission.text) for omission in paper.omissions)
    for asked, part, found in keyed:
        key, part.key_doubt = evidence.settled(asked, part.responses[0], found, marking)
        if key and is_disputed and len(found) == 1:
            part.key_doubt = tr("the file's sources of keys disagree too often to trust one alone")
        elif key and marks_wrong and all(witness.is_mark for witness in found):
            part.key_doubt = tr("the file says that it marks what is wrong")
        elif key:
            set_key(part, key)
        elif asked in unsure and not found:
            part.key_doubt = tr("the list of keys does not fit the questions' numbers")
        remove_signs(asked.layout.options, marking)
    return parts


def _option_sets(
    questions: Sequence[TypedQuestion], kinds: Sequence[SectionKind], kind: str
) -> list[Options]:
    """Where the solutions print a question again, that is where its key may be marked."""
    return [
        max(
            (asked.layout, *asked.repeats), key=lambda layout: len(singled_out(layout.options))
        ).options
        for asked, own in zip(questions, kinds, strict=True)
        if own == kind
    ]


def _part(asked: TypedQuestion, kind: SectionKind, position: int) -> ImportedPart:
    stretch = asked.stretch
    part = ImportedPart(asked.layout.stem, [_response(asked, kind)], stretch.solution)
    part.number, part.section = stretch.number or position, stretch.section.number
    if kind == "open":
        told = with_equations([TextLine.of(key) for key in (*stretch.answers, *asked.listed)])
        part.prompt = stretch.body if asked.layout.options else part.prompt
        part.solution = [*told, *stretch.solution]
    return part


def _move_explanations(asked: TypedQuestion) -> None:
    """'Đáp án:' before a whole sentence starts a solution, unless that is an option's text."""
    stretch = asked.stretch
    texts = {words_of(option.content).strip(" .") for option in asked.layout.options}
    for answer in reversed(stretch.answers.copy()):
        is_key = verdicts_in(answer) or letters_in(answer) or answer.strip(" .") in texts
        if len(answer.split()) > _LONGEST_KEY and not (is_key or has_second_thought(answer)):
            stretch.answers.remove(answer)
            stretch.solution[:0] = with_equations([TextLine.of(answer)])


def _hand_out_lists(questions: Sequence[TypedQuestion], paper: SplitPaper) -> set[TypedQuestion]:
    """Returns the questions that a list may mean, but could not be matched with."""
    matched = match_keys(paper.key_lists, [asked.numbered for asked in questions])
    for position, keys in matched.keys.items():
        questions[position].listed = keys
        told = tr("In the list of keys: {keys}", keys="; ".join(keys))
        questions[position].stretch.source.append(TextLine.of(told, Look(italic=True)))
    if matched.unused:
        unused = " ".join(f"{number}: {key}" for number, key in matched.unused)
        paper.omissions.append(Omission(range(0), unused, tr("keys that fit no question")))
    return {questions[position] for position in matched.unsure}


def _kind(asked: TypedQuestion, census: _Census) -> SectionKind:
    section, options = asked.stretch.section.kind, asked.layout.options
    if not options:
        return "open" if section == "open" else _kind_without_options(asked, census)
    may_be_cluster = asked.has_small_letters or (section == "cluster" and len(options) > 2)
    if may_be_cluster and (attached := evidence.attached_verdicts(options)):
        asked.stretch.answers.append(attached)
    told = [*asked.listed, *asked.stretch.answers]
    if any(verdicts_in(key) and not letters_in(key) for key in told):
        return "cluster"
    if not may_be_cluster or any(map(letters_in, told)):
        return "choice"
    if section in {"cluster", "open"}:
        return section
    asks_for_verdicts = kind_named(words_of(asked.layout.stem)) == "cluster" and len(options) > 2
    if asks_for_verdicts or evidence.reasoned_verdicts(asked):
        return "cluster"
    if section == "choice" or census.small > census.capitals:
        return "choice"
    asked.layout.doubts.append(tr("it is unclear whether a), b)… are options, statements or parts"))
    return "cluster"


def _kind_without_options(asked: TypedQuestion, census: _Census) -> SectionKind:
    """Among choices, a question with neither key nor solution may have lost its options."""
    stretch = asked.stretch
    told = [*asked.listed, *stretch.answers]
    if any(map(letters_in, told)):
        asked.layout.doubts.append(tr("it has a letter for a key, but no options were found"))
        return "open"
    if labels.has_run_of_labels(stretch.body):
        asked.layout.doubts.append(tr("no options were found"))
    if stretch.section.kind == "short" or any(map(short_answer, told)):
        return "short"
    is_among_choices = 2 * (census.capitals + census.small) > census.total
    has_labels = any(labels.leading_letter(line).isupper() for line in lines_of(stretch.body))
    if has_labels or stretch.section.kind in {"choice", "cluster"}:
        asked.layout.doubts.append(tr("no options were found"))
    return "short" if is_among_choices and not (told or stretch.solution) else "open"


def _response(asked: TypedQuestion, kind: SectionKind) -> Response:
    alternatives = [
        Alternative(option.content, is_pinned="#" in option.signs)
        for option in asked.layout.options
    ]
    if kind == "choice":
        return OptionList(alternatives)
    if kind == "cluster":
        return StatementList(alternatives)
    return TypedKeys([]) if kind == "short" else FreeResponse()
