import os
import shutil
import tempfile

import pytest

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


# Set before baitap is imported, which translates its help: the tests read English, and stay out
# of the user's own data folder.
_HOME = tempfile.TemporaryDirectory(prefix="baitap-tests-")
os.environ |= {"BAITAP_HOME": _HOME.name, "LANGUAGE": "en"}


@pytest.fixture(autouse=True)
def _home_of_the_test(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("BAITAP_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def browser():
    """Playwright's handle on an installed Chromium."""
    names = (os.environ.get("BAITAP_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("no Chromium on PATH; install it, or name it in BAITAP_CHROMIUM")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)
        yield chromium
        chromium.close()
