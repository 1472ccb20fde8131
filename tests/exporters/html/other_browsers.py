"""The quiz in Debian's Firefox and WebKitGTK, from a file and over HTTP: `nox -s browsers`.

Playwright drives only its own builds of these. Firefox speaks Marionette and WebKit WebDriver,
whose clients are alike but for how a page is opened. WebKit needs a display, such as xvfb-run's.
"""

import shutil
import socket
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from marionette_driver import Wait
from marionette_driver.marionette import Marionette
from selenium import webdriver

from tests.exporters.html.kinds_course import BODIES
from tests.exporters.html.quiz_course import build_site, question

OFFLINE_FIREFOX = {
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
}
ENTER = "\ue007"
FRACTION = """const [top, bottom] = document.querySelector("mfrac").children;
return [top.getBoundingClientRect().bottom, bottom.getBoundingClientRect().top]"""
LOADED_FONTS = """return [...document.fonts].filter((font) => font.status === "loaded")
  .map((font) => font.family).join()"""


class Visitor:
    def __init__(self, driver, navigate):
        self.driver, self.navigate = driver, navigate

    def open(self, url):
        self.navigate("about:blank")
        self.navigate(url)
        self.find("main:not([aria-busy]) h1")

    def find(self, selector, position=0):
        def found(_):
            return self.driver.find_elements("css selector", selector)[position:]

        return Wait(None, timeout=30).until(found, message=selector)[0]

    def wait_until(self, script):
        Wait(None, timeout=30).until(lambda _: self.driver.execute_script(script), message=script)


def firefox(folder):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    settings = {"prefs": OFFLINE_FIREFOX, "workspace": str(folder), "gecko_log": str(folder)}
    driver = Marionette(bin=shutil.which("firefox-esr"), port=port, headless=True, **settings)
    driver.start_session()
    yield Visitor(driver, driver.navigate)
    driver.cleanup()


def webkit(_):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"))
    with webdriver.WebKitGTK(options=options, service=service) as driver:
        yield Visitor(driver, driver.get)


@pytest.fixture(scope="module", params=[firefox, webkit])
def visitor(request, tmp_path_factory):
    yield from request.param(tmp_path_factory.mktemp("profile"))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    derivative = question("", "Derivative", BODIES["derivative"], ["en", "vi"])
    return build_site(tmp_path_factory.mktemp("quiz"), "--variants=2", changes={"q.md": derivative})


@pytest.fixture(scope="module")
def roots(folder):
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield {"file": folder.as_uri(), "http": f"http://127.0.0.1:{server.server_port}"}
        server.shutdown()


@pytest.fixture(params=["file", "http"])
def page(request, roots):
    return f"{roots[request.param]}/vi/index.html"


def test_an_exercise_is_marked_and_kept(visitor, page):
    visitor.open(f"{page}#/q/trip/0")
    for position, entry in enumerate(["48,2", "4820", "73"]):
        visitor.find(".entry input", position).send_keys(entry + ENTER)
    visitor.open(f"{page}#/q/trip/0")
    statuses = [visitor.find(".field", n).get_attribute("data-status") for n in range(3)]
    assert statuses == ["wrong", "carried", "right"]
    visitor.open(page)
    assert visitor.find("a[href$='/trip']:not(.resume)").get_attribute("data-state") == "wrong"


def test_formulas_are_typeset_in_our_font_and_fit_the_page(visitor, page):
    visitor.open(f"{page}#/q/wide")
    visitor.wait_until(f"{LOADED_FONTS}.includes('Baitap Math')")
    above, below = visitor.driver.execute_script(FRACTION)
    assert above <= below
    visitor.wait_until(
        "const html = document.documentElement; return html.scrollWidth <= html.clientWidth"
    )


def test_a_typed_formula_is_echoed_and_marked(visitor, page):
    visitor.open(f"{page}#/q/q")
    visitor.find(".entry input").send_keys("6x^2/2 + sin^2 x + cos^2 x" + ENTER)
    assert visitor.find(".field").get_attribute("data-status") == "right"
    above, below = visitor.driver.execute_script(FRACTION)
    assert above <= below
