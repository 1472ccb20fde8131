"""Make an ordinary Generator of a one-file question."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any, ClassVar, Self

from pydantic import ConfigDict, model_validator

from baitap.course.question import Question
from baitap.errors import BaitapError, nearest
from baitap.messages import tr
from baitap.variants.generator import Generator, Solution
from baitap.variants.onefile.given import given_like
from baitap.variants.onefile.program import Program
from baitap.variants.rng import Rng


class OneFileGenerator(Generator):
    """The inputs are extra fields, so that an input may have any name: `copy`, `form`, `json`."""

    model_config = ConfigDict(extra="allow")
    program: ClassVar[Program]

    @classmethod
    def draw(cls, rng: Rng) -> Self:
        drawn = cls.model_construct()
        object.__setattr__(drawn, "__pydantic_extra__", cls.program.draw(rng))
        return drawn

    def solve(self) -> Solution:
        return type(self).program.solve(dict(self))

    @classmethod
    def telling_inputs(cls) -> set[str]:
        return cls.program.shown_inputs

    @model_validator(mode="before")
    @classmethod
    def _read_given_inputs(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """Those of --set, or of a canonical instance."""
        names = cls.program.definitions.inputs
        for name in given:
            if name not in names:
                advice = nearest(name, names)
                raise ValueError(
                    tr("'{name}' is not under `draw`. {advice}", name=name, advice=advice)
                )
        example = next(cls.program.trials(), {})
        for name in names:
            if name not in given:
                raise ValueError(tr("the input '{name}' is missing", name=name))
        definitions = cls.program.definitions
        return {n: given_like(given[n], example.get(n), n, definitions) for n in names}


@dataclass(frozen=True, slots=True)
class _Version:
    """A question, compared by what its generator rests on."""

    content: object
    question: Question = field(compare=False)


def one_file_generator(question: Question) -> type[OneFileGenerator]:
    front = question.metadata
    formulas = (front.draw, front.require, front.let)
    return _assembled(_Version((question.path, formulas, *question.translations.items()), question))


@lru_cache(maxsize=256)
def _assembled(version: _Version) -> type[OneFileGenerator]:
    try:
        made = Program(version.question)
    except BaitapError as error:  # the reader of tags knows only the line
        path = version.question.path
        raise BaitapError(*(replace(p, path=p.path or path) for p in error.problems)) from None

    class Assembled(OneFileGenerator):
        program: ClassVar[Program] = made

    return Assembled
