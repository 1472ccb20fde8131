"""The key to all versions."""

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil

from .document import header, print_document, table
from .edition import Edition
from .graders import zipgrade_letters
from .keys import Key, VersionKey

_MOST_COLUMNS = 20
_VERSIONS_AT_ONCE = 100  # a table is laid out whole, in memory


def key_sheets(edition: Edition, keys: Sequence[VersionKey]) -> Iterator[bytes]:
    title = edition.say("exam_teacher.key")
    for start in range(0, len(keys), _VERSIONS_AT_ONCE):
        some = keys[start : start + _VERSIONS_AT_ONCE]
        body = header(edition, title) + choice_tables(edition, some) + _written(edition, some)
        if letters := zipgrade_letters(edition.exam):
            pairs = "; ".join(f"{code}\u00a0=\u00a0{letter}" for code, letter in letters.items())
            body += f'<p class="aside">ZipGrade: {pairs}</p>'
        yield print_document(edition, title, body, "key").data


def choice_tables(edition: Edition, keys: Sequence[VersionKey]) -> str:
    """A row for each version, in bands of questions that fit the page."""
    numbers = edition.exam.choice_numbers
    if not numbers:
        return ""
    longest = max(len(key.compact) for version in keys for key in version.bubbled)
    most = max(1, min(_MOST_COLUMNS, 3 * _MOST_COLUMNS // (longest + 1)))
    width = ceil(len(numbers) / ceil(len(numbers) / most))
    bands = (slice(start, start + width) for start in range(0, len(numbers), width))
    return "".join(
        table(
            [edition.say("exam.code"), *map(str, numbers[band])],
            ([version.code, *(key.compact for key in version.bubbled[band])] for version in keys),
            "letters",
        )
        for band in bands
    )


def _written(edition: Edition, keys: Sequence[VersionKey]) -> str:
    html = ""
    for version in keys:
        if results := [_result(key) for key in version.written if key.text]:
            html += f'<p class="results"><b>{version.code}</b>\u2003{"; ".join(results)}</p>'
    return html and f"<h2>{escape(edition.say('exam_teacher.written_keys'))}</h2>{html}"


def _result(key: Key) -> str:
    words = f"{key.text} {key.unit}".strip()
    return f"<b>{key.label})</b>\u00a0" + escape(words).replace(" ", "\u00a0")
