"""The .apkg file.

Anki updates a note, and keeps its reviews, only while its guid and its notetype stay the same.
So the notetype's ids, fields and template, and the recipe of the guid, must never change.
"""

import itertools
import json
import os
import re
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import Any

from baitap.errors import BaitapError
from baitap.messages import tr
from baitap.pipeline.exporting import Target, write_zip

from .card_html import as_text
from .cards import Card, slug

_NOTETYPE_ID = 1_798_761_600_001
_FIELDS = ("Key", "Title", "Front", "Back", "Spare 1", "Spare 2")


def write(fragments: Sequence[list[Card]], target: Target, folder: Path) -> Sequence[str]:
    import genanki

    cards, code = list(itertools.chain.from_iterable(fragments)), target.language.code
    notetype, root = _notetype(), f"{_deck_name(target.title)} ({code})"
    decks = {root: genanki.Deck(_deck_id(root), root, escape(target.credit))}
    width = max(2, len(str(max(card.chapter for card in cards))))
    for position, card in enumerate(cards, 1):
        name = f"{root}::{card.chapter:0{width}} {_deck_name(target.chapter_title(card.chapter))}"
        if name not in decks:
            decks[name] = genanki.Deck(_deck_id(name), name)
        identity = (target.course.id, card.question_id, card.part_id, code)
        key = f"{slug(target.course.id)}/{code}/{card.chapter:04}/{card.question_id}/{card.part_id}"
        fields = [key, as_text(card.title), card.front, card.back, "", ""]
        guid = sha256("\0".join(identity).encode()).hexdigest()[:20]
        decks[name].add_note(genanki.Note(notetype, fields, None, card.tags, guid, position))
    pictures = sorted({p for card in cards for p in card.pictures}, key=lambda p: p.name)
    files = {
        "collection.anki2": _database(genanki.Package(list(decks.values()))),
        "media": json.dumps(dict(enumerate(picture.name for picture in pictures))).encode(),
        **{str(number): picture.data for number, picture in enumerate(pictures)},
    }
    write_zip(folder / f"{slug(target.course.id) or 'deck'}-{code}.apkg", files)
    lacking = dict.fromkeys(card.question_id for card in cards if card.lacks_file)
    return [
        tr(
            "'{question}' attaches a file that a card cannot hold. Share the quiz too.",
            question=name,
        )
        for name in lacking
    ]


def _notetype() -> Any:
    import genanki

    def asset(name: str) -> str:
        return Path(__file__).with_name(name).read_text(encoding="utf-8")

    def side(back: str) -> str:
        # The back repeats the question: {{FrontSide}} would run the front's draw again.
        front = '<p class="title">{{Title}}</p><div class="front">{{Front}}</div>'
        card = f'<div id="baitap" data-key="{{{{Key}}}}">{front}{back}</div>'
        return f"{card}\n<script>\n{asset('card.js')}</script>"

    template = {
        "name": "Question",
        "id": _NOTETYPE_ID + 100,
        "qfmt": side(""),
        "afmt": side('<hr id="answer"><div class="back">{{Back}}</div>'),
    }
    fields = [{"name": name, "id": _NOTETYPE_ID + n} for n, name in enumerate(_FIELDS, 1)]
    return genanki.Model(_NOTETYPE_ID, "baitap", fields, [template], asset("card.css"))


def _database(package: Any) -> bytes:
    """genanki's own writer stores zip times, does not compress, and leaves a file behind."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH") or str(int(time.time()))
    if not epoch.isdecimal():
        raise BaitapError(tr("SOURCE_DATE_EPOCH must be a whole number of seconds."))
    timestamp = max(int(epoch), 1)  # a note id of 0 breaks Anki's Check Database
    with closing(sqlite3.connect(":memory:")) as connection:
        package.write_to_db(connection.cursor(), timestamp, itertools.count(timestamp * 1000))
        connection.commit()
        return connection.serialize()


def _deck_name(title: str) -> str:
    return re.sub(":{2,}", ":", title).strip(": ")


def _deck_id(name: str) -> int:
    return 2**31 + int.from_bytes(sha256(name.encode()).digest()[:5])
