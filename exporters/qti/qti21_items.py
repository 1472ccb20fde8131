"""A variant as a QTI 2.1 item with all its graded parts, and an item for each essay."""

import re

from baitap.answers.base import letter
from baitap.answers.choice import ChoiceAnswer
from baitap.answers.kinds import Answer
from baitap.answers.number import NumberAnswer
from baitap.pipeline.exporting import Entry, Target

from ..shared.lms.naming import question_name
from ..shared.lms.notes import carry_notes
from ..shared.lms.sheet import Sheet, paragraph, shares, split
from . import qti21_rules as rules
from .elements import document, leaf, tag
from .pools import Member, Pools, identifier
from .qti_html import IMAGES, Qti21Renderer

_IMAGE = re.compile(f'<img src="({IMAGES}[^"]+)"')
_BOX_WIDTH = 16  # the same for every key, whose length it would betray


def pools(entry: Entry, target: Target) -> Pools:
    found = Pools(entry.question.id, entry.question.chapter)
    renderer = Qti21Renderer()
    for item in entry.items:
        found.notes.update(carry_notes(item, "QTI 2.1"))
        if any(part.hint for part in item.parts):
            found.notes.add("QTI 2.1 ends an attempt to show a hint, so it comes with the solution")
        for essay, piece in split(item):
            member = _ItemWriter(Sheet(piece, essay, renderer, target.language)).member()
            found.members[question_name(entry, target, essay)].append(member)
    found.notes |= renderer.notes
    found.images = {IMAGES + name: picture.data for name, picture in renderer.pictures.items()}
    return found


class _ItemWriter:
    """Each input that is placed in the statement adds its declaration, rules and feedback."""

    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        parts = sheet.item.parts
        self._points = {
            a.id: part.weight / len(part.answers) for part in parts for a in part.answers
        }
        self._responses: list[str] = []
        self._rules: list[str] = []
        self._feedback: dict[str, str] = {}  # each under an outcome of its own

    def member(self) -> Member:
        sheet, item = self._sheet, self._sheet.item
        body = sheet.statement(self._control) + sheet.footer()
        self._rules.append(self._shows(sheet.hints_and_solution()))
        points = sum(part.weight for part in item.parts)
        content = "".join(
            (
                *self._responses,
                rules.score_declaration("SCORE", 0),
                rules.score_declaration("MAXSCORE", points),
                *map(rules.feedback_declaration, self._feedback),
                tag("itemBody", body),
                tag("responseProcessing", *self._rules) if any(self._rules) else "",
                *(rules.modal(*feedback) for feedback in self._feedback.items()),
            )
        )
        name = identifier(item.language, item.variant_id, content)
        fixed = {"adaptive": "false", "timeDependent": "false", "xml:lang": item.language}
        root = tag(
            "assessmentItem",
            content,
            xmlns=rules.NAMESPACE,
            identifier=name,
            title=sheet.name,
            **fixed,
        )
        images = tuple(dict.fromkeys(_IMAGE.findall(content)))
        return Member(name, document(root), points, images, item.parts[0].is_open)

    def _control(self, answer: Answer) -> str:
        name = f"RESPONSE_{len(self._responses) + 1}"
        if isinstance(answer, NumberAnswer):
            return paragraph(self._sheet.number_line(answer, self._number(answer, name)))
        if isinstance(answer, ChoiceAnswer):
            return paragraph(self._sheet.caption(answer)) + self._choice(answer, name)
        self._declare(name, "string", [])
        rubric = tag("rubricBlock", self._sheet.rubric(), view="scorer")
        return tag("extendedTextInteraction", responseIdentifier=name, expectedLines=15) + rubric

    def _number(self, answer: NumberAnswer, name: str) -> str:
        box, inline = self._sheet.boxes[answer.id], self._sheet.renderer.inline
        entry, award = (
            rules.variable(name),
            rules.adds(rules.constant("float", self._points[answer.id])),
        )
        self._declare(name, "string" if box.is_text else "float", [box.key])
        if box.is_text:
            branches = [(rules.spelt(entry, box.spellings()), award)]
            wrong = [(rules.spelt(entry, box.spellings(m.band)), m) for m in answer.mistakes]
        else:
            branches = [(rules.within(entry, box.right()[-1]), award)]
            if unscaled := box.unscaled():
                remark = self._shows(self._sheet.say("lms.unscaled"))
                branches.append((rules.within(entry, unscaled), award + remark))
            wrong = [(rules.within(entry, span), mistake) for span, mistake in box.wrong()]
        branches += ((test, self._shows(inline(m.feedback))) for test, m in wrong if m.feedback)
        self._rules.append(rules.first_of(*branches))
        return tag("textEntryInteraction", responseIdentifier=name, expectedLength=_BOX_WIDTH)

    def _choice(self, answer: ChoiceAnswer, name: str) -> str:
        entry, points, inline = (
            rules.variable(name),
            self._points[answer.id],
            self._sheet.renderer.inline,
        )
        options = {f"{name}_{letter(n)}": option for n, option in enumerate(answer.options)}
        right = [label for label, option in options.items() if option.correct]
        is_right = tag("match", entry, tag("correct", identifier=name))
        branches = [(is_right, rules.adds(rules.constant("float", points)))]
        if answer.multiple:
            worth = zip(options, shares(answer), strict=True)
            entries = (tag("mapEntry", mapKey=key, mappedValue=points * n) for key, n in worth)
            mapping = tag("mapping", *entries, lowerBound=0, defaultValue=0)
            self._declare(name, "identifier", right, "multiple", mapping)
            is_answered = tag("not", tag("isNull", entry))
            branches.append((is_answered, rules.adds(tag("mapResponse", identifier=name))))
        else:
            self._declare(name, "identifier", right)
        self._rules.append(rules.first_of(*branches))
        choices = []
        for label, option in options.items():
            fixed = "true" if option.pinned else "false"
            choices.append(tag("simpleChoice", inline(option.text), identifier=label, fixed=fixed))
            if option.feedback:
                test = "member" if answer.multiple else "match"
                is_ticked = tag(test, rules.constant("identifier", label), entry)
                self._rules.append(
                    rules.first_of((is_ticked, self._shows(inline(option.feedback))))
                )
        most = 0 if answer.multiple else 1
        return tag(
            "choiceInteraction", *choices, responseIdentifier=name, shuffle="true", maxChoices=most
        )

    def _declare(
        self,
        name: str,
        kind: str,
        key: list[str] | list[int],
        count: str = "single",
        more: str = "",
    ) -> None:
        correct = tag("correctResponse", *(leaf("value", value) for value in key)) if key else ""
        attributes = {"identifier": name, "cardinality": count, "baseType": kind}
        self._responses.append(tag("responseDeclaration", correct, more, **attributes))

    def _shows(self, html: str) -> str:
        """The rule that shows this feedback."""
        if not html:
            return ""
        outcome = f"FEEDBACK_{len(self._feedback) + 1}"
        self._feedback[outcome] = html
        return tag("setOutcomeValue", rules.constant("identifier", "shown"), identifier=outcome)
