"""The exam matrix: topics against levels, with counts, points and shares."""

from collections.abc import Sequence
from fractions import Fraction
from html import escape
from typing import get_args

from baitap.course import Difficulty
from baitap.exam.model import Slot
from baitap.text.numbers import Precision

from .document import header, print_document
from .edition import Edition

_SHARE = Precision(decimals=1)

Tally = tuple[int, Fraction]  # questions and points


def level_names(edition: Edition) -> list[str]:
    levels = [edition.say(f"difficulty.{level}").capitalize() for level in get_args(Difficulty)]
    return [*levels, edition.say("exam_teacher.total")]


def matrix_rows(edition: Edition) -> list[tuple[str, list[Tally]]]:
    """For each chapter and then the whole exam: a tally of each level and then of all."""
    slots, titles = edition.exam.slots, edition.wording.chapters
    topics = [
        (f"{number}. {titles[number]}", [slot for slot in slots if slot.chapter == number])
        for number in sorted({slot.chapter for slot in slots})
    ]
    topics.append((edition.say("exam_teacher.total"), list(slots)))
    return [(topic, _tallies(some)) for topic, some in topics]


def matrix(edition: Edition) -> bytes:
    rows = matrix_rows(edition)
    totals = rows[-1][1]

    def say(name: str) -> str:
        return escape(edition.say(f"exam_teacher.{name}"))

    def share(tally: Tally) -> str:
        percent = 100 * tally[1] / totals[-1][1]
        precision = _SHARE if percent.denominator > 1 else Precision()
        return f"{edition.language.notation.number(percent, precision).text}%"

    def pair(tally: Tally) -> str:
        count, points = (tally[0], edition.number(tally[1])) if tally[0] else ("", "")
        return f"<td>{count}</td><td>{points}</td>"

    levels = "".join(f'<th colspan="2">{escape(name)}</th>' for name in level_names(edition))
    head = (
        f'<tr><th rowspan="2">{say("topic")}</th>{levels}<th rowspan="2">{say("share")}</th></tr>'
    )
    head += "<tr>" + f"<td>{say('count')}</td><td>{say('points')}</td>" * len(totals) + "</tr>"
    body = "".join(
        f'<tr class="{"strong" * (tallies is totals)}"><td class="topic">{escape(topic)}</td>'
        f"{''.join(map(pair, tallies))}<td>{share(tallies[-1])}</td></tr>"
        for topic, tallies in rows
    )
    shares = "".join(f'<td colspan="2">{share(tally)}</td>' for tally in totals)
    body += f'<tr class="strong"><td class="topic">{say("share")}</td>{shares}<td></td></tr>'
    title = edition.say("exam_teacher.matrix")
    html = f'<table class="ruled"><thead>{head}</thead><tbody>{body}</tbody></table>'
    return print_document(edition, title, header(edition, title) + html, "matrix").data


def _tallies(slots: Sequence[Slot]) -> list[Tally]:
    groups = [[s for s in slots if s.difficulty == level] for level in get_args(Difficulty)]
    return [(len(some), sum((s.points for s in some), Fraction(0))) for some in [*groups, slots]]
