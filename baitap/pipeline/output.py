"""Replace the files of earlier builds as a whole, and touch no others."""

import json
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path, PurePosixPath
from typing import Self

from pydantic import TypeAdapter, ValidationError

from baitap.errors import BaitapError

_MANIFEST = ".baitap-manifest.json"  # the digest of each file that builds wrote, by path
_STAGING_PREFIX = ".baitap-staging-"


class Output:
    """Formats are written under `staging`, then moved into place by `commit`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __enter__(self) -> Self:
        self.folder.mkdir(parents=True, exist_ok=True)
        for abandoned in self.folder.glob(f"{_STAGING_PREFIX}*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        self.staging = Path(tempfile.mkdtemp(prefix=_STAGING_PREFIX, dir=self.folder))
        return self

    def __exit__(self, *_: object) -> None:
        shutil.rmtree(self.staging, ignore_errors=True)

    def commit(self, formats: Iterable[str]) -> list[str]:
        """Swap in all of these formats or none. Returns the stale files that were removed."""
        formats = set(formats)
        before = self._read_manifest()
        new = {
            path.relative_to(self.staging).as_posix(): _digest(path)
            for name in sorted(formats)
            for path in sorted((self.staging / name).rglob("*"))
            if path.is_file()
        }
        self._refuse_foreign_files(new, before)
        kept = {name: digest for name, digest in before.items() if _format(name) not in formats}
        # A stale file that someone has edited since is no longer ours to delete.
        stale = [n for n in before if n not in new and n not in kept and self._holds(n, before[n])]
        (self.staging / _MANIFEST).write_text(json.dumps(kept | new, indent=0), encoding="utf-8")
        self._swap([_MANIFEST, *new], stale)
        for name in stale:
            for parent in PurePosixPath(name).parents[:-1]:
                with suppress(OSError):
                    (self.folder / parent).rmdir()
        return stale

    def _swap(self, fresh: list[str], stale: list[str]) -> None:
        moves = [
            (self.folder / name, self.staging / f"replaced-{number}")
            for number, name in enumerate([*fresh, *stale])
            if (self.folder / name).exists()
        ]
        moves += [(self.staging / name, self.folder / name) for name in fresh]
        started: list[tuple[Path, Path]] = []
        try:
            for source, destination in moves:
                destination.parent.mkdir(parents=True, exist_ok=True)
                started.append((source, destination))
                source.replace(destination)
        except BaseException:
            for source, destination in reversed(started):
                if not source.exists():
                    destination.replace(source)
            raise

    def _refuse_foreign_files(self, new: Mapping[str, str], ours: Mapping[str, str]) -> None:
        for name, digest in new.items():
            path = self.folder / name
            if path.is_dir() or (path.exists() and name not in ours and _digest(path) != digest):
                advice = "Move it away, or choose another folder with --out."
                raise BaitapError(f"{path} is in the way, and baitap did not write it. {advice}")

    def _holds(self, name: str, digest: str) -> bool:
        path = self.folder / name
        inside = path.resolve().is_relative_to((self.folder / _format(name)).resolve())
        return inside and path.is_file() and _digest(path) == digest

    def _read_manifest(self) -> dict[str, str]:
        path = self.folder / _MANIFEST
        try:
            return TypeAdapter(dict[str, str]).validate_json(path.read_bytes())
        except (FileNotFoundError, ValidationError):
            return {}


def _format(name: str) -> str:
    return name.partition("/")[0]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[:32]
