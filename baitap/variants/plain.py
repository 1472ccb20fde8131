"""Inputs and values as plain JSON."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from pydantic import BaseModel

from baitap.text.numbers import exact, plain_number


def plain(value: Any) -> Any:
    """Raises ValueError for NaN and infinity, and OverflowError beyond a double's range."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if isinstance(value, list | tuple):
        return [plain(element) for element in value]
    if hasattr(value, "tolist"):
        return plain(value.tolist())
    if hasattr(value, "__float__"):
        return plain_number(exact(value))
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Mapping | BaseModel):
        return {str(name): plain(element) for name, element in dict(value).items()}
    if isinstance(value, set | frozenset):
        return plain(sorted(value))
    if isinstance(value, Iterable):
        return plain(list(value))
    raise ValueError(f"a {type(value).__name__} is not a number, text or list")
