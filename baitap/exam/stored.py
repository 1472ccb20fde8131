"""A version as the record holds it: what is printed of each item, and no more.

The fields are spelt out here, so that the core's classes can change while records stay readable.
"""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from baitap.answers.choice import ChoiceAnswer, Option
from baitap.answers.kinds import Answer
from baitap.answers.number import Band, NumberAnswer
from baitap.answers.open import OpenAnswer, Step
from baitap.exam.model import Exam, Task, Version
from baitap.items.model import Item, Part
from baitap.text.numbers import Precision
from baitap.text.pictures import Picture
from baitap.text.rich_text import Text

Json = dict[str, Any]


def store_version(version: Version, exam: Exam) -> str:
    """One line of JSON."""
    questions = [_task(task, exam) for task in version.tasks]
    used = json.dumps(questions, ensure_ascii=False)
    pictures = {
        picture.name: urlsafe_b64encode(picture.data).decode()
        for picture in version.pictures()
        if picture.name not in exam.pictures and picture.name in used
    }
    return f'{{"code": "{version.code}", "questions": {used}, "pictures": {json.dumps(pictures)}}}'


def restore_version(line: str, exam: Exam) -> Version:
    data = json.loads(line)
    own = {name: urlsafe_b64decode(text) for name, text in data["pictures"].items()}
    reader = _Reader(exam.pictures | own)
    return Version(data["code"], tuple(map(reader.task, data["questions"])))


def _task(task: Task, exam: Exam) -> Json:
    item = next(iter(task.items.values()))
    return {
        "slot": task.slot,
        "id": exam.slots[task.slot].question_id,
        "variant": item.variant_id,
        "digest": task.digest,
        "inputs": item.inputs,
        "marks": {part: list(map(str, marks)) for part, marks in task.marks.items()},
        "items": {code: _item(item) for code, item in task.items.items()},
    }


def _item(item: Item) -> Json:
    parts = [
        {
            "id": part.id,
            "prompt": _text(part.prompt),
            "answers": list(map(_answer, part.answers)),
            "steps": list(map(_step, part.steps)),
        }
        for part in item.parts
    ]
    return {"title": item.title, "givens": _text(item.givens), "parts": parts}


def _answer(answer: Answer) -> Json:
    common = {"id": answer.id, "type": answer.type}
    if isinstance(answer, OpenAnswer):
        return {**common, "rubric": list(map(_step, answer.rubric))}
    if isinstance(answer, ChoiceAnswer):
        options = [{"text": _text(o.text), "correct": o.correct} for o in answer.options]
        label = _text(answer.label)
        return {**common, "label": label, "multiple": answer.multiple, "options": options}
    return {
        **common,
        "label": _text(answer.label),
        "unit": answer.unit,
        "value": str(answer.key.value),
        "tolerance": str(answer.key.tolerance),
        "decimals": answer.precision.decimals,
        "digits": answer.precision.digits,
    }


def _step(step: Step) -> Json:
    return {"text": _text(step.text), "weight": step.weight}


def _text(text: Text) -> list[str]:
    """The source, then the name of each picture."""
    return [text.source, *(picture.name for picture in text.pictures)]


class _Reader:
    def __init__(self, pictures: Mapping[str, bytes]) -> None:
        self._pictures = pictures

    def task(self, data: Json) -> Task:
        marks = {part: tuple(map(Fraction, marks)) for part, marks in data["marks"].items()}
        items = {code: self._item(data, code) for code in data["items"]}
        return Task(data["slot"], data["digest"], marks, items)

    def _item(self, task: Json, code: str) -> Item:
        data = task["items"][code]
        return Item(
            question_id=task["id"],
            variant_id=task["variant"],
            language=code,
            title=data["title"],
            givens=self._text(data["givens"]),
            parts=tuple(map(self._part, data["parts"])),
            inputs=task["inputs"],
            values={},
        )

    def _part(self, data: Json) -> Part:
        return Part(
            id=data["id"],
            prompt=self._text(data["prompt"]),
            answers=tuple(map(self._answer, data["answers"])),
            hint=Text(),
            steps=tuple(map(self._step, data["steps"])),
            needs=(),
            recap=Text(),
        )

    def _answer(self, data: Json) -> Answer:
        if data["type"] == "open":
            return OpenAnswer(data["id"], tuple(map(self._step, data["rubric"])))
        label = self._text(data["label"])
        if data["type"] == "choice":
            options = (Option("", self._text(o["text"]), o["correct"]) for o in data["options"])
            return ChoiceAnswer(data["id"], label, tuple(options), data["multiple"])
        key = Band(Fraction(data["value"]), Fraction(data["tolerance"]))
        precision = Precision(data["decimals"], data["digits"])
        return NumberAnswer(data["id"], label, data["unit"], key, precision)

    def _step(self, data: Json) -> Step:
        return Step(self._text(data["text"]), data["weight"])

    def _text(self, data: list[str]) -> Text:
        source, *names = data
        return Text(source, tuple(Picture(name, self._pictures[name]) for name in names))
