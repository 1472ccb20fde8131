"""What is at hand while one variant is rendered in one language."""

from dataclasses import dataclass, field
from types import SimpleNamespace

from baitap.answers.number import Number
from baitap.course import Question
from baitap.errors import Problem, nearest
from baitap.figures.layout import lay_out
from baitap.figures.svg import to_svg
from baitap.items.template import fill
from baitap.text.images import BadImage, read_image
from baitap.text.language import Language
from baitap.text.pictures import Picture
from baitap.text.rich_text import Text, literal
from baitap.variants.drawing import Variant

_EMPTY = Text()


@dataclass(slots=True)
class Scope:
    question: Question
    variant: Variant
    language: Language
    problems: list[Problem] = field(default_factory=list)
    figures: dict[str, Picture] = field(default_factory=dict)

    @property
    def known(self) -> dict[str, object]:
        """The inputs and the values, by name."""
        return {**dict(self.variant.inputs or ()), **self.variant.solution.values}

    def source(self) -> str:
        """The question's Markdown, with this variant's values."""
        code, notation = self.language.code, self.language.notation
        if not self.question.is_parametric:
            return self.question.translations[code].body
        keys = {
            name: notation.number(answer.key.value, answer.precision)
            for name, answer in self.variant.solution.answers.items()
            if isinstance(answer, Number)
        }
        context = {"key": SimpleNamespace(**keys), "figure": self._figure, **self.known}
        return fill(self.question, code, notation, context)

    def text(self, source: str) -> Text:
        """Checked text with its pictures. Faults are collected, so that all are reported."""
        if not source:
            return _EMPTY
        text = Text(source)
        images, faults = text.inspect()
        for fault in faults:
            self.report(*fault)
        pictures = []
        for address in images:
            try:
                folder, root = self.question.path.parent, self.question.root
                pictures.append(self.figures.get(address) or read_image(address, folder, root))
            except BadImage as error:
                self.report(error.cause, error.fix, address)
        return Text(source, tuple(pictures)) if pictures else text

    def report(self, cause: str, fix: str, near: str) -> None:
        self.problems.append(
            self.question.problem(cause, fix, language=self.language.code, near=near)
        )

    def _figure(self, name: str, /, alt: str, **labels: str) -> str:
        figures, notation = self.variant.solution.figures, self.language.notation
        if name not in figures:
            raise ValueError(f"the generator has no figure '{name}'. {nearest(name, figures)}")
        try:
            drawing = lay_out(figures[name], labels, lambda value: notation.number(value).text)
        except KeyError as error:
            raise ValueError(f"the figure '{name}' needs the label {error.args[0]}='…'") from None
        picture = Picture.of(to_svg(drawing).encode(), "svg", drawing)
        self.figures[picture.name] = picture
        return f"![{literal(' '.join(alt.split()))}]({picture.name})"
