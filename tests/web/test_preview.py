import threading
from http.client import HTTPConnection

import pytest

from baitap.web.preview import preview_routes
from baitap.web.server import LocalServer
from tests.samples import sum_question
from tests.support import show, write_course

LANGUAGES = ["vi", "en"]


@pytest.fixture
def server(tmp_path):
    root = write_course(tmp_path, sum_question(languages=LANGUAGES), LANGUAGES)
    with preview_routes(root) as routes, LocalServer(routes) as running:
        running.root = root
        threading.Thread(target=running.serve_forever, args=[0.02]).start()
        yield running
        running.shutdown()


def test_it_answers_only_to_loopback_names(server):
    assert server.server_address[0] == "127.0.0.1"
    statuses = []
    for host, path in [
        ("localhost", "/"),
        ("other.invalid", "/"),
        ("localhost", "/bank/course.toml"),
    ]:
        connection = HTTPConnection("127.0.0.1", server.server_port)
        connection.request("GET", path, headers={"Host": host})
        statuses.append(connection.getresponse().status)
        connection.close()
    assert statuses == [200, 403, 404]


def test_a_lecturer_edits_and_watches(server, browser):
    from playwright.sync_api import expect

    second = show("sum", "--course", server.root, "--variant=2")["inputs"]
    with browser.new_page() as page:
        page.goto(server.address)
        page.get_by_text("Next variant").click()
        expect(page.locator("article")).to_contain_text([f"{second['a']} plus {second['b']}?"] * 2)
        left, right = (column.bounding_box() for column in page.locator("article").all())
        assert left["y"] == right["y"]
        write_course(
            server.root, sum_question(answer="Number(a / 0)", languages=LANGUAGES), LANGUAGES
        )
        expect(page.get_by_role("alert")).to_contain_text("sums.py:17", timeout=20_000)
        write_course(
            server.root, sum_question(answer="Number(777)", languages=LANGUAGES), LANGUAGES
        )
        expect(page.locator(".right").first).to_contain_text("Sum: 777", timeout=20_000)
        expect(page.get_by_role("alert")).to_have_count(0)
