import threading
from http.client import HTTPConnection

import pytest

from baitap.errors import BaitapError
from baitap.web.server import MAX_POST_BYTES, LocalServer, Reply


def refuse(_):
    raise BaitapError("no such page of the scan")


@pytest.fixture(scope="module")
def server():
    routes = {
        "GET /": lambda visit: Reply(f"hello {visit.query.get('name')}"),
        "POST /echo": lambda visit: Reply(repr(visit.form)),
        "GET /fault": refuse,
    }
    with LocalServer(routes) as running:
        threading.Thread(target=running.serve_forever, args=[0.02]).start()
        yield running
        running.shutdown()


def ask(server, method, path, body=None, **headers):
    connection = HTTPConnection("127.0.0.1", server.server_port)
    connection.request(method, path, body, {k.replace("_", "-"): v for k, v in headers.items()})
    response = connection.getresponse()
    answer = response.status, response.read().decode()
    connection.close()
    return answer


def test_it_serves_its_pages_and_nothing_else(server):
    assert server.server_address[0] == "127.0.0.1"
    assert ask(server, "GET", "/?name=%C4%90") == (200, "hello Đ")
    assert ask(server, "GET", "/base.css")[0] == 200
    assert ask(server, "GET", "/server.py")[0] == 404
    assert ask(server, "GET", "/fault") == (400, "no such page of the scan")


def test_it_answers_only_to_loopback_names(server):
    assert ask(server, "GET", "/", Host="localhost")[0] == 200
    assert ask(server, "GET", "/", Host="other.invalid")[0] == 403


def test_only_its_own_pages_may_post(server):
    own = server.address.rstrip("/")
    assert ask(server, "POST", "/echo", "a=1&b=", Origin=own) == (200, "{'a': '1', 'b': ''}")
    assert ask(server, "POST", "/echo", Origin="http://other.invalid")[0] == 403
    assert ask(server, "POST", "/echo")[0] == 403
    too_long = str(MAX_POST_BYTES + 1)
    assert ask(server, "POST", "/echo", Origin=own, Content_Length=too_long)[0] == 413
