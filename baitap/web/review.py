"""The local page on which a lecturer settles what the machine could not read."""

from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from baitap.errors import BaitapError
from baitap.exam.sheet import bubbled_form
from baitap.marking.sheets.evidence import SeenBubble
from baitap.marking.sheets.notation import IDENTITY, is_incomplete, is_marked
from baitap.marking.sheets.reading import PageReading
from baitap.marking.sheets.review import Review
from baitap.messages import tr
from baitap.web.pages import page
from baitap.web.server import LocalServer, Reply, Routes, Visit

_MOST_LISTED = 200


def review_server(review: Review, port: int = 0) -> LocalServer:
    """It stops when the lecturer presses Finish."""
    server: LocalServer = LocalServer(_ReviewPages(review, lambda: server.stop()).routes, port)
    return server


class _ReviewPages:
    def __init__(self, review: Review, stop: Callable[[], None]) -> None:
        self._review, self._stop = review, stop
        self._history: list[
            tuple[str, str, str | None]
        ] = []  # a page, a field, its decision before

    @property
    def routes(self) -> Routes:
        return {
            "GET /": self._doubt,
            "GET /sheet": self._sheet,
            "GET /picture": self._picture,
            "POST /decide": self._decide,
            "POST /undo": self._undo,
            "POST /discard": self._discard,
            "POST /finish": self._finish,
        }

    def _doubt(self, visit: Visit, error: str = "") -> Reply:
        """The field that is asked for, or the doubt at a position in the queue."""
        review, query = self._review, visit.query
        doubts = review.doubts()
        places = [(entry.page.id, entry.doubt.field) for entry in doubts]
        position = int(query["at"][:9]) if query.get("at", "").isdecimal() else 0
        position = position if position < len(places) else 0
        place = (query["id"], query.get("field", "")) if "id" in query else None
        if place is None and not places:
            return self._page("review-done.html")
        page_id, name = place = place or places[position]
        position = places.index(place) if place in places else -1
        reading = review.page(page_id)
        if reading.refused or name not in (*reading.fields, *IDENTITY):
            return Reply.redirect("/sheet?" + urlencode({"id": page_id}))
        evidence = review.store.evidence(page_id)
        return self._page(
            "review-doubt.html",
            doubts=doubts[: max(_MOST_LISTED, position + 1)],
            count=len(doubts),
            position=position,
            reading=reading,
            name=name,
            evidence=evidence,
            crop=_crop(evidence.of(name), name, evidence.width, evidence.height),
            offers=review.offers(reading, name),
            can_keep=not is_incomplete(name, reading.fields.get(name, "")),
            error=error,
        )

    def _sheet(self, visit: Visit) -> Reply:
        review, store = self._review, self._review.store
        if not review.readings:
            return Reply.redirect("/")
        reading = review.page(visit.query.get("id") or next(iter(review.readings)))
        return self._page(
            "review-sheet.html",
            reading=reading,
            ids=list(review.readings),
            counted={page.id: page for page in review.pages()},
            doubts=[entry.doubt for entry in review.doubts() if entry.page.id == reading.id],
            evidence=None if reading.refused else store.evidence(reading.id),
            has_picture=store.image(reading.id).exists(),
        )

    def _picture(self, visit: Visit) -> Reply:
        reading = self._review.page(visit.query.get("id", ""))
        return Reply(self._review.store.image(reading.id).read_bytes(), "image/jpeg")

    def _decide(self, visit: Visit) -> Reply:
        page_id, name, position = (visit.form.get(key, "") for key in ("id", "field", "at"))
        before = self._review.store.decisions().get(page_id)
        try:
            self._review.settle(page_id, name, visit.form.get("value", ""))
        except BaitapError as error:
            return self._doubt(Visit({"id": page_id, "field": name}), str(error))
        self._history.append((page_id, name, before.fields.get(name) if before else None))
        if position.isdecimal():
            return Reply.redirect("/?" + urlencode({"at": position}))
        return Reply.redirect("/sheet?" + urlencode({"id": page_id}))

    def _undo(self, _: Visit) -> Reply:
        if not self._history:
            return Reply.redirect("/")
        page_id, name, before = self._history.pop()
        self._review.settle(page_id, name, before)
        return Reply.redirect("/?" + urlencode({"id": page_id, "field": name}))

    def _discard(self, visit: Visit) -> Reply:
        reading = self._review.page(visit.form.get("id", ""))
        self._review.store.decide(reading, {}, ignored=visit.form.get("discard") == "yes")
        return Reply.redirect("/sheet?" + urlencode({"id": reading.id}))

    def _finish(self, _: Visit) -> Reply:
        self._stop()
        return Reply(
            tr("All decisions are saved. You can close this tab."), "text/plain; charset=utf-8"
        )

    def _page(self, template: str, **values: object) -> Reply:
        can_undo = bool(self._history)
        return page(template, review=self._review, can_undo=can_undo, counts=_counts, **values)


def _counts(reading: PageReading, bubble: SeenBubble) -> bool:
    """Whether the bubble is part of the answer, after the lecturer's decisions."""
    text = reading.fields[bubble.field]
    if bubble.field in IDENTITY and not {"_", "*"} & set(text):
        text = bubbled_form(text)
    is_one_of_several = bubble.marked and is_marked(bubble.field, text, bubble.line, "*")
    return is_one_of_several or is_marked(bubble.field, text, bubble.line, bubble.symbol)


def _crop(bubbles: Sequence[SeenBubble], name: str, width: int, height: int) -> tuple[int, ...]:
    """The left, top, width and height of what shows the field. An id is shown with the name."""
    if name == "student" or not bubbles:
        bottom = max((bubble.y + 3 * bubble.radius for bubble in bubbles), default=height // 3)
        return 0, 0, width, bottom
    radius = bubbles[0].radius
    xs, ys = [bubble.x for bubble in bubbles], [bubble.y for bubble in bubbles]
    left, top = min(xs) - 6 * radius, min(ys) - (4 if name.startswith("choices") else 7) * radius
    return left, top, max(xs) + 3 * radius - left, max(ys) + 4 * radius - top
