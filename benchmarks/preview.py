"""How long a lecturer waits between saving a question and seeing it."""

import json
import re
import statistics
import subprocess
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from .measure import BAITAP

_SAVES = 5
_POLL_SECONDS = 0.15  # as in the page


def reload_seconds(course: Path, question_id: str) -> float:
    """The median time from the save to the new page's last byte, by the page's own requests."""
    path = next(course.glob(f"bank/*/{question_id}.md"))
    command = [BAITAP, "preview", "--course", str(course), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout is not None
            [address] = re.findall(r"http://\S+", server.stdout.readline())
            _get(f"{address}?id={question_id}")
            return statistics.median(_save(path, address) for _ in range(_SAVES))
        finally:
            server.terminate()


def _save(path: Path, address: str) -> float:
    time.sleep(0.3)  # so that two saves do not count as one
    shown, start = _revision(address), time.perf_counter()
    path.write_text(f"{path.read_text('utf-8').rstrip()} Again.\n", "utf-8")
    while _revision(address) == shown:
        time.sleep(_POLL_SECONDS)
    if "Again." not in _get(f"{address}?id={path.stem}"):
        raise SystemExit(f"the preview does not show the change to {path.name}")
    return time.perf_counter() - start


def _revision(address: str) -> str:
    return str(json.loads(_get(f"{address}news"))["revision"])


def _get(address: str) -> str:
    with build_opener(ProxyHandler({})).open(address) as response:
        return str(response.read().decode())
