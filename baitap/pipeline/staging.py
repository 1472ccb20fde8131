"""Write in a hidden folder, then put all of its files in place or none, even if killed."""

import errno
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from hashlib import file_digest
from pathlib import Path, PurePosixPath
from typing import Self

from filelock import FileLock, Timeout
from pydantic import TypeAdapter, ValidationError

from baitap.errors import BaitapError, Problem
from baitap.home import user_folder
from baitap.messages import tr
from baitap.pipeline.private import FolderList, keep_out_of_git

_LOCK = ".baitap-lock"
_HIDDEN = ".baitap-staging"
_HIDDEN_OF_OLDER_RELEASES = (".baitap-staging-*", ".unfinished-*")
_PARTIAL = ".baitap-partial"  # the suffix of a file on its way from another disk

_Journal = dict[str, str | None]  # the digest that each name is to have; None to remove it


class Staging:
    """Holds `folder` against other runs, and first undoes what a killed run left half done.

    Write under `path`, then `publish`. `on_wait` is called if another run has the folder.
    """

    def __init__(self, folder: Path, on_wait: Callable[[], object] = lambda: None) -> None:
        self.folder = folder
        self._on_wait = on_wait
        self._hidden = folder / _HIDDEN
        self._journal = self._hidden / "journal.json"
        self.path = self._hidden / "new"
        self.scratch = self._hidden / "scratch"  # for files that are never published

    def __enter__(self) -> Self:
        for folder in _unfinished().folders():
            _clear_abandoned(folder)
        with ExitStack() as stack:
            stack.callback(_remove_empty, _make_folder(self.folder))
            try:
                stack.enter_context(_locked(self.folder, wait=False))
            except Timeout:
                self._on_wait()
                stack.enter_context(_locked(self.folder, wait=True))
            self._clear()
            _unfinished().add(self.folder)
            stack.callback(self._clear)
            keep_out_of_git(self._hidden)  # not mkdtemp: on Windows its private ACL would spread
            for made in (self.path, self.scratch, self._hidden / "old"):
                made.mkdir(exist_ok=True)
            self._leave = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._leave.close()

    def files(self) -> dict[str, str]:
        """The digest of each file that has been written, by its path."""
        paths = sorted(path for path in self.path.rglob("*") if path.is_file())
        return {path.relative_to(self.path).as_posix(): _digest(path) for path in paths}

    def publish(self, files: Mapping[str, str] | None = None, stale: Iterable[str] = ()) -> None:
        """Put these staged files in place (by default all), and remove the stale ones."""
        wanted: _Journal = {**(self.files() if files is None else files), **dict.fromkeys(stale)}
        journal = {name: new for name, new in wanted.items() if digest(self.folder / name) != new}
        draft = self._journal.with_suffix(".tmp")
        draft.write_bytes(TypeAdapter(_Journal).dump_json(journal))
        draft.replace(self._journal)
        for number, (name, new) in enumerate(journal.items()):
            if (self.folder / name).exists():
                self._set_aside(self.folder / name, number)
            if new:
                _move(self.path / name, self.folder / name)
        self._journal.unlink()
        self._prune(name for name, new in journal.items() if not new)

    def _set_aside(self, path: Path, number: int) -> None:
        try:
            _move(path, self._backup(number))
        except PermissionError:
            fix = tr("Close it if another program has it open, and run the command again.")
            raise BaitapError(Problem(tr("this file cannot be replaced"), path, fix=fix)) from None

    def _clear(self) -> None:
        if self._journal.exists():
            with suppress(ValidationError):  # a power cut may have left it empty
                self._undo(TypeAdapter(_Journal).validate_json(self._journal.read_bytes()))
            self._journal.unlink()
        for pattern in (_HIDDEN, *_HIDDEN_OF_OLDER_RELEASES):
            for hidden in self.folder.glob(pattern):
                shutil.rmtree(hidden, ignore_errors=True)
        _unfinished().remove(self.folder)

    def _undo(self, journal: _Journal) -> None:
        """This can itself be killed and run again. A file that was edited since stays."""
        for number, (name, new) in enumerate(journal.items()):
            path, backup = self.folder / name, self._backup(number)
            _partial(path).unlink(missing_ok=True)
            if new and digest(path) == new:
                path.unlink()
            if backup.exists() and not path.exists():
                _move(backup, path)
        self._prune(journal)

    def _backup(self, number: int) -> Path:
        return self._hidden / "old" / str(number)

    def _prune(self, names: Iterable[str]) -> None:
        parents = {parent for name in names for parent in PurePosixPath(name).parents[:-1]}
        _remove_empty(self.folder / parent for parent in sorted(parents, reverse=True))


def _clear_abandoned(folder: Path) -> None:
    """Undo and remove what a killed run left in this folder, unless a run is at work there."""
    with suppress(OSError):
        if (folder / _HIDDEN).is_dir():
            with _locked(folder, wait=False):
                Staging(folder)._clear()
            _remove_empty([folder])
        elif folder.parent.is_dir() and not folder.exists():
            _unfinished().remove(folder)


def digest(path: Path) -> str | None:
    """None if there is no such file."""
    return _digest(path) if path.is_file() else None


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:32]


@contextmanager
def _locked(folder: Path, *, wait: bool) -> Iterator[None]:
    """Leaves no lock file behind, so a run that waited may find that it locked a deleted one."""
    path = folder / _LOCK
    if os.name == "nt":  # there an open file cannot be deleted, and filelock tidies up
        with FileLock(path, blocking=wait):
            yield
        return
    while True:
        folder.mkdir(parents=True, exist_ok=True)
        with path.open("ab") as witness, FileLock(path, blocking=wait):
            if path.exists() and os.path.samestat(os.fstat(witness.fileno()), path.stat()):
                try:
                    yield
                finally:
                    path.unlink(missing_ok=True)
                return


def _unfinished() -> FolderList:
    return FolderList(user_folder() / "unfinished")


def _make_folder(folder: Path) -> list[Path]:
    """Returns the folders that had to be made, the innermost first."""
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    for path in missing:
        if path.is_symlink():
            cause = tr("this link leads to {target}, which is not there", target=path.readlink())
            raise BaitapError(Problem(cause, path, fix=tr("Connect that disk, or give --out.")))
    folder.mkdir(parents=True, exist_ok=True)
    return missing


def _remove_empty(folders: Iterable[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            if not folder.is_symlink():
                folder.rmdir()


def _move(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    try:
        source.replace(destination)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.copy2(source, _partial(destination))
        _partial(destination).replace(destination)
        source.unlink()


def _partial(path: Path) -> Path:
    return path.with_name(f".{path.name}{_PARTIAL}")
