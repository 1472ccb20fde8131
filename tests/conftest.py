import os
import shutil

import pytest

CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(autouse=True, scope="session")
def _home_of_the_session(tmp_path_factory):
    """What baitap keeps in the user's data folder stays out of the real one."""
    os.environ["BAITAP_HOME"] = str(tmp_path_factory.mktemp("home"))
    os.environ["LANGUAGE"] = "en"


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
