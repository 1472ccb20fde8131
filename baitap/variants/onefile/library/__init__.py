"""The functions that a formula may call. Importing a module enters its functions in the table."""

from baitap.variants.onefile.library import (  # noqa: F401
    calculus,
    distributions,
    draws,
    elementary,
    inference,
    lists,
    matrices,
    plots,
    solving,
    summaries,
)
from baitap.variants.onefile.library.table import FUNCTIONS

ONE_ARGUMENT = frozenset(name for name, function in FUNCTIONS.items() if function.takes(1))

__all__ = ["FUNCTIONS", "ONE_ARGUMENT"]
