"""Serve the preview on loopback, and tell open pages when a file changes."""

import threading
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from watchfiles import DefaultFilter, watch

from baitap.errors import BaitapError
from baitap.variants.loading import forget_generators
from baitap.web.preview import page

_HERE = Path(__file__).parent
_ASSETS = {
    "/preview.css": (_HERE / "preview.css", "text/css"),
    "/preview.js": (_HERE / "preview.js", "text/javascript"),
    "/math.ttf": (_HERE.parent / "fonts" / "STIXTwoMath-Regular.ttf", "font/ttf"),
}
_POLICY = "default-src 'self'; img-src data:; style-src 'self' 'unsafe-inline'"
_LONGEST_WAIT_SECONDS = 20


class PreviewServer(ThreadingHTTPServer):
    def __init__(self, root: Path, port: int) -> None:
        self.root = root
        self.revision = 0
        self.changed = threading.Condition()  # also keeps two pages from rendering at once
        self._closing = threading.Event()
        self._watcher = threading.Thread(target=self._watch)
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            advice = "Choose another with --port."
            raise BaitapError(f"cannot listen on port {port}: {error.strerror}. {advice}") from None
        self._watcher.start()

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"

    def server_close(self) -> None:
        self._closing.set()
        if self._watcher.is_alive():
            self._watcher.join()
        super().server_close()

    def _watch(self) -> None:
        output = DefaultFilter(ignore_paths=[self.root / "build", self.root / "exams"])
        for _ in watch(self.root, watch_filter=output, step=25, stop_event=self._closing):
            with self.changed:
                forget_generators()
                self.revision += 1
                self.changed.notify_all()


class _Handler(BaseHTTPRequestHandler):
    server: PreviewServer

    def do_GET(self) -> None:
        address, server = urlsplit(self.path), self.server
        query = dict(parse_qsl(address.query))
        # A foreign site could otherwise read the keys by pointing its own name at loopback.
        if self.headers.get("Host", "").partition(":")[0] not in {"127.0.0.1", "localhost"}:
            self.send_error(HTTPStatus.FORBIDDEN)
        elif address.path in _ASSETS:
            path, media_type = _ASSETS[address.path]
            self._send(path.read_bytes(), media_type, "max-age=3600")
        elif address.path == "/revision":
            with server.changed:
                shown = query.get("shown")
                server.changed.wait_for(
                    lambda: str(server.revision) != shown, _LONGEST_WAIT_SECONDS
                )
            self._send(str(server.revision).encode(), "text/plain")
        elif address.path == "/":
            with server.changed:
                html = page(server.root, query.get("id"), query.get("variant", ""), server.revision)
            self._send(html.encode(), "text/html; charset=utf-8")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not worth a line in the lecturer's terminal."""

    def _send(self, body: bytes, media_type: str, caching: str = "no-store") -> None:
        with suppress(ConnectionError):  # a page that moved on drops its waiting request
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", media_type)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("Cache-Control", caching)
            self.send_header("Content-Security-Policy", _POLICY)
            self.end_headers()
            self.wfile.write(body)
