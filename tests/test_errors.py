from types import SimpleNamespace

import pytest

from baitap import errors


@pytest.mark.parametrize(
    ("platform", "folder", "typed"),
    [
        ("win32", "Giải tích", 'cd "Giải tích"'),
        ("win32", r"C:\courses\one", r"cd C:\courses\one"),
        ("linux", "Giải tích", "cd 'Giải tích'"),
    ],
)
def test_a_command_is_quoted_for_the_users_terminal(monkeypatch, platform, folder, typed):
    monkeypatch.setattr(errors, "sys", SimpleNamespace(platform=platform))
    assert errors.shell_words("cd", folder) == typed
