"""Keep a build's fragments on disk until their format is written, so that memory stays flat."""

import os
import pickle
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple


class Ticket(NamedTuple):
    file: str
    offset: int


def put_away(fragment: object, folder: Path) -> Ticket:
    """Each process has a file of its own in the folder."""
    with (folder / str(os.getpid())).open("ab") as file:
        ticket = Ticket(file.name, file.tell())
        pickle.dump(fragment, file, pickle.HIGHEST_PROTOCOL)
    return ticket


class Spooled(Sequence[Any]):
    def __init__(self, tickets: Sequence[Ticket]) -> None:
        self._tickets = tickets

    def __len__(self) -> int:
        return len(self._tickets)

    def __iter__(self) -> Iterator[Any]:
        return map(_fetch, self._tickets)

    def __getitem__(self, index: int | slice) -> Any:
        if isinstance(index, slice):
            return Spooled(self._tickets[index])
        return _fetch(self._tickets[index])


def _fetch(ticket: Ticket) -> Any:
    with Path(ticket.file).open("rb") as file:
        file.seek(ticket.offset)
        return pickle.load(file)
