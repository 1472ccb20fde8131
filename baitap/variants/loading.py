"""Load a course's generators by path, and blame their faults on their own lines."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from hashlib import blake2b
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import ValidationError

from baitap.course.question import Question
from baitap.errors import BaitapError, Problem, nearest
from baitap.messages import tr
from baitap.text.files import explain, line_of, read_text
from baitap.time_limit import time_limit
from baitap.variants.generator import Generator, Redraw

if TYPE_CHECKING:
    from baitap.variants.onefile.assembly import OneFileGenerator

_PACKAGE_PREFIX = "_baitap_generators_"


class BrokenContract(Exception):
    """A generator's method ran, but did not do what it must."""

    def __init__(self, method: Callable[..., object], cause: str, fix: str) -> None:
        super().__init__(cause)
        self.code, self.fix = method.__code__, fix


def generator_of(question: Question) -> type[Generator]:
    if _is_one_file(question):
        return _one_file_generator(question)
    with blamed_on_generator(question):
        try:
            return _load(question.root / "generators", question.metadata.generator or "")
        except _NotFound as error:
            line = line_of(read_text(question.path), ["generator"])
            raise BaitapError(Problem(error.args[0], question.path, line, error.args[1])) from None


def template_of(question: Question, code: str) -> str:
    """The body of one language as an ordinary template, line for line."""
    if _is_one_file(question):
        return _one_file_generator(question).program.templates[code]
    return question.translations[code].body


def _is_one_file(question: Question) -> bool:
    front = question.metadata
    return bool(front.draw or front.require or front.let)


def _one_file_generator(question: Question) -> "type[OneFileGenerator]":
    from baitap.variants.onefile.assembly import one_file_generator  # other courses need not wait

    return one_file_generator(question)


def forget_generators() -> None:
    """Make the next use read the files again."""
    _load.cache_clear()
    invalidate_caches()
    for name in [name for name in sys.modules if name.startswith(_PACKAGE_PREFIX)]:
        del sys.modules[name]


@contextmanager
def blamed_on_generator(question: Question, *, timed: bool = True) -> Iterator[None]:
    """Turn any exception into a problem at the innermost line of the course's own code.

    A search of many steps is not `timed` as a whole: it times its steps itself.
    """
    try:
        with time_limit() if timed else nullcontext():
            yield
    except BaitapError:
        raise
    except (Exception, SystemExit) as error:
        raise BaitapError(blame(error, question)) from None


def blame(error: BaseException, question: Question, cause: str = "", fix: str = "") -> Problem:
    if isinstance(error, SyntaxError) and error.filename:
        fix = _advice(error)
        return Problem(f"{question.id}: {error.msg}", Path(error.filename), error.lineno, fix)
    if isinstance(error, BrokenContract):
        path, line = Path(error.code.co_filename), error.code.co_firstlineno
        return Problem(f"{question.id}: {error}", path, line, error.fix)
    if not cause:
        cause, fix = _describe(error)
    if isinstance(error, ModuleNotFoundError) and _is_own_module(question, error.name or ""):
        fix = tr(
            "Write `from .{module} import …`, with a point, for a file beside this one.",
            module=error.name,
        )
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if Path(frame.filename).is_relative_to(question.root / "generators"):
            return Problem(f"{question.id}: {cause}", Path(frame.filename), frame.lineno, fix)
    return question.problem(f"{question.id}: {cause}", fix)


def _is_own_module(question: Question, name: str) -> bool:
    path = question.root / "generators" / name
    return bool(name) and (path.is_dir() or path.with_suffix(".py").is_file())


def _describe(error: BaseException) -> tuple[str, str]:
    if isinstance(error, TimeoutError):
        return str(error), tr("Make the loop end, or the calculation smaller.")
    if isinstance(error, Redraw):
        return tr("require() was called outside draw"), tr("Move the condition into draw.")
    if isinstance(error, ValidationError):
        findings = (cause for _, cause, _ in explain(error, Generator))
        cause = tr("invalid inputs ({findings})", findings="; ".join(findings))
        return cause, tr("Make the values fit the fields.")
    cause = tr("the generator raised {kind}: {error}", kind=type(error).__name__, error=error)
    return cause, _advice(error)


def _advice(error: BaseException) -> str:
    if isinstance(error, ArithmeticError | ValueError | IndexError):
        return tr("Mend this line, or rule such inputs out with require() in draw.")
    usual_slips = {
        "'Rng' object has no": tr(
            "Rng has integer, decimal, pick, sample, shuffled, chance and numpy."
        ),
        "No module named": tr("Install it with pip, in the environment where baitap is installed."),
        "for ^": tr("Write a power as x ** 2."),
        "'tuple'": tr("Mend this line. Python writes 1.96 with a point."),
        "invalid character": tr("Type it again, with straight quotes and a plain minus sign."),
        "unicode error": tr("Save the file as UTF-8."),
        "tabs and spaces": tr("Indent with spaces alone."),
    }
    slips = (fix for words, fix in usual_slips.items() if words in str(error))
    return next(slips, tr("Mend the Python on this line."))


class _NotFound(Exception):
    """Holds a cause and a fix."""


@cache
def _load(folder: Path, reference: str) -> type[Generator]:
    module_name, _, class_name = reference.rpartition(".")
    if not module_name:
        cause = tr("'{reference}' names no class", reference=reference)
        raise _NotFound(cause, tr("Write generator: module.ClassName."))
    if not folder.joinpath(*module_name.split(".")).with_suffix(".py").is_file():
        modules = [path.stem for path in folder.glob("[!_]*.py")]
        advice = nearest(module_name, modules) if modules else tr("Create it.")
        raise _NotFound(tr("there is no generators/{module}.py", module=module_name), advice)
    package = _PACKAGE_PREFIX + blake2b(bytes(folder), digest_size=4).hexdigest()
    if package not in sys.modules:
        spec = ModuleSpec(package, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[package] = module_from_spec(spec)
    # Bytecode would litter the course, and go stale when a file is saved twice in a second.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        module = import_module(f"{package}.{module_name}")
    finally:
        sys.dont_write_bytecode = before
    classes = {
        name: value
        for name, value in vars(module).items()
        if isinstance(value, type) and issubclass(value, Generator) and value is not Generator
    }
    if class_name not in classes:
        advice = nearest(class_name, classes) if classes else tr("Derive it from baitap.Generator.")
        cause = tr(
            "generators/{module}.py has no generator '{name}'", module=module_name, name=class_name
        )
        raise _NotFound(cause, advice)
    if missing := sorted(classes[class_name].__abstractmethods__):
        cause = tr(
            "the generator '{name}' lacks {methods}", name=class_name, methods=", ".join(missing)
        )
        raise _NotFound(cause, tr("Add it."))
    if inspect.isfunction(draw := inspect.getattr_static(classes[class_name], "draw")):
        raise BrokenContract(
            draw, tr("draw is not a class method"), tr("Write @classmethod above it.")
        )
    return classes[class_name]
