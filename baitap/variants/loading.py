"""Load a course's generators by path, and blame their faults on their own lines."""

import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import blake2b
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

from pydantic import ValidationError

from baitap.course.question import Question
from baitap.errors import BaitapError, Problem, nearest
from baitap.text.files import line_of, read_text
from baitap.variants.generator import Generator, Redraw

_PACKAGE_PREFIX = "_baitap_generators_"
_USUAL_SLIPS = {
    "'Rng' object has no": "Rng has integer, decimal, pick, sample, shuffled, chance and numpy.",
    "No module named": "Install it with pip, in the environment where baitap is installed.",
    "for ^": "Write a power as x ** 2.",
    "'tuple'": "Mend this line. Python writes 1.96 with a point.",
    "invalid character": "Type it again, with straight quotes and a plain minus sign.",
    "unicode error": "Save the file as UTF-8.",
    "tabs and spaces": "Indent with spaces alone.",
}


class BrokenContract(Exception):
    """A generator's method ran, but did not do what it must."""

    def __init__(self, method: Callable[..., object], cause: str, fix: str) -> None:
        super().__init__(cause)
        self.code, self.fix = method.__code__, fix


def generator_of(question: Question) -> type[Generator]:
    with blamed_on_generator(question):
        try:
            return _load(question.root / "generators", question.metadata.generator or "")
        except _NotFound as error:
            line = line_of(read_text(question.path), ["generator"])
            raise BaitapError(Problem(error.args[0], question.path, line, error.args[1])) from None


def template_of(question: Question, code: str) -> str:
    """The body of one language as an ordinary template, line for line."""
    return question.translations[code].body


def forget_generators() -> None:
    """Make the next use read the files again."""
    _load.cache_clear()
    invalidate_caches()
    for name in [name for name in sys.modules if name.startswith(_PACKAGE_PREFIX)]:
        del sys.modules[name]


@contextmanager
def blamed_on_generator(question: Question) -> Iterator[None]:
    """Turn any exception into a problem at the innermost line of the course's own code."""
    try:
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
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if Path(frame.filename).is_relative_to(question.root / "generators"):
            return Problem(f"{question.id}: {cause}", Path(frame.filename), frame.lineno, fix)
    return question.problem(f"{question.id}: {cause}", fix)


def _describe(error: BaseException) -> tuple[str, str]:
    if isinstance(error, Redraw):
        return "require() was called outside draw", "Move the condition into draw."
    if isinstance(error, ValidationError):
        findings = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        return f"invalid inputs ({'; '.join(findings)})", "Make the values fit the fields."
    return f"the generator raised {type(error).__name__}: {error}", _advice(error)


def _advice(error: BaseException) -> str:
    if isinstance(error, ArithmeticError | ValueError | IndexError):
        return "Mend this line, or rule such inputs out with require() in draw."
    slips = (fix for words, fix in _USUAL_SLIPS.items() if words in str(error))
    return next(slips, "Mend the Python on this line.")


class _NotFound(Exception):
    """Holds a cause and a fix."""


@cache
def _load(folder: Path, reference: str) -> type[Generator]:
    module_name, _, class_name = reference.rpartition(".")
    if not module_name:
        raise _NotFound(f"'{reference}' names no class", "Write generator: module.ClassName.")
    if not folder.joinpath(*module_name.split(".")).with_suffix(".py").is_file():
        modules = [path.stem for path in folder.glob("[!_]*.py")]
        advice = nearest(module_name, modules) if modules else "Create it."
        raise _NotFound(f"there is no generators/{module_name}.py", advice)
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
        advice = nearest(class_name, classes) if classes else "Derive it from baitap.Generator."
        raise _NotFound(f"generators/{module_name}.py has no generator '{class_name}'", advice)
    if missing := sorted(classes[class_name].__abstractmethods__):
        raise _NotFound(f"the generator '{class_name}' lacks {' and '.join(missing)}", "Add it.")
    if inspect.isfunction(draw := inspect.getattr_static(classes[class_name], "draw")):
        raise BrokenContract(draw, "draw is not a class method", "Write @classmethod above it.")
    return classes[class_name]
