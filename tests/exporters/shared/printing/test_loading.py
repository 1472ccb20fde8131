import os
from types import SimpleNamespace

from baitap.exporters.shared.printing import loading


def test_windows_looks_for_pango_in_the_named_folder_and_then_restores_the_path(monkeypatch):
    seen = []
    monkeypatch.setattr(loading, "sys", SimpleNamespace(platform="win32", modules={}))
    monkeypatch.setattr(loading, "import_module", lambda _: seen.append(os.environ["PATH"]))
    monkeypatch.setenv("PATH", "programs")
    monkeypatch.setenv("WEASYPRINT_DLL_DIRECTORIES", "pango")
    loading.require_pango()
    assert seen == [f"pango{os.pathsep}programs"]
    assert os.environ["PATH"] == "programs"
