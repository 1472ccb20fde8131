"""One variant as a <question> element."""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape

from baitap.answers.choice import ChoiceAnswer
from baitap.items.model import Item
from baitap.text.language import Language

from ..shared.lms.sheet import Sheet, paragraph
from .gaps import Gaps, is_shuffled, percentages
from .moodle_html import FILES, GapFeedbackRenderer, MoodleRenderer

_FILE = re.compile(f'src="{FILES}([^"]+)"')
_MOST_SHARES = 10  # Moodle's list of grades has 1/k up to here; a gap takes any
_LONGEST_IDNUMBER = 100
_LONGEST_TAG = 255


class Questions:
    """Writes the variants of one question."""

    def __init__(self, language: Language, tags: Iterable[str]) -> None:
        self._language = language
        self._renderer, self._feedback = MoodleRenderer(), GapFeedbackRenderer()
        self._tags = "".join(f"<tag>{plain_text(tag[:_LONGEST_TAG])}</tag>" for tag in tags)

    @property
    def notes(self) -> set[str]:
        return self._feedback.notes

    def element(self, item: Item, part: str) -> str:
        """An item with one open part, or with none."""
        sheet, first = Sheet(item, part, self._renderer, self._language), next(item.answers)
        if item.parts[0].is_open:
            return self._essay(sheet)
        if isinstance(first, ChoiceAnswer) and item.kind == "choice" and _fits_multichoice(first):
            return self._multichoice(sheet, first)
        return self._question("cloze", sheet, sheet.statement(Gaps(sheet, self._feedback).control))

    def _essay(self, sheet: Sheet) -> str:
        part = sheet.item.parts[0]
        # An essay has one try, so Moodle would never show a <hint>.
        hint = sheet.hints()
        hint = hint and f"<details><summary>{sheet.say('term.hint')}</summary>{hint}</details>"
        fields = (
            f"<defaultgrade>{part.weight}</defaultgrade><responseformat>editor</responseformat>"
            "<responserequired>1</responserequired><responsefieldlines>15</responsefieldlines>"
            f"{self._field('graderinfo', sheet.rubric() + sheet.solution())}"
        )
        return self._question("essay", sheet, sheet.statement(lambda _: hint), fields)

    def _multichoice(self, sheet: Sheet, answer: ChoiceAnswer) -> str:
        fields = [
            f"<defaultgrade>{sheet.item.parts[0].weight}</defaultgrade>"
            f"<single>{_boolean(not answer.multiple)}</single>"
            f"<shuffleanswers>{_boolean(is_shuffled(answer))}</shuffleanswers>"
            "<answernumbering>ABCD</answernumbering>"
            "<showstandardinstruction>0</showstandardinstruction>"
        ]
        for option, share in zip(answer.options, percentages(answer), strict=True):
            text = self._html(self._renderer.inline(option.text))
            feedback = self._field("feedback", self._renderer.inline(option.feedback))
            fields.append(f'<answer fraction="{share}" format="html">{text}{feedback}</answer>')
        statement = sheet.statement(lambda _: paragraph(sheet.caption(answer)))
        return self._question("multichoice", sheet, statement, "\n".join(fields))

    def _question(self, kind: str, sheet: Sheet, statement: str, fields: str = "") -> str:
        item, hints = sheet.item, "" if kind == "essay" else sheet.hints()
        lines = (
            f'<question type="{kind}">',
            f"<name>{plain_text(sheet.name)}</name>",
            f"<idnumber>{escape(item.variant_id[-_LONGEST_IDNUMBER:])}</idnumber>",
            self._field("questiontext", statement + sheet.footer()),
            self._field("generalfeedback", sheet.solution()),
            fields,
            hints and self._field("hint", hints),
            f"<tags>{self._tags}</tags>",
            "</question>\n",
        )
        return "\n".join(filter(None, lines))

    def _field(self, tag: str, html: str) -> str:
        return f'<{tag} format="html">{self._html(html)}</{tag}>'

    def _html(self, html: str) -> str:
        """The text, and its files: one field cannot borrow another's."""
        files = "".join(
            f'<file name="{name}" path="/" encoding="base64">'
            f"{b64encode(self._renderer.pictures[name].data).decode()}</file>"
            for name in dict.fromkeys(_FILE.findall(html))
        )
        return f"<text><![CDATA[{html}]]></text>{files}"


def plain_text(words: str) -> str:
    """For a name or a tag, from which Moodle would cut < and all that follows it."""
    return f"<text>{escape(words.replace('<', '＜').replace('>', '＞'), quote=False)}</text>"


def _fits_multichoice(answer: ChoiceAnswer) -> bool:
    right = sum(option.correct for option in answer.options)
    return not answer.multiple or max(right, len(answer.options) - right) <= _MOST_SHARES


def _boolean(value: bool) -> str:
    return "true" if value else "false"
