"""Name things in a message without flooding it."""

from collections.abc import Sequence

from baitap.messages import tr

_MOST_NAMES = 12


def some(names: Sequence[str]) -> str:
    first, more = ", ".join(names[:_MOST_NAMES]), len(names) - _MOST_NAMES
    return tr("{names} and {count} more", names=first, count=more) if more > 0 else first
