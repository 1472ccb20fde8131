"""What is wrong with a formula. The code that knows the formula's line turns it into a Problem."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from baitap.errors import BaitapError, Problem


class FormulaFault(Exception):
    def __init__(self, cause: str, fix: str) -> None:
        super().__init__(cause, fix)
        self.cause, self.fix = cause, fix


@contextmanager
def placed(path: Path, line: int) -> Iterator[None]:
    try:
        yield
    except FormulaFault as fault:
        raise BaitapError(Problem(fault.cause, path, line, fault.fix)) from None
