"""Replace the files of earlier builds as a whole, and touch no others."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, Self

from baitap.errors import BaitapError, Problem
from baitap.messages import tr
from baitap.pipeline.manifest import MANIFEST_FILE, Holdings, Manifest
from baitap.pipeline.staging import Staging, digest


class StaleFiles(NamedTuple):
    """Those of earlier builds that have no successor."""

    removed: list[str]
    edited: list[str]  # and so kept


class Output:
    """Write under `staging`, then `commit`. Other runs wait for the folder meanwhile."""

    def __init__(self, folder: Path, on_wait: Callable[[], object] = lambda: None) -> None:
        self.folder = folder
        self._staging = Staging(folder, on_wait)
        self.staging, self.scratch = self._staging.path, self._staging.scratch

    def __enter__(self) -> Self:
        self._staging.__enter__()
        self.earlier = Manifest.read(self.folder)
        return self

    def __exit__(self, *_: object) -> None:
        self._staging.__exit__()

    def commit(
        self, parts: Iterable[str], holdings: Mapping[str, Holdings] | None = None
    ) -> StaleFiles:
        """Replace all of these folders and files, such as html/vi, or none."""
        prefixes = tuple(f"{part}/" for part in parts)

        def is_replaced(name: str) -> bool:
            return f"{name}/".startswith(prefixes)

        before = self.earlier
        new = {name: value for name, value in self._staging.files().items() if is_replaced(name)}
        if obstacles := list(self._obstacles(new)):
            raise BaitapError(*obstacles)
        stale = StaleFiles([], [])
        for name in (name for name in before.files if is_replaced(name) and name not in new):
            is_edited = digest(self.folder / name) != before.files[name]
            (stale.edited if is_edited else stale.removed).append(name)
        files = {name: value for name, value in before.files.items() if not is_replaced(name)}
        held = {name: value for name, value in before.holdings.items() if not is_replaced(name)}
        after = Manifest(
            format_version=2,
            files=dict(sorted((files | new).items())),
            holdings=dict(sorted({**held, **(holdings or {})}.items())),
        )
        (self.staging / MANIFEST_FILE).write_text(after.model_dump_json(), encoding="utf-8")
        new[MANIFEST_FILE] = digest(self.staging / MANIFEST_FILE) or ""
        self._staging.publish(new, stale.removed)
        return stale

    def _obstacles(self, new: Mapping[str, str]) -> Iterator[Problem]:
        for name, fresh in new.items():
            path, written = self.folder / name, self.earlier.files.get(name)
            if not path.exists() or (path.is_file() and digest(path) in {fresh, written}):
                continue
            if written:
                cause = tr("this file was changed after baitap wrote it, so it is not replaced")
            else:
                cause = tr("this is in the way, and baitap did not write it")
            fix = tr("Move it away or delete it, or choose another folder with --out.")
            yield Problem(cause, path, fix=fix)
